//! `camwheel new`.

use std::path::PathBuf;

use crate::starter;
use camwheel_lab::{console::Console, error::Result};

/// Make a Rust project that hosts a controller, ready for `cargo run`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel new bounce && cd bounce && cargo run")]
pub struct Arguments {
    /// A folder that is new or empty
    folder: PathBuf,
    /// Depend on Camwheel's repository [default: the sources that this program was built from]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        starter::create(&self.folder, self.git.as_deref())?;
        writeln!(
            console,
            "made {}; `cargo run` there plays controllers/game.ctl",
            self.folder.display()
        )
    }
}
