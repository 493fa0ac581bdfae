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

use super::{Actor, Battlefield, Chassis, EjectedWeapon, Event, FittedWeapon, Listener, Pose};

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
    /// Throws a weapon off its mount.
    fn eject(&mut self, fitted: &FittedWeapon) {
        if let Some(effects) = self.battlefield.effects_mut() {
            let (seat, camera) = (
                (fitted.mount.part, self.chassis.seat(fitted)),
                self.chassis.profile().camera_part,
            );
            effects.add_weapon(EjectedWeapon::new(
                fitted.weapon,
                &self.pose,
                seat,
                camera,
                fitted.mount.ejection_pitch,
            ));
        }
        self.listener.event(Event::WeaponEjected(fitted.slot));
    }

    /// Draws, and tells whether a chance in 4096 came up.
    fn chance(&mut self, in_4096: u16) -> bool {
        self.battlefield.primary.draw() & 4095 < in_4096
    }
}
