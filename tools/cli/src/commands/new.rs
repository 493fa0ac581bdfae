//! `camwheel new`.

use std::path::PathBuf;

use camwheel_lab::{console::Console, error::Result};

use crate::starter::{self, c, gba, rust};

/// Make a project that hosts a controller, in Rust, in C or for the Game Boy Advance
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  camwheel new bounce && cd bounce && cargo run\n  camwheel new bounce --c && cd bounce && make\n  camwheel new rocks --gba && cd rocks/gba && cargo run --release"
)]
pub struct Arguments {
    /// A folder that is new or empty
    folder: PathBuf,
    /// Make a C project, with a Makefile, instead of a Rust one
    #[arg(long)]
    c: bool,
    /// Make a Game Boy Advance game, in Rust on the `agb` crate
    #[arg(long, conflicts_with = "c")]
    gba: bool,
    /// Depend on Camwheel's repository [default: the sources that this program was built from]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let (folder, git) = (&self.folder, self.git.as_deref());
        let next = if self.c {
            starter::write(folder, c::files(git)?)?;
            "`make` there builds the game and libgame.so, and README.md says what to type next"
        } else if self.gba {
            starter::write(folder, rust::files(&gba::TEMPLATE, folder, git)?)?;
            "in its folder `gba`, `cargo run --release` plays the game in mGBA; README.md says what that needs"
        } else {
            starter::write(folder, rust::files(&rust::TEMPLATE, folder, git)?)?;
            "there, `cargo run` plays the game and `cargo camwheel fuzz` tests it"
        };
        writeln!(console, "made {}; {next}", folder.display())
    }
}
