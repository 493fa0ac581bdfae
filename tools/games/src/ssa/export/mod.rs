//! A level as ZynChroMaTiK/ss-advance-decomp publishes it, in `site/data/level-NN.json`.

pub(super) mod folder;
mod format;
mod map;
mod scripts;

use std::{fmt, io::Read, path::Path, sync::Arc};

use camwheel_lab::{
    Error,
    console::Console,
    files::{self, has_extension},
    kit::Original,
};
use camwheel_runtime::ssa::{self, Ssa, Stage};
use serde::{Deserialize, Serialize};

use super::Level;

/// The error is the cause, in words for the user.
type Result<T = ()> = std::result::Result<T, String>;

/// How much of a file with another extension is searched for an export's keys.
const START_BYTES: u64 = 1 << 10;

/// One level, put back into the cartridge's formats.
#[derive(Clone, PartialEq, Eq)]
pub struct Export {
    /// Which of the game's levels it is.
    pub number: ssa::Level,
    /// Its map, with a tree and a grid of our making, its movers and its scripts.
    pub level: Level,
}

impl Export {
    /// The most text in a file. The largest that is published has less than 1 MiB.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The same in UTF-16.
    const MAX_FILE_BYTES: usize = 2 * Self::MAX_BYTES;

    /// Whether a file is meant as an export, be it sound or not.
    pub fn is_meant(path: &Path, bytes: &[u8]) -> bool {
        has_extension(path, "json") || decoded(bytes, START_BYTES).is_ok_and(|it| has_mark(&it))
    }

    /// Reads a file's bytes, or says what is wrong with them.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = decoded(bytes, Self::MAX_BYTES as u64 + 1)?;
        if text.len() > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 20;
            return Err(format!("too large for a level export: the limit is {limit} MiB"));
        }
        let file = format::File::parse(&text)?;
        Self::of_file(&file).map_err(|cause| format!("inconsistent level export: {cause}"))
    }

    fn of_file(file: &format::File) -> Result<Self> {
        let number = ssa::Level::all().nth(file.level as usize).ok_or_else(|| {
            format!("`level` is {}, and maps are 0 to {}", file.level, ssa::Level::COUNT - 1)
        })?;
        let (scripts, built) = (scripts::rebuild(file)?, map::build(file)?);
        let (map, movers) = (built.decoded, built.movers);
        let level = Level { map, movers, scripts, places_things: true, ..Level::default() };
        Ok(Self { number, level })
    }

    /// The level, ready to play.
    pub fn stage(&self) -> camwheel_lab::Result<Stage<'_>> {
        let mut stage = self.level.stage()?;
        stage.map_index = self.number.index() as u8;
        Ok(stage)
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Export(level {})", self.number)
    }
}

/// Whether text starts as an export does, with its keys as published or sorted.
fn has_mark(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start.trim_ascii_start());
    let has_key = ["\"rom_sha256\"", "\"exit_scripts\""].iter().any(|key| start.contains(key));
    start.starts_with('{') && has_key
}

fn decoded(bytes: &[u8], most: u64) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    files::decoded(bytes).take(most).read_to_end(&mut text).map_err(|error| error.to_string())?;
    Ok(text)
}

/// A user's export file, as a run's data. A replay stores only what names the file.
#[derive(Clone, Debug, Serialize)]
pub struct ExportLevel {
    file: Original,
    #[serde(skip)]
    export: Arc<Export>,
}

/// What a replay has of an [`ExportLevel`].
#[derive(Deserialize)]
pub(super) struct StoredExport {
    pub file: Original,
}

impl ExportLevel {
    /// Reads a file. `path` is for messages.
    pub fn new(path: &Path, file: Original) -> camwheel_lab::Result<Self> {
        let export = Export::parse(file.bytes()).map_err(|cause| Error::file(path, cause))?;
        Ok(Self { file, export: Arc::new(export) })
    }

    /// What the file holds.
    pub fn export(&self) -> &Export {
        &self.export
    }

    /// The game, about to play this level.
    pub fn game(&self) -> camwheel_lab::Result<Ssa<'_>> {
        Ssa::new(self.export.stage()?).map_err(Error::unable)
    }
}

/// The one note on what is not the original's in a run of the exports at `path`.
pub(super) fn note_stand_ins(path: &Path, console: &mut dyn Console) {
    console.note(format_args!(
        "{}: an export lacks the cartridge's tables, so stand-ins are used: sines, directions, animations, enemy \
         speeds and attack periods, weapon ranges and periods, loadouts, particles, spawn states and periods, and the \
         reject table. The map's tree and grid, and any boss waves, are derived from the level",
        path.display()
    ));
}
