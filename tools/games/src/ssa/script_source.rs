//! The file from which a `script` command reads: a cartridge, or the export of one level.

use std::path::{Path, PathBuf};

use camwheel_lab::{Error, Result, console::Console, files};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_vm::level_script::Scripts;

use super::{Export, cartridge::CartridgeFile, files::other_level, scripts::lint::known_movers};

/// A checked file that has level scripts.
pub struct ScriptSource {
    path: PathBuf,
    contents: Contents,
}

enum Contents {
    Cartridge(CartridgeFile),
    Export(Export),
}

impl ScriptSource {
    /// Reads and checks the file.
    pub fn read(path: &Path, console: &mut dyn Console) -> Result<Self> {
        Self::new(path, files::read(path, Cartridge::MAX_SIZE)?, console)
    }

    /// Checks what has been read from it.
    pub fn new(path: &Path, bytes: Vec<u8>, console: &mut dyn Console) -> Result<Self> {
        let contents = if !Cartridge::has_header(&bytes) && Export::is_meant(path, &bytes) {
            Contents::Export(Export::parse(&bytes).map_err(|cause| Error::file(path, cause))?)
        } else {
            let file = CartridgeFile::new(path, bytes);
            file.load(console)?;
            Contents::Cartridge(file)
        };
        Ok(Self { path: path.to_owned(), contents })
    }

    /// Every level that the file has, or only the one that `--level` names.
    pub fn levels(&self, wanted: Option<Level>) -> Result<Vec<(Level, Scripts<'_>)>> {
        match &self.contents {
            Contents::Cartridge(file) => {
                let cartridge = file.cartridge()?;
                let levels = Level::all().filter(|&level| wanted.is_none_or(|it| it == level));
                Ok(levels.map(|level| (level, cartridge.scripts(level))).collect())
            }
            Contents::Export(Export { number, level }) => match wanted.filter(|it| it != number) {
                Some(wanted) => Err(other_level(&self.path, &[*number], wanted)),
                None => Ok(vec![(*number, level.scripts.view())]),
            },
        }
    }

    /// The level that `--level` names, which an export needs not be told.
    pub fn level(&self, wanted: Option<Level>) -> Result<(Level, Scripts<'_>)> {
        match self.levels(wanted)?[..] {
            [only] => Ok(only),
            _ => Err(Error::file(&self.path, "a cartridge has many levels: name one with --level")),
        }
    }

    /// How many doors and lifts a level has, if the file says.
    pub fn movers(&self, level: Level) -> Option<usize> {
        match &self.contents {
            Contents::Cartridge(file) => known_movers(&file.cartridge().ok()?, level),
            Contents::Export(export) => Some(export.level.movers.len()),
        }
    }
}
