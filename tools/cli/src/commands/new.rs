//! `camwheel new`.

use std::path::PathBuf;

use crate::starter;
use camwheel_lab::{console::Console, error::Result};

/// Make a project that hosts a controller, in Rust or in C
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  camwheel new bounce && cd bounce && cargo run\n  camwheel new bounce --c && cd bounce && make"
)]
pub struct Arguments {
    /// A folder that is new or empty
    folder: PathBuf,
    /// Make a C project, with a Makefile, instead of a Rust one
    #[arg(long)]
    c: bool,
    /// Depend on Camwheel's repository [default: the sources that this program was built from]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        if self.c {
            starter::write(&self.folder, starter::c::files(self.git.as_deref())?)?;
            let next =
                "`make` there builds the game and libgame.so, and README.md says what to type next";
            return writeln!(console, "made {}; {next}", self.folder.display());
        }
        starter::write(&self.folder, starter::rust::files(&self.folder, self.git.as_deref())?)?;
        let next = "there, `cargo run` plays the game and `cargo camwheel fuzz` tests it";
        writeln!(console, "made {}; {next}", self.folder.display())
    }
}
