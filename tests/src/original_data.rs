//! The games' own data, which is not part of the project. Tests that need it are ignored without it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use camwheel_runtime::ssa::{
    map::SectorId,
    movers::{Mover, MoverFlags},
};
use camwheel_vm::level_script::{Address, Opcode, Record, SpawnEntry, SpawnType};
use serde::{Deserialize, de::DeserializeOwned};
use tempfile::TempDir;

use crate::{Result, cartridge::CartridgeImage, folder_from_environment, read_json};

const VARIABLE: &str = "CAMWHEEL_ORIGINAL_DATA";
/// From that folder, a program that writes the levels in the shape of the public export.
const EXPORTER: &str = "../tools/level_export.py";
const CAMPAIGN_LEVELS: u8 = 12;
/// The levels of Serious Sam Advance whose maps are among the data.
pub const MAPS: [u8; 12] = [1, 2, 3, 4, 6, 7, 8, 10, 12, 13, 14, 15];

/// The folder in `CAMWHEEL_ORIGINAL_DATA`, if that is set.
pub fn folder() -> Option<PathBuf> {
    folder_from_environment(VARIABLE)
}

/// Reads a JSON file of that folder, such as `ssa/spawn-types.json`.
pub fn read<T: DeserializeOwned>(name: &str) -> Result<T> {
    read_json(&folder().ok_or(format!("{VARIABLE} is not set"))?.join(name))
}

#[derive(Deserialize)]
struct LevelFile {
    scripts: Vec<Script>,
    spawn_lists: Vec<SpawnList>,
    movers: Vec<StoredMover>,
}

#[derive(Deserialize)]
struct StoredMover {
    sector: u16,
    flags: u16,
    lower: i16,
    upper: i16,
    speed: u16,
}

#[derive(Deserialize)]
struct Script {
    address: u32,
    records: Vec<[u32; 5]>,
}

#[derive(Deserialize)]
struct SpawnList {
    address: u32,
    entries: Vec<(i16, i16, u16, u16)>,
}

#[derive(Deserialize)]
struct KnownType {
    index: usize,
    entity_type: u16,
    animation: u16,
}

/// A cartridge with Serious Sam Advance's scripts, spawn lists and spawn types at their own addresses, and nothing
/// else. The types' first states and periods are not known, and are zero.
pub fn script_cartridge() -> Result<CartridgeImage> {
    let levels: Vec<LevelFile> = (1..=CAMPAIGN_LEVELS)
        .map(|level| read(&format!("ssa/scripts-level-{level:02}.json")))
        .collect::<Result<_>>()?;
    let starts: Vec<Vec<Address>> = levels
        .iter()
        .map(|level| level.scripts.iter().map(|script| Address(script.address)).collect())
        .collect();
    let mut image = CartridgeImage::new(&starts);

    for Script { address, records } in levels.iter().flat_map(|level| &level.scripts) {
        let records = records.iter().map(|&[opcode, pointer, argument, unused, interval]| {
            let (opcode, pointer) = (Opcode::from_word(opcode), Address(pointer));
            Record { opcode, pointer, argument, unused, interval }
        });
        image.put_records(Address(*address), &Vec::from_iter(records));
    }
    for SpawnList { address, entries } in levels.iter().flat_map(|level| &level.spawn_lists) {
        let entries = entries.iter().map(|&(x, y, type_index, heading)| SpawnEntry {
            x,
            y,
            type_index,
            heading,
        });
        image.put_spawn_list(Address(*address), &Vec::from_iter(entries));
    }
    for KnownType { index, entity_type, animation } in read::<Vec<_>>("ssa/spawn-types.json")? {
        image.put_spawn_type(
            index,
            SpawnType { kind: entity_type, animation, ..SpawnType::default() },
        );
    }
    Ok(image)
}

/// The [`script_cartridge`] with all the [`MAPS`] and their movers. The tables that are not known stay blank.
pub fn whole_cartridge() -> Result<CartridgeImage> {
    let mut image = script_cartridge()?;
    for level in MAPS {
        let map = camwheel_games::ssa::build(&read(&format!("ssa/map-level-{level:02}.json"))?)?;
        let movers = match level {
            ..=CAMPAIGN_LEVELS => {
                read::<LevelFile>(&format!("ssa/scripts-level-{level:02}.json"))?.movers
            }
            _ => Vec::new(),
        };
        let movers =
            movers.into_iter().map(|StoredMover { sector, flags, lower, upper, speed }| {
                let (sector, flags) = (SectorId(sector), MoverFlags::from_bits_retain(flags));
                Mover { sector, lower, upper, speed, flags }.to_bytes()
            });
        image.put_level(usize::from(level - 1), &map.decoded, &Vec::from_iter(movers))?;
    }
    Ok(image)
}

/// The files that a user would have, rebuilt from the data, in a temporary folder.
pub struct GameFiles(TempDir);

impl GameFiles {
    /// Writes the [`whole_cartridge`], and runs the data's own exporter, which needs Python.
    pub fn write() -> Result<Self> {
        let files = Self(tempfile::tempdir()?);
        fs::write(files.cartridge(), whole_cartridge()?.bytes)?;
        let exporter = folder().ok_or(format!("{VARIABLE} is not set"))?.join(EXPORTER);
        let status = Command::new("python3").arg(&exporter).arg(files.folder()).status()?;
        status.success().then_some(files).ok_or(format!("{exporter:?}: {status}").into())
    }

    /// The folder, which has the exports.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The cartridge image.
    pub fn cartridge(&self) -> PathBuf {
        self.folder().join("ssa.gba")
    }

    /// The export of one of the [`MAPS`].
    pub fn export(&self, level: u8) -> PathBuf {
        self.folder().join(format!("level-{level:02}.json"))
    }
}
