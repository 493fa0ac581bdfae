//! The `camwheel` command.

mod commands;

use std::process::ExitCode;

use camwheel::console::Console;
use clap::Parser;

/// Run, check and inspect game controllers and original level scripts
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const EXIT_STATUS: &str = "\
Exit status:
  0  fine
  1  the thing examined is wrong
  2  it could not be examined

`camwheel COMMAND --help` shows an example.";

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut console = Console::new();
    let result = arguments.command.run(&mut console);
    console.finish(result)
}
