//! Damage that falls off with distance.

use super::Victim;
use crate::earthsiege::{
    Listener, SectionId,
    math::{Vector, distance},
};

/// A section's chance in 4096 of being exposed to a blast.
const EXPOSURE: u16 = 2050;

impl<L: Listener> Victim<'_, '_, L> {
    /// A blast on its own, as when HERCs collide. It ignores shields, and an immune victim only takes its draws.
    pub fn blast(&mut self, centre: Vector, radius: i16, amount: i16) {
        self.spread(centre, radius, amount, |victim, section, share| {
            if !victim.rules.is_immune() {
                victim.hit(section, share);
            }
        });
    }

    pub(super) fn spread(
        &mut self,
        centre: Vector,
        radius: i16,
        amount: i16,
        strike: impl Fn(&mut Self, SectionId, i16),
    ) {
        let radius = i32::from(radius);
        for section in SectionId::all() {
            if !self.actor.present.contains(section) || !self.chance(EXPOSURE) {
                continue;
            }
            let (part, point) = self.chassis.blast_anchor(section);
            let distance = distance(centre, self.pose.locate(part, point));
            // A distance can wrap below zero, and so be within a radius of zero.
            if distance < radius && radius != 0 {
                let share = i32::from(amount)
                    .wrapping_mul(radius.wrapping_sub(distance))
                    .wrapping_div(radius);
                strike(self, section, share as i16);
            }
        }
    }
}
