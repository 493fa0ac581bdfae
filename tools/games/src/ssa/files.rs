//! The game's own files as targets: a cartridge, an export, or a folder of exports.

use std::{collections::BTreeMap, path::Path};

use camwheel_compiler::Source;
use camwheel_lab::{
    Error, Result,
    console::Console,
    files::{has_extension, too_large},
    kit::{Campaign, GameData, GameFile, Original},
    run::Plan,
};
use camwheel_runtime::ssa::{Cartridge, Level, LevelError};

use super::{
    CartridgeLevel, Export, ExportLevel, SsaKit,
    campaign::{LAST_LEVEL, Progress},
    cartridge, export,
};

const PROGRAM: &str = "use ssa_game;\n";
/// About an hour of play, at the usual ticks.
const FRAMES: u32 = 30_000;

/// The levels that a user's file or folder holds.
pub(super) enum Levels {
    Cartridge(Original),
    Exports(BTreeMap<Level, ExportLevel>),
}

/// The run of the level that was asked for, or else of the first.
pub(super) fn open_level(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
    Some(Levels::read(file.path, file.bytes).transpose()?.and_then(|levels| {
        let number = match (&levels, file.level) {
            (Levels::Cartridge(_), None) => Level::FIRST,
            _ => levels.first(file)?,
        };
        let level = levels.level(file.path, number)?;
        levels.note_stand_ins(file.path, console)?;
        Ok(plan(compile(file, console)?, level))
    }))
}

/// The campaign from the level that was asked for, or else from the first.
pub(super) fn open_campaign(
    file: &GameFile<'_>,
    console: &mut dyn Console,
) -> Option<Result<Campaign>> {
    Some(Levels::read(file.path, file.bytes).transpose()?.and_then(|levels| {
        let first = levels.first(file)?;
        if first.number() > LAST_LEVEL {
            let cause = format_args!(
                "level {first} is a multiplayer arena, and the campaign is levels 1 to {LAST_LEVEL}"
            );
            return Err(Error::file(file.path, cause));
        }
        let start = if file.level.is_some() { first } else { Level::FIRST };
        let (present, missing): (Vec<Level>, Vec<Level>) = Level::all()
            .filter(|&level| start <= level && level.number() <= LAST_LEVEL)
            .partition(|&level| level == first || levels.has(level));
        let image = compile(file, console)?;
        let plans = present.into_iter().map(|number| {
            Ok((number.number().into(), plan(image.clone(), levels.level(file.path, number)?)))
        });
        let plans = plans.collect::<Result<_>>()?;
        levels.note_stand_ins(file.path, console)?;
        if !missing.is_empty() {
            let (path, missing) = (file.path.display(), list(&missing));
            console.note(format_args!("{path} lacks {missing}; the campaign goes on without"));
        }
        Ok(Campaign { levels: plans, rules: Box::new(Progress::default()) })
    }))
}

impl Levels {
    /// `None` if the file is not this game's.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        let whole = || Original::new(path, bytes.to_vec());
        Ok(if path.is_dir() {
            let exports = export::folder::read(path)?;
            (!exports.is_empty()).then_some(Self::Exports(exports))
        } else if has_extension(path, "gba") || Cartridge::has_header(bytes) {
            if bytes.len() > Cartridge::MAX_SIZE {
                return Err(too_large(path, Cartridge::MAX_SIZE));
            }
            Some(Self::Cartridge(whole()))
        } else if Export::is_meant(path, bytes) {
            let level = ExportLevel::new(path, whole())?;
            Some(Self::Exports([(level.export().number, level)].into()))
        } else {
            None
        })
    }

    /// The level that was asked for, or else the first that there is.
    fn first(&self, file: &GameFile<'_>) -> Result<Level> {
        match file.level {
            Some(number) => cartridge::level_numbered(number),
            None => Ok(Level::all().find(|&level| self.has(level)).unwrap_or(Level::FIRST)),
        }
    }

    /// A level that is damaged is there.
    fn has(&self, level: Level) -> bool {
        match self {
            Self::Cartridge(file) => Cartridge::new(file.bytes())
                .is_ok_and(|it| !matches!(it.map(level, &mut []), Err(LevelError::NoMap))),
            Self::Exports(exports) => exports.contains_key(&level),
        }
    }

    /// Checks that a level can be played.
    fn level(&self, path: &Path, number: Level) -> Result<GameData> {
        match self {
            Self::Cartridge(file) => {
                let level = CartridgeLevel { file: file.clone(), level: number.number() };
                level.game(&mut Vec::new()).map_err(|error| Error::file(path, error))?;
                Ok(level.into())
            }
            Self::Exports(exports) => Ok(export_of(path, exports, number)?.clone().into()),
        }
    }

    fn note_stand_ins(&self, path: &Path, console: &mut dyn Console) -> Result {
        match self {
            Self::Cartridge(file) => cartridge::note_stand_ins(path, file, console),
            Self::Exports(_) => {
                export::note_stand_ins(path, console);
                Ok(())
            }
        }
    }
}

/// The export that `--level` asks for, among those of a file or a folder.
pub(super) fn export_of<'a>(
    path: &Path,
    exports: &'a BTreeMap<Level, ExportLevel>,
    wanted: Level,
) -> Result<&'a ExportLevel> {
    exports.get(&wanted).ok_or_else(|| {
        let held = list(&Vec::from_iter(exports.keys().copied()));
        Error::file(
            path,
            format_args!("it holds only {held}, and `--level` asks for level {wanted}"),
        )
    })
}

fn list(levels: &[Level]) -> String {
    let numbers = Vec::from_iter(levels.iter().map(Level::to_string)).join(", ");
    format!("{} {numbers}", if levels.len() == 1 { "level" } else { "levels" })
}

fn compile(file: &GameFile<'_>, console: &mut dyn Console) -> Result<Vec<u8>> {
    file.lab.compile(Source::new("cartridge", PROGRAM), console)
}

fn plan(image: Vec<u8>, level: GameData) -> Plan {
    Plan { autopilot: true, frames: FRAMES, ..Plan::in_game(image, &SsaKit, level) }
}
