//! The games that can host a run, and the data that each needs.

use camwheel_compiler::{FileResolver, Source, tree::GlobalRole};
use camwheel_runtime::{
    Program, SymbolClass,
    ssa::{self, Ssa, Stage, map::Map},
};
use camwheel_vm::level_script::{Address, Memory, Scripts, SpawnType};
use serde::Serialize;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameData {
    /// No host.
    None,
    /// Serious Sam Advance.
    Ssa(Level),
}

impl GameData {
    /// Which game it is for.
    pub fn name(&self) -> GameName {
        match self {
            Self::None => GameName::None,
            Self::Ssa(_) => GameName::Ssa,
        }
    }
}

/// A level of Serious Sam Advance, in the cartridge's own formats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// The map, decompressed.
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelScripts {
    /// The address of the first byte.
    pub base: u32,
    /// Records and spawn lists.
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
