//! The games that can host a run, and the data that each needs.
//!
//! A game joins the tools with a [`Profile`] and a variant of [`GameName`], [`GameData`] and [`Host`]. The compiler
//! then names each `match` that it needs an arm in.

use std::ops::RangeInclusive;

use camwheel_compiler::{FileResolver, Source, tree::GlobalRole};
use camwheel_runtime::{Program, SymbolClass, battletech::BattleTech, red_planet::RedPlanet};
use serde::{Deserialize, Serialize};

use super::{Host, Original, TICKS};
use crate::{
    battletech,
    earthsiege::{self, Battle},
    error::Result,
    red_planet,
    ssa::{self, CartridgeLevel, Level},
};

/// What the tools know of a game before they have its data.
#[derive(Debug)]
pub struct Profile {
    /// What scenarios call it, which is also the name of its module.
    pub name: &'static str,
    /// The text of that module.
    pub interface: Option<&'static str>,
    /// The module that a scenario plays if it names no controllers.
    pub program: Option<&'static str>,
    /// How it is told a frame's length, if that varies.
    pub clock: Option<Clock>,
    /// The keys of a scenario that only this game has.
    pub keys: &'static [&'static str],
    /// Its data for a program that comes with no scenario.
    pub stand_in: fn() -> Result<GameData>,
}

/// The input that says how much time a frame stands for.
#[derive(Debug)]
pub struct Clock {
    /// Its name.
    pub input: &'static str,
    /// Its value unless one is given.
    pub usual: i32,
    /// The values that the fuzzer tries.
    pub range: RangeInclusive<i32>,
}

const NO_GAME: Profile = Profile {
    name: "none",
    interface: None,
    program: None,
    clock: None,
    keys: &[],
    stand_in: || Ok(GameData::None),
};

/// A game, without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameName {
    /// No host: the program has no intrinsics.
    None,
    /// Serious Sam Advance.
    Ssa,
    /// Earthsiege.
    Earthsiege,
    /// BattleTech.
    BattleTech,
    /// Red Planet.
    RedPlanet,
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
    pub const ALL: [Self; 5] =
        [Self::None, Self::Ssa, Self::Earthsiege, Self::BattleTech, Self::RedPlanet];

    /// What the tools know of it.
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::None => &NO_GAME,
            Self::Ssa => &ssa::PROFILE,
            Self::Earthsiege => &earthsiege::PROFILE,
            Self::BattleTech => &battletech::PROFILE,
            Self::RedPlanet => &red_planet::PROFILE,
        }
    }

    /// What scenarios call it, which is also the name of its module.
    pub fn as_str(self) -> &'static str {
        self.profile().name
    }

    /// The text of its module.
    pub fn interface(self) -> Option<&'static str> {
        self.profile().interface
    }

    /// The input that `--ticks` and a scenario's `ticks` set.
    pub fn clock_input(self) -> &'static str {
        self.profile().clock.as_ref().map_or(TICKS, |clock| clock.input)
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
    /// Earthsiege.
    Earthsiege(Battle),
    /// BattleTech, whose data is all params.
    #[serde(rename = "battletech")]
    BattleTech,
    /// Red Planet, whose data is all params.
    RedPlanet,
}

impl GameData {
    /// Which game it is for.
    pub fn name(&self) -> GameName {
        match self {
            Self::None => GameName::None,
            Self::Ssa(_) | Self::Cartridge(_) => GameName::Ssa,
            Self::Earthsiege(_) => GameName::Earthsiege,
            Self::BattleTech => GameName::BattleTech,
            Self::RedPlanet => GameName::RedPlanet,
        }
    }

    /// The game, about to start. `scratch` is resized to hold whatever it must unpack.
    pub fn host<'a>(&'a self, scratch: &'a mut Vec<u8>) -> Result<Host<'a>> {
        Ok(match self {
            Self::None => Host::None(()),
            Self::Ssa(level) => Host::Ssa(Box::new(level.game()?)),
            Self::Cartridge(level) => Host::Ssa(Box::new(level.game(scratch)?)),
            Self::Earthsiege(battle) => Host::Earthsiege(Box::new(battle.game()?)),
            Self::BattleTech => Host::BattleTech(BattleTech),
            Self::RedPlanet => Host::RedPlanet(RedPlanet::new()),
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
            Self::None | Self::Ssa(_) | Self::BattleTech | Self::RedPlanet => Vec::new(),
            Self::Cartridge(level) => vec![&mut level.file],
            Self::Earthsiege(battle) => battle.originals(),
        }
    }
}
