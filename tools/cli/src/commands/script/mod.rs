//! `camwheel script`: a game's own scripts, in a declared format or in one that its kit reads.

mod assemble;
mod dump;
mod lint;
mod list;
mod run;
mod source;

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    kit::AnyKit,
};
use clap::{Arg, ArgMatches, FromArgMatches, Subcommand};

use crate::host;

pub const NAME: &str = "script";
/// Where a game's own subcommands and flags stand in the help.
const AFTER_THE_GENERAL: usize = 900;

/// Work with a game's own scripts: those of a declared format, or those in a game's files
#[derive(Subcommand)]
#[command(after_help = "Example:\n  camwheel script list game.ctl")]
enum Command {
    List(list::Arguments),
    Dump(dump::Arguments),
    Assemble(assemble::Arguments),
    Lint(lint::Arguments),
    Run(Box<run::Arguments>),
}

fn general() -> clap::Command {
    let script = clap::Command::new(NAME).subcommand_required(true).arg_required_else_help(true);
    Command::augment_subcommands(script).mut_subcommand("run", |run| run.arg(host::flag()))
}

/// The subcommands of a kit's own `script` command.
fn additions(kit: &dyn AnyKit) -> Vec<clap::Command> {
    let own = kit.commands().into_iter().find(|command| command.get_name() == NAME);
    own.iter().flat_map(clap::Command::get_subcommands).cloned().collect()
}

/// The command, with what the games add to it.
pub fn command(lab: &Lab) -> clap::Command {
    let with_flag = |command: clap::Command, flag: &Arg| {
        let is_it = |it: &Arg| it.get_id() == flag.get_id() || it.get_long() == flag.get_long();
        let is_new = !command.get_arguments().any(is_it);
        if is_new { command.arg(flag.clone().display_order(AFTER_THE_GENERAL)) } else { command }
    };
    lab.kits().flat_map(additions).fold(general(), |script, added| {
        if script.find_subcommand(added.get_name()).is_none() {
            return script.subcommand(added.display_order(AFTER_THE_GENERAL));
        }
        script.mut_subcommand(added.get_name(), |it| added.get_arguments().fold(it, with_flag))
    })
}

/// Runs the subcommand that was named.
pub fn obey(lab: &Lab, matches: &ArgMatches, console: &mut dyn Console) -> Result {
    let Some((name, flags)) = matches.subcommand() else { return Ok(()) };
    if !Command::has_subcommand(name) {
        let has_it = |kit: &&dyn AnyKit| additions(*kit).iter().any(|it| it.get_name() == name);
        return lab
            .kits()
            .find(has_it)
            .map_or(Ok(()), |kit| kit.run_command(NAME, matches, console));
    }
    let command = Command::from_arg_matches(matches).map_err(Error::unable)?;
    host::hosting(lab, matches, console, |lab, console| {
        let request = source::Request { lab, name, flags };
        match command {
            Command::List(arguments) => arguments.run(request, console),
            Command::Dump(arguments) => arguments.run(request, console),
            Command::Assemble(arguments) => arguments.run(request, console),
            Command::Lint(arguments) => arguments.run(request, console),
            Command::Run(arguments) => arguments.run(request, console),
        }
    })
}
