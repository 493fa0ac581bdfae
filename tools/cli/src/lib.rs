//! Camwheel's command line, for any game.

mod commands;
mod debugger;
mod host;
mod starter;
mod terminal;

use std::process::ExitCode;

#[cfg(feature = "arbitrary")]
pub use camwheel_lab::fuzzing;
pub use camwheel_lab::{Bundle, Class, Error, Kit, Lab, Played, Result, console, kit, script};
pub use camwheel_runtime as runtime;
use clap::{CommandFactory, FromArgMatches, Parser};

use terminal::Terminal;

/// Run, check and inspect game controllers and original scripts
#[derive(Parser)]
#[command(name = "camwheel", bin_name = "camwheel", version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Tell of loading, a full pool, faults, quirks and level scripts on stderr; RUST_LOG chooses among them
    #[arg(short, long, global = true)]
    verbose: bool,
}

const EXIT_STATUS: &str = "\
Exit status:
  0  fine
  1  the thing examined is wrong
  2  it could not be examined

`camwheel COMMAND --help` shows an example.";

/// Obeys the process's arguments, with these games, and gives its exit status.
pub fn main(lab: &Lab) -> ExitCode {
    let matches = command_line(lab).get_matches();
    terminal::start_logging(matches.get_flag("verbose"));
    let mut terminal = Terminal::new();
    let games_command = matches.subcommand().and_then(|(name, arguments)| {
        if name == commands::script::NAME {
            return Some(commands::script::obey(lab, arguments, &mut terminal));
        }
        let has_it = |command: &clap::Command| command.get_name() == name;
        let owner = lab.kits().find(|kit| kit.commands().iter().any(has_it))?;
        Some(owner.run_command(name, arguments, &mut terminal))
    });
    let result = games_command.unwrap_or_else(|| {
        let arguments = Arguments::from_arg_matches(&matches).map_err(Error::unable)?;
        host::hosting(lab, &matches, &mut terminal, |lab, console| {
            arguments.command.run(lab, console)
        })
    });
    terminal.finish(result)
}

/// Every command, the games' own included.
fn command_line(lab: &Lab) -> clap::Command {
    let with_games_help = |run: clap::Command| {
        let examples = run.get_after_help().map(ToString::to_string).unwrap_or_default();
        let games = lab.kits().filter_map(|kit| kit.profile().help);
        run.after_help(games.fold(examples, |help, more| help + "\n\n" + more))
    };
    let general = Arguments::command().mut_subcommand("run", with_games_help);
    let games = lab
        .kits()
        .flat_map(|kit| kit.commands())
        .filter(|it| it.get_name() != commands::script::NAME);
    host::with_flag(general).subcommand(commands::script::command(lab)).subcommands(games)
}
