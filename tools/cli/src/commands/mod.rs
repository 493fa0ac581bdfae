//! One file a command: its arguments, and a `run` that calls the library and prints.

mod asm;
mod build;
mod check;
mod disasm;
mod list;
mod run;
mod script;

use camwheel::{console::Console, error::Result};

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Arguments),
    List(list::Arguments),
    Check(check::Arguments),
    Build(build::Arguments),
    Disasm(disasm::Arguments),
    Asm(asm::Arguments),
    #[command(subcommand)]
    Script(script::Command),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result {
        match self {
            Self::Run(arguments) => arguments.run(console),
            Self::List(arguments) => arguments.run(console),
            Self::Check(arguments) => arguments.run(console),
            Self::Build(arguments) => arguments.run(console),
            Self::Disasm(arguments) => arguments.run(console),
            Self::Asm(arguments) => arguments.run(console),
            Self::Script(command) => command.run(console),
        }
    }
}
