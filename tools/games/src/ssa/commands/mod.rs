//! The `script` commands, for level scripts.

mod lint;
mod list;
mod patch;
mod run;

use std::path::{Path, PathBuf};

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files::{has_extension, too_large},
    kit::{CustomScripts, GameFile, ScriptRun, Scripts},
};
use camwheel_runtime::ssa::{Cartridge, Level};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use super::{Export, ScriptSource, cartridge::level_numbered, scripts::dump::dump};

/// A cartridge's or an export's scripts, and the level that was asked for.
struct LevelScripts {
    path: PathBuf,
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
    let Command::Patch(patch) = Command::from_arg_matches(arguments).map_err(Error::unable)?;
    patch.run(console)
}

/// `None` if the file is not this game's.
pub fn open(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Scripts>> {
    let &GameFile { path, bytes, level, .. } = file;
    let is_ours =
        has_extension(path, "gba") || Cartridge::has_header(bytes) || Export::is_meant(path, bytes);
    (is_ours && !path.is_dir()).then(|| {
        let level = level.map(level_numbered).transpose().map_err(Error::unable)?;
        if bytes.len() > Cartridge::MAX_SIZE {
            return Err(too_large(path, Cartridge::MAX_SIZE));
        }
        let source = ScriptSource::new(path, bytes.to_vec(), console)?;
        Ok(Scripts::Custom(Box::new(LevelScripts { path: path.to_owned(), source, level })))
    })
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
        patch::Arguments { rom: self.path.clone(), file: text.into(), output: output.into() }
            .run(console)
    }
}
