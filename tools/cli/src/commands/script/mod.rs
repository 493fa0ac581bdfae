//! `camwheel script`.

mod lint;
mod list;
mod run;

use camwheel::{console::Console, error::Result};

/// Work with the level scripts in a Serious Sam Advance cartridge
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  camwheel script list ssa.gba")]
pub enum Command {
    List(list::Arguments),
    Run(run::Arguments),
    Lint(lint::Arguments),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result {
        match self {
            Self::Lint(arguments) => arguments.run(console),
            Self::List(arguments) => arguments.run(console),
            Self::Run(arguments) => arguments.run(console),
        }
    }
}
