//! Damage spread at random: a HERC's starting condition, and its fall.

use super::{Victim, damage::OVERWHELMING};
use crate::earthsiege::{Flags, InternalId, Listener, SectionId, math::round};

/// What a starting condition's chance has over its magnitude.
const CHANCE_MARGIN: i16 = 25;
const COLLAPSE_CHANCE: i16 = 120;
const COLLAPSE_MAGNITUDE: i16 = 150;

impl<L: Listener> Victim<'_, '_, L> {
    /// Gives each section a `chance` in 256 of losing about `magnitude` 256ths of its total capacity (0x13078).
    pub fn scatter(&mut self, chance: i16, magnitude: i16) {
        if magnitude == 0 {
            return;
        }
        for section in SectionId::all() {
            if self.actor.present.contains(section)
                && ((self.battlefield.primary.draw() & 255) as i16) < chance
            {
                let share = i64::from(self.battlefield.primary.below(magnitude))
                    + i64::from(magnitude >> 1);
                let capacity = self.chassis.section(section).total_capacity as i16;
                self.hit(section, round::<8>(i64::from(capacity) * share) as i16);
            }
        }
    }

    /// Deals the damage of a mission's starting condition, in percent. Below 0 and from 80 up there is none (0x12f20).
    pub fn start(&mut self, condition: i16) {
        let magnitude = match condition {
            ..0 | 80.. => 0,
            60..80 => 50,
            40..60 => 80,
            20..40 => {
                self.actor.internal[InternalId::ENGINE] = self.chassis.capacity(InternalId::ENGINE);
                self.actor.salvage_excluded = true;
                120
            }
            0..20 => {
                self.break_one(SectionId::UPPER_LEGS);
                if self.chassis.profile().legs > 2 {
                    self.break_one(SectionId::REAR_UPPER_LEGS);
                }
                self.actor.flags |= Flags::DISABLED;
                (self.actor.collapsed, self.actor.salvage_excluded) = (true, true);
                150
            }
        };
        self.scatter(magnitude + CHANCE_MARGIN, magnitude);
    }

    /// Ends its fall, which damages a live HERC. It falls only once (0x12038).
    pub fn collapse(&mut self) {
        if !core::mem::replace(&mut self.actor.collapsed, true)
            && !self.actor.flags.contains(Flags::DEAD)
        {
            self.scatter(COLLAPSE_CHANCE, COLLAPSE_MAGNITUDE);
        }
    }

    fn break_one(&mut self, [left, right]: [SectionId; 2]) {
        let leg = if self.battlefield.primary.draw() & 1 == 1 { left } else { right };
        self.hit(leg, OVERWHELMING);
    }
}
