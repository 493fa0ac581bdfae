//! The games that can host a run, and the data that each needs.

use std::fmt;

use camwheel_compiler::{FileResolver, Source, tree::GlobalRole};
use camwheel_runtime::{
    Program, SymbolClass,
    ssa::{self, Cartridge, Ssa, Stage, map::Map},
};
use camwheel_vm::level_script::{Address, Memory, Scripts, SpawnType};
use serde::{Deserialize, Serialize};

use super::{Host, Original};
use crate::error::{Error, Result};

/// A game, without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameName {
    /// No host: the program has no intrinsics.
    None,
    /// Serious Sam Advance.
    Ssa,
}

/// An option that a game declares.
#[derive(Clone, Debug, Serialize)]
pub struct GameOption {
    /// As declared.
    pub name: String,
    /// Its `///` comment, on one line.
    pub description: String,
}

impl GameName {
    /// Every game.
    pub const ALL: [Self; 2] = [Self::None, Self::Ssa];

    /// What scenarios call it, which is also the name of its module.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Ssa => "ssa",
        }
    }

    /// The text of its module.
    pub fn interface(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Ssa => Some(ssa::INTERFACE_TEXT),
        }
    }

    /// The game whose module a program uses.
    pub fn of(program: &Program<'_>) -> Self {
        let modules = program.image().symbols().filter(|found| found.class == SymbolClass::Module);
        Self::of_modules(modules.map(|module| module.name()))
    }

    /// The game that owns one of these modules.
    pub fn of_modules<'a>(mut modules: impl Iterator<Item = &'a str>) -> Self {
        let owner = |module| Self::ALL.into_iter().find(|game| game.as_str() == module);
        modules.find_map(owner).unwrap_or(Self::None)
    }

    /// Its options, in the order declared.
    pub fn options(self) -> Result<Vec<GameOption>> {
        let source = Source::new(self.as_str(), self.interface().unwrap_or_default());
        let globals = camwheel_compiler::analyse(source, &FileResolver::new())?.program.globals;
        let options = globals.into_iter().filter(|global| global.role == GlobalRole::Option);
        let described = options.map(|option| GameOption {
            name: option.variable.name,
            description: option.variable.documentation.trim().replace('\n', " "),
        });
        Ok(described.collect())
    }
}

/// A game, with all of its data that a run never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameData {
    /// No host.
    None,
    /// Serious Sam Advance.
    Ssa(Level),
    /// Serious Sam Advance, from the user's cartridge.
    Cartridge(CartridgeLevel),
}

impl GameData {
    /// Which game it is for.
    pub fn name(&self) -> GameName {
        match self {
            Self::None => GameName::None,
            Self::Ssa(_) | Self::Cartridge(_) => GameName::Ssa,
        }
    }

    /// The game, about to start. `scratch` is resized to hold whatever it must unpack.
    pub fn host<'a>(&'a self, scratch: &'a mut Vec<u8>) -> Result<Host<'a>> {
        Ok(match self {
            Self::None => Host::None(()),
            Self::Ssa(level) => Host::Ssa(Box::new(level.game()?)),
            Self::Cartridge(level) => Host::Ssa(Box::new(level.game(scratch)?)),
        })
    }

    /// The params whose values it holds, by name.
    pub fn params(&self) -> Result<Vec<(&'static str, Vec<i32>)>> {
        let Self::Cartridge(level) = self else { return Ok(Vec::new()) };
        Ok(level
            .cartridge()?
            .params()
            .map(|param| (param.name(), param.words().to_vec()))
            .collect())
    }

    /// The games' own files that it is read from.
    pub fn originals(&mut self) -> Vec<&mut Original> {
        match self {
            Self::None | Self::Ssa(_) => Vec::new(),
            Self::Cartridge(level) => vec![&mut level.file],
        }
    }
}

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

impl Level {
    /// The game, about to play this level.
    pub fn game(&self) -> Result<Ssa<'_>> {
        let LevelScripts { base, bytes, starts, spawn_types } = &self.scripts;
        let mut stage = Stage::new(Map::new(&self.map).map_err(Error::unable)?);
        stage.movers = &self.movers;
        stage.scripts = Scripts::new(Memory::new(Address(*base), bytes), starts, spawn_types);
        stage.passive = &self.passive;
        stage.places_things = self.places_things;
        Ssa::new(stage).map_err(Error::unable)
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
        let refuse =
            |cause: &dyn fmt::Display| Error::unable(format!("level {}: {cause}", self.level));
        let level = ssa::Level::new(self.level).ok_or_else(|| refuse(&"there is no such level"))?;
        map.resize(Cartridge::MAX_MAP_SIZE, 0);
        let stage = self.cartridge()?.stage(level, map).map_err(|error| refuse(&error))?;
        Ssa::new(stage).map_err(|error| refuse(&error))
    }
}
