//! Doing damage to an actor.

mod blast;
mod consequences;
mod damage;
mod ray;
mod rules;
mod starting;

pub use consequences::{Consequences, Reaction};
pub use ray::{Impact, Shot};
pub use rules::{Difficulty, Rules, Side};

use super::{Actor, Battlefield, Chassis, Listener, Pose};

/// An actor, and all that damage to it reads or changes. Make one for each blow, or for several.
pub struct Victim<'a, 'data, L: Listener> {
    /// What it is.
    pub chassis: &'a Chassis<'a>,
    /// Its state.
    pub actor: &'a mut Actor,
    /// Where it is. The listener may move it, so read this back afterwards.
    pub pose: Pose<'a>,
    /// Whose it is, and the mission's options.
    pub rules: Rules,
    /// The generators and the effect pools.
    pub battlefield: &'a mut Battlefield<'data>,
    /// Who hears what happens.
    pub listener: &'a mut L,
}

impl<L: Listener> Victim<'_, '_, L> {
    /// Draws, and tells whether a chance in 4096 came up.
    fn chance(&mut self, in_4096: u16) -> bool {
        self.battlefield.primary.draw() & 4095 < in_4096
    }
}
