//! One file a command: its arguments, and a `run` that calls the library and prints.

mod asm;
mod bindings;
mod build;
mod campaign;
mod check;
mod comparison;
mod completions;
mod dap;
mod data;
mod debug;
mod diff;
mod disasm;
mod fmt;
mod fuzz;
mod list;
mod lsp;
mod new;
mod play;
mod played;
mod playing;
mod replay;
mod resume;
mod run;
pub mod script;
mod setup;
mod suite;
mod summary;
mod test;
mod variety;
mod view;

use camwheel_lab::{Lab, console::Console, error::Result};

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Arguments),
    Play(play::Arguments),
    Test(test::Arguments),
    List(list::Arguments),
    Replay(replay::Arguments),
    Diff(diff::Arguments),
    Fuzz(fuzz::Arguments),
    View(view::Arguments),
    Debug(debug::Arguments),
    Dap(dap::Arguments),
    Check(check::Arguments),
    Lsp(lsp::Arguments),
    Fmt(fmt::Arguments),
    Build(build::Arguments),
    Bindings(bindings::Arguments),
    Disasm(disasm::Arguments),
    Asm(asm::Arguments),
    New(new::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        match self {
            Self::Run(arguments) => arguments.run(lab, console),
            Self::Play(arguments) => arguments.run(lab, console),
            Self::Test(arguments) => arguments.run(lab, console),
            Self::List(arguments) => arguments.run(lab, console),
            Self::Replay(arguments) => arguments.run(lab, console),
            Self::Diff(arguments) => arguments.run(console),
            Self::Fuzz(arguments) => arguments.run(lab, console),
            Self::View(arguments) => arguments.run(lab, console),
            Self::Debug(arguments) => arguments.run(lab, console),
            Self::Dap(arguments) => arguments.run(lab),
            Self::Check(arguments) => arguments.run(lab, console),
            Self::Lsp(arguments) => arguments.run(lab),
            Self::Fmt(arguments) => arguments.run(console),
            Self::Build(arguments) => arguments.run(lab, console),
            Self::Bindings(arguments) => arguments.run(lab, console),
            Self::Disasm(arguments) => arguments.run(lab, console),
            Self::Asm(arguments) => arguments.run(console),
            Self::New(arguments) => arguments.run(console),
            Self::Completions(arguments) => arguments.run(lab, console),
        }
    }
}
