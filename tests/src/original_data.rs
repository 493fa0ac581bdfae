//! The games' own data, which is not part of the project. Tests that need it are ignored without it.

use std::path::PathBuf;

use camwheel_runtime::ssa::{
    map::SectorId,
    movers::{Mover, MoverFlags},
};
use camwheel_vm::level_script::{Address, Opcode, Record, SpawnEntry, SpawnType};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{Result, cartridge::CartridgeImage, folder_from_environment, read_json};

const VARIABLE: &str = "CAMWHEEL_ORIGINAL_DATA";
const CAMPAIGN_LEVELS: u8 = 12;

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

/// The [`script_cartridge`] with level 1's map and movers. The tables that are not known stay blank.
pub fn level_1_cartridge() -> Result<CartridgeImage> {
    let map = camwheel_games::ssa::build_as_stored(&read("ssa/map-level-01.json")?)?;
    let level: LevelFile = read("ssa/scripts-level-01.json")?;
    let movers =
        level.movers.into_iter().map(|StoredMover { sector, flags, lower, upper, speed }| {
            let (sector, flags) = (SectorId(sector), MoverFlags::from_bits_retain(flags));
            Mover { sector, lower, upper, speed, flags }.to_bytes()
        });
    let mut image = script_cartridge()?;
    image.put_level(0, &map.decoded, &Vec::from_iter(movers))?;
    Ok(image)
}
