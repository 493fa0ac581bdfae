//! The data of a level.

use std::fmt;

use camwheel_lab::{Error, Result, kit::Original};
use camwheel_runtime::ssa::{self, Cartridge, CartridgeTable, Ssa, Stage, map::Map};
use camwheel_vm::level_script::{Address, Memory, Scripts, SpawnType};
use serde::{Deserialize, Serialize};

use super::waves;

/// A level of Serious Sam Advance, in the cartridge's own formats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// The map, decompressed.
    #[serde(with = "hex")]
    pub map: Vec<u8>,
    /// The records of its doors and lifts.
    pub movers: Vec<[u8; 20]>,
    /// Its scripts.
    pub scripts: LevelScripts,
    /// The scripts that start before frame 1, in order.
    pub start_scripts: Vec<u8>,
    /// The types that are never updated.
    pub passive: Vec<u16>,
    /// Whether the map's things, and then the player, are placed.
    pub places_things: bool,
}

/// What a [`Scripts`] view borrows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelScripts {
    /// The address of the first byte.
    pub base: u32,
    /// Records and spawn lists.
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
    /// The address of each script.
    pub starts: Vec<[u8; 4]>,
    /// The spawn type table.
    pub spawn_types: Vec<[u8; SpawnType::SIZE]>,
}

impl LevelScripts {
    /// The scripts, as the game reads them.
    pub fn view(&self) -> Scripts<'_> {
        Scripts::new(Memory::new(Address(self.base), &self.bytes), &self.starts, &self.spawn_types)
    }
}

impl Level {
    /// The game, about to play this level.
    pub fn game(&self) -> Result<Ssa<'_>> {
        Ssa::new(self.stage()?).map_err(Error::unable)
    }

    pub(super) fn stage(&self) -> Result<Stage<'_>> {
        let mut stage = Stage::new(Map::new(&self.map).map_err(Error::unable)?);
        stage.movers = &self.movers;
        stage.scripts = self.scripts.view();
        stage.passive = &self.passive;
        stage.places_things = self.places_things;
        Ok(stage)
    }
}

/// A level of a user's cartridge. Nothing that is read from it is kept, so that a plan can be stored with its hash alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CartridgeLevel {
    /// The cartridge.
    pub file: Original,
    /// From 1.
    pub level: u8,
}

impl CartridgeLevel {
    /// The file, as a cartridge.
    pub fn cartridge(&self) -> Result<Cartridge<'_>> {
        Cartridge::new(self.file.bytes()).map_err(Error::unable)
    }

    /// The game, about to play this level. `map` is resized to hold the decompressed map.
    pub fn game<'a>(&'a self, map: &'a mut Vec<u8>) -> Result<Ssa<'a>> {
        Ssa::new(self.stage(map)?).map_err(|error| self.refuse(error))
    }

    /// The cartridge's params. If its table of boss waves is blank, the level's scripts imply them.
    pub(super) fn params(&self) -> Result<Vec<(&'static str, Vec<i32>)>> {
        let cartridge = self.cartridge()?;
        let of_level =
            ssa::Level::new(self.level).into_iter().flat_map(|level| cartridge.level_params(level));
        let mut params: Vec<_> = cartridge
            .params()
            .chain(of_level)
            .map(|param| (param.name(), param.words().to_vec()))
            .collect();
        if cartridge.blank_tables().any(|table| table == CartridgeTable::Waves) {
            params.extend(waves::params(&self.stage(&mut Vec::new())?));
        }
        Ok(params)
    }

    fn stage<'a>(&'a self, map: &'a mut Vec<u8>) -> Result<Stage<'a>> {
        let level =
            ssa::Level::new(self.level).ok_or_else(|| self.refuse("there is no such level"))?;
        map.resize(Cartridge::MAX_MAP_SIZE, 0);
        self.cartridge()?.stage(level, map).map_err(|error| self.refuse(error))
    }

    fn refuse(&self, cause: impl fmt::Display) -> Error {
        Error::unable(format!("level {}: {cause}", self.level))
    }
}
