//! What scripts ask of the game.

use core::fmt;

use super::{Address, MoverCommand, MoverId, Tag};

/// The game, as the scripts see it.
pub trait Host {
    /// Makes an entity and returns the height of the floor under it, or `None` if the pool is full.
    fn spawn(&mut self, spawn: &Spawn) -> Option<i16>;

    /// Commands a door or lift. Refusing one that the level lacks is the host's business.
    fn command_mover(&mut self, command: MoverCommand, mover: MoverId);

    /// Shows the particle that follows every spawn, even one that the pool refused.
    fn particle(&mut self, _particle: Particle) {}

    /// Hears that the record at this address has just met a quirk of the original.
    fn quirk(&mut self, _quirk: Quirk, _record: Address) {}
}

/// An entity that a script wants made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    /// The entity's type.
    pub kind: u16,
    /// Its first state.
    pub state: u8,
    /// In whole units.
    pub x: i16,
    /// In whole units.
    pub y: i16,
    /// 256 to the turn.
    pub facing: u8,
    /// To be given to [`Machine::defeat`](super::Machine::defeat) when the entity dies.
    pub tag: Tag,
    /// The animation to start.
    pub animation: u16,
    /// That animation's period.
    pub period: u16,
}

/// The flash that marks a spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Particle {
    /// In whole units.
    pub x: i16,
    /// In whole units.
    pub y: i16,
    /// The height of this frame's latest successful spawn, by any thread. Without one the original uses a leftover
    /// register, so the host chooses.
    pub z: Option<i16>,
}

impl Particle {
    /// The game's number for this particle.
    pub const KIND: u8 = 5;
}

/// An accident of the original that changed this run. The machine reproduces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quirk {
    /// A delay skipped its set-up, and lasts for the time that another script had left.
    StaleDelay,
    /// A spawn skipped its set-up, and goes on with another script's list.
    StaleSpawn,
    /// A spawn into group 0 was counted in the byte before the counters.
    GroupZero,
}

impl Quirk {
    /// What happened, in a line.
    pub const fn description(self) -> &'static str {
        match self {
            Self::StaleDelay => "stale scratch: a delay inherits another script's remaining time",
            Self::StaleSpawn => "stale scratch: a spawn continues another script's list",
            Self::GroupZero => "group zero: a spawn is counted in the byte before the counters",
        }
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.description())
    }
}
