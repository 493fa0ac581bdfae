//! Any of the games, as one type, so that the tools are written once.

use camwheel_runtime::{
    Context, Failure, Fault, Frame, Game, Interface, IntrinsicId, Observer, World,
    battletech::{BattleTech, check_params},
    red_planet::{self, RedPlanet},
    ssa::Ssa,
};

use super::Table;
use crate::{battletech, earthsiege, error::Error};

/// The game that a run is played in.
#[derive(Debug)]
pub enum Host<'a> {
    /// The program has no intrinsics.
    None(()),
    /// Serious Sam Advance.
    Ssa(Box<Ssa<'a>>),
    /// Earthsiege.
    Earthsiege(Box<earthsiege::Game<'a>>),
    /// BattleTech.
    BattleTech(BattleTech),
    /// Red Planet.
    RedPlanet(RedPlanet),
}

/// Evaluates `$action` with `$game` as whichever game it is.
macro_rules! in_game {
    ($host:expr, $game:ident => $action:expr) => {
        match $host {
            Host::None($game) => $action,
            Host::Ssa($game) => $action,
            Host::Earthsiege($game) => $action,
            Host::BattleTech($game) => $action,
            Host::RedPlanet($game) => $action,
        }
    };
}

impl<'a> Host<'a> {
    /// The game, if it is Serious Sam Advance.
    pub fn as_ssa(&self) -> Option<&Ssa<'a>> {
        if let Self::Ssa(game) = self { Some(game) } else { None }
    }

    /// Refuses params that the game cannot be played with, wherever they came from.
    pub fn check_params(&self, world: &World<'_>) -> Result<(), Error> {
        match self {
            Self::None(()) | Self::Ssa(_) | Self::Earthsiege(_) => Ok(()),
            Self::BattleTech(_) => check_params(world).map_err(Error::unable),
            Self::RedPlanet(_) => red_planet::check_params(world).map_err(Error::unable),
        }
    }

    /// What the game adds to a run's summary.
    pub fn tables(&self, world: &World<'_>) -> Vec<Table> {
        match self {
            Self::None(()) | Self::Ssa(_) => Vec::new(),
            Self::Earthsiege(game) => earthsiege::report(game, world),
            Self::BattleTech(_) => battletech::report(world),
            Self::RedPlanet(_) => crate::red_planet::report(world),
        }
    }
}

impl Game for Host<'_> {
    fn interface(&self) -> Interface<'static> {
        in_game!(self, game => game.interface())
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        in_game!(self, game => game.call(intrinsic, context))
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        in_game!(self, game => game.start(frame))
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        in_game!(self, game => game.play(frame))
    }

    fn outcome(&self) -> Option<&'static str> {
        in_game!(self, game => game.outcome())
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        in_game!(self, game => game.encode(write));
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        in_game!(self, game => game.decode(words))
    }

    fn fingerprint(&self) -> u32 {
        in_game!(self, game => game.fingerprint())
    }

    fn check(&self, world: &World<'_>) -> Result<(), &'static str> {
        in_game!(self, game => game.check(world))
    }
}
