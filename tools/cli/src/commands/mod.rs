//! One file a command: its arguments, and a `run` that calls the library and prints.

mod script;

use camwheel::{console::Console, error::Result};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Script(script::Command),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result {
        match self {
            Self::Script(command) => command.run(console),
        }
    }
}
