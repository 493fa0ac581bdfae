//! The `script` commands, for level scripts.

mod lint;
mod list;
mod patch;
mod run;

use std::path::Path;

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    kit::{CustomScripts, GameFile, ScriptRun, Scripts},
};
use camwheel_runtime::ssa::Level;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use super::{ScriptSource, cartridge::level_numbered, files::Levels, scripts::dump::dump};

/// The scripts of a cartridge or of exports, and the level that was asked for.
struct LevelScripts {
    source: ScriptSource,
    level: Option<Level>,
}

#[derive(Subcommand)]
enum Command {
    Patch(patch::Arguments),
}

/// What this game adds to the general command.
pub fn command() -> clap::Command {
    let run = run::Flags::augment_args(clap::Command::new("run"));
    Command::augment_subcommands(clap::Command::new("script")).subcommand(run)
}

pub fn obey(arguments: &ArgMatches, console: &mut dyn Console) -> Result {
    let Command::Patch(patch::Arguments { rom, file, output }) =
        Command::from_arg_matches(arguments).map_err(Error::unable)?;
    patch::assemble(&ScriptSource::read(&rom, console)?, &file, &output, console)
}

/// `None` if the file is not this game's.
pub fn open(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Scripts>> {
    Some(Levels::read(file.path, file.bytes).transpose()?.and_then(|levels| {
        let level = file.level.map(level_numbered).transpose()?;
        let source = ScriptSource::new(file.path, levels, console)?;
        Ok(Scripts::Custom(Box::new(LevelScripts { source, level })))
    }))
}

impl CustomScripts for LevelScripts {
    fn list(&self, as_json: bool, console: &mut dyn Console) -> Result {
        list::list(&self.source, self.level, as_json, console)
    }

    fn dump(&self, console: &mut dyn Console) -> Result {
        let levels = self.source.levels(self.level)?.into_iter();
        let texts = levels.map(|(level, scripts)| dump(scripts, level));
        write!(console, "{}", texts.collect::<Result<Vec<String>>>()?.join("\n"))
    }

    fn lint(&self, as_json: bool, console: &mut dyn Console) -> Result {
        lint::report(&self.source, self.level, as_json, console)
    }

    fn run(&self, request: &ScriptRun<'_>, console: &mut dyn Console) -> Result {
        run::run(&self.source, self.level, request, console)
    }

    fn assemble(&self, text: &Path, output: &Path, console: &mut dyn Console) -> Result {
        if self.level.is_some() {
            return Err(Error::unable("the text names its own levels, so leave out `--level`"));
        }
        patch::assemble(&self.source, text, output, console)
    }
}
