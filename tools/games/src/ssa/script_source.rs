//! What a `script` command reads: a cartridge, an export, or a folder of exports.

use std::path::{Path, PathBuf};

use camwheel_lab::{Error, Result, console::Console, files, kit::Original};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_vm::level_script::Scripts;

use super::{
    ExportLevel, cartridge,
    files::{Levels, export_of},
    scripts::lint::known_movers,
};

/// A checked file or folder that has level scripts.
pub struct ScriptSource {
    path: PathBuf,
    levels: Levels,
}

impl ScriptSource {
    /// Reads and checks a file. One that is not this game's is refused as a cartridge would be.
    pub fn read(path: &Path, console: &mut dyn Console) -> Result<Self> {
        let bytes = files::read(path, Cartridge::MAX_SIZE)?;
        let levels = Levels::read(path, &bytes)?;
        let levels = levels.unwrap_or_else(|| Levels::Cartridge(Original::new(path, bytes)));
        Self::new(path, levels, console)
    }

    pub(super) fn new(path: &Path, levels: Levels, console: &mut dyn Console) -> Result<Self> {
        if let Levels::Cartridge(file) = &levels {
            cartridge::open_aloud(path, file, console)?;
        }
        Ok(Self { path: path.to_owned(), levels })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The cartridge that edited scripts can be written into.
    pub(super) fn cartridge(&self) -> Result<Cartridge<'_>> {
        match &self.levels {
            Levels::Cartridge(file) => cartridge::open(&self.path, file),
            Levels::Exports(_) => Err(Error::file(
                &self.path,
                "a level export can only be read: scripts are assembled into a cartridge, so name yours",
            )),
        }
    }

    /// Every level that it has, or only the one that `--level` names.
    pub fn levels(&self, wanted: Option<Level>) -> Result<Vec<(Level, Scripts<'_>)>> {
        fn scripts_of(level: &ExportLevel) -> (Level, Scripts<'_>) {
            (level.export().number, level.export().level.scripts.view())
        }
        match (&self.levels, wanted) {
            (Levels::Cartridge(_), _) => {
                let cartridge = self.cartridge()?;
                let levels = Level::all().filter(|&level| wanted.is_none_or(|it| it == level));
                Ok(levels.map(|level| (level, cartridge.scripts(level))).collect())
            }
            (Levels::Exports(exports), Some(wanted)) => {
                Ok(vec![scripts_of(export_of(&self.path, exports, wanted)?)])
            }
            (Levels::Exports(exports), None) => Ok(exports.values().map(scripts_of).collect()),
        }
    }

    /// The level that `--level` names, which may be left out if there is only one.
    pub fn level(&self, wanted: Option<Level>) -> Result<(Level, Scripts<'_>)> {
        match self.levels(wanted)?[..] {
            [only] => Ok(only),
            _ => Err(Error::file(&self.path, "it has several levels: name one with --level")),
        }
    }

    /// How many doors and lifts a level has, if the file says.
    pub fn movers(&self, level: Level) -> Option<usize> {
        match &self.levels {
            Levels::Cartridge(_) => known_movers(&self.cartridge().ok()?, level),
            Levels::Exports(exports) => Some(exports.get(&level)?.export().level.movers.len()),
        }
    }
}
