//! `camwheel script`.

mod dump;
mod lint;
mod list;
mod patch;
mod run;

use camwheel_lab::{console::Console, error::Result};

/// Work with the level scripts in a Serious Sam Advance cartridge or level export
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  camwheel script list ssa.gba")]
pub enum Command {
    List(list::Arguments),
    Run(run::Arguments),
    Dump(dump::Arguments),
    Patch(patch::Arguments),
    Lint(lint::Arguments),
}

impl Command {
    pub fn run(self, console: &mut dyn Console) -> Result {
        match self {
            Self::Lint(arguments) => arguments.run(console),
            Self::List(arguments) => arguments.run(console),
            Self::Dump(arguments) => arguments.run(console),
            Self::Patch(arguments) => arguments.run(console),
            Self::Run(arguments) => arguments.run(console),
        }
    }
}
