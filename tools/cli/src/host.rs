//! `--host`, which plays a program in a game that is written in C.

use std::path::{Path, PathBuf};

use camwheel_lab::{Lab, Result, console::Console};
use camwheel_loader::CHost;
use clap::{Arg, ArgMatches, Command, value_parser};

const FLAG: &str = "host";
const COMMANDS: [&str; 7] = ["run", "play", "test", "fuzz", "replay", "view", "debug"];

pub fn flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .value_name("LIBRARY")
        .value_parser(value_parser!(PathBuf))
        .help("Your game's C library, such as ./libgame.so; `camwheel new DIR --c` shows how to build one")
}

/// Gives the flag to each command that plays a program.
pub fn with_flag(command_line: Command) -> Command {
    COMMANDS
        .into_iter()
        .fold(command_line, |all, name| all.mut_subcommand(name, |command| command.arg(flag())))
}

/// Runs a command, with the library as the lab's host if one was named.
pub fn hosting(
    lab: &Lab,
    matches: &ArgMatches,
    console: &mut dyn Console,
    command: impl FnOnce(&Lab, &mut dyn Console) -> Result,
) -> Result {
    let playing = matches.subcommand().filter(|(name, _)| COMMANDS.contains(name));
    let library = playing.and_then(|(_, arguments)| arguments.get_one::<PathBuf>(FLAG));
    with_library(lab, library.map(PathBuf::as_path), console, command)
}

/// The same, given the library.
pub fn with_library(
    lab: &Lab,
    library: Option<&Path>,
    console: &mut dyn Console,
    command: impl FnOnce(&Lab, &mut dyn Console) -> Result,
) -> Result {
    let Some(path) = library else { return command(lab, console) };
    let host = CHost::load(path)?;
    let result = command(&lab.clone().with_host(host), console);
    host.warnings().into_iter().for_each(|warning| console.note(warning));
    if result.is_ok() && !host.was_used() {
        console.note(format_args!(
            "{} was not used, since the run is of another game",
            path.display()
        ));
    }
    match (result, host.check()) {
        (Err(first), Err(second)) => {
            console.error(second);
            Err(first)
        }
        (result, checked) => result.and(checked),
    }
}
