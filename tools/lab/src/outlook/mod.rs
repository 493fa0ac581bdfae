//! What can still happen from one state of a run, whatever the inputs.
//!
//! It runs the bytecode on ranges in place of numbers, and takes both ways at a test that could go either way. It plays
//! every entity and every export in any order, again and again, until nothing new can happen. So it may allow what cannot
//! really happen, and what it rules out is ruled out, with two exceptions: a word that drifts is taken not to wrap, and a
//! host's native code is taken to do only what [`Host`] says.

mod actor;
mod future;
mod range;
mod value;
mod walk;

use camwheel_runtime::{CodeIndex, Ref, Symbol, World};

use crate::program::Legend;
pub use actor::{Actor, Hindrance};
use future::Future;
pub use range::Range;
pub use value::Source;

/// What a game's native code may do.
pub struct Host<'a> {
    /// It may write any value to the fields and globals among these. Empty if there is no host.
    pub interface: &'a [Symbol<'a>],
    /// The kinds that it may spawn.
    pub spawns: Vec<u16>,
}

/// The work has passed its limit, so nothing is known.
struct TooHard;

/// Everything that can still happen.
pub struct Outlook<'a>(Future<'a>);

impl<'a> Outlook<'a> {
    /// `None` if it is too hard to work out, or as soon as `is_wanted` says that the rest is of no interest. That is first
    /// asked when only the entities in `first` have been played, which often settles it.
    pub fn of(
        legend: &'a Legend<'a>,
        world: &World<'a>,
        host: &Host<'_>,
        first: impl Iterator<Item = Ref>,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let mut outlook = Self(Future::new(legend, world, host).ok()?);
        for entity in first {
            outlook.0.play_stance(outlook.0.occupant(entity)?, 0).ok()?;
        }
        while is_wanted(&outlook) {
            if !outlook.0.play_round().ok()? {
                return Some(outlook);
            }
        }
        None
    }

    /// A living entity's.
    pub fn actor(&self, entity: Ref) -> Option<&Actor> {
        self.0.actor_of(entity)
    }

    /// Whether an entity of a kind that is yet to be spawned might be released.
    pub fn may_release_new(&self, kind: u16) -> bool {
        self.0.unborn.get(&kind.into()).is_some_and(|id| self.0.actors[id.0].may_be_released)
    }

    /// The instructions that may yet spawn, or call the host.
    pub fn spawners(&self) -> impl Iterator<Item = CodeIndex> {
        self.0.spawners.iter().copied()
    }
}
