//! The hash by which two runs are compared.

use crate::Game;
use crate::world::{Counter, World};
use core::cell::Cell;
use core::fmt;

/// A hash of everything that can affect a later frame. It is the same on every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl StateHash {
    /// The world, then the game's own words.
    #[inline]
    pub(crate) fn of_run(world: &World<'_>, game: &(impl Game + ?Sized)) -> Self {
        let mut hash = Self::of(world);
        game.encode(&mut |word| hash = hash.then(word));
        hash
    }

    /// The counters that steer the run, the globals, both orders, then every slot, free ones too.
    pub(crate) fn of(world: &World<'_>) -> Self {
        const OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
        let [counters, globals, order, slots, later_pools] = world.state_runs();
        let steering = counters.get(..Counter::Spawned as usize).unwrap_or_default();
        let absorb = |hash: Self, run: &&[Cell<i32>]| {
            run.iter().fold(hash, |hash, word| hash.then(word.get()))
        };
        [steering, globals, order, slots, later_pools].iter().fold(Self(OFFSET), absorb)
    }

    /// Each step can be undone, so states that differ in one word never collide.
    #[inline]
    pub(crate) fn then(self, word: i32) -> Self {
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        Self((self.0.rotate_left(32) ^ u64::from(word as u32)).wrapping_mul(MULTIPLIER))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
