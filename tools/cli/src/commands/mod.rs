//! One file a command: its arguments, and a `run` that calls the library and prints.

mod asm;
mod build;
mod check;
mod comparison;
mod completions;
mod debug;
mod diff;
mod disasm;
mod fuzz;
mod list;
mod new;
mod replay;
mod resume;
mod run;
mod script;
mod setup;
mod summary;
mod view;

use camwheel::{console::Console, error::Result};

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Arguments),
    List(list::Arguments),
    Replay(replay::Arguments),
    Diff(diff::Arguments),
    Fuzz(fuzz::Arguments),
    View(view::Arguments),
    Debug(debug::Arguments),
    Check(check::Arguments),
    Build(build::Arguments),
    Disasm(disasm::Arguments),
    Asm(asm::Arguments),
    New(new::Arguments),
    #[command(subcommand)]
    Script(script::Command),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result {
        match self {
            Self::Run(arguments) => arguments.run(console),
            Self::List(arguments) => arguments.run(console),
            Self::Replay(arguments) => arguments.run(console),
            Self::Diff(arguments) => arguments.run(console),
            Self::Fuzz(arguments) => arguments.run(console),
            Self::View(arguments) => arguments.run(console),
            Self::Debug(arguments) => arguments.run(console),
            Self::Check(arguments) => arguments.run(console),
            Self::Build(arguments) => arguments.run(console),
            Self::Disasm(arguments) => arguments.run(console),
            Self::Asm(arguments) => arguments.run(console),
            Self::New(arguments) => arguments.run(console),
            Self::Completions(arguments) => arguments.run(console),
            Self::Script(command) => command.run(console),
        }
    }
}
