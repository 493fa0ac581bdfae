//! A hit on a section: its armour, its internals, and what comes off.

use super::{Consequences, Victim};
use crate::earthsiege::{
    Accumulation, Cells, Event, Flags, InternalId, Listener, SectionId, accumulate, actor::SPENT,
    battlefield::Burst, files::SectionFlags,
};

/// Meant to destroy anything. It wraps in a slot that already holds 768.
pub(super) const OVERWHELMING: i16 = 32000;
const SMALL_EXPLOSION: i16 = 10;
const LARGE_EXPLOSION: i16 = 17;

#[derive(PartialEq)]
enum Penetration {
    Holds,
    Gutted,
}

impl<L: Listener> Victim<'_, '_, L> {
    /// Hits a section, past any shield or immunity.
    pub fn hit(&mut self, section: SectionId, amount: i16) {
        self.listener.event(Event::SectionHit { section, amount });
        if !self.actor.present.contains(section) {
            return;
        }
        let before = self.actor.flags;
        let engine_wear = self.actor.wear(self.chassis, InternalId::ENGINE);
        self.damage(section, amount);
        self.update_flags(engine_wear);

        let raised = self.actor.flags - before;
        if raised.contains(Flags::DEAD) {
            self.actor.detectable = false;
        }
        if !raised.is_empty() {
            self.listener.event(Event::Consequences(raised));
            self.listener
                .consequences(Consequences::new(self.chassis, before, raised), &mut self.pose);
        }
    }

    /// Damage with no report and no consequences, whether the section is present or not (0x9f7c).
    pub(super) fn damage(&mut self, section: SectionId, amount: i16) {
        let fitted = self.chassis.section(section);
        let outcome = accumulate(&mut self.actor.armour[section], fitted.armour, amount);
        let Some(excess) = self.excess(outcome) else { return };
        if self.penetrate(section, excess) == Penetration::Holds {
            self.set_cell(section, Cells::DAMAGED);
        } else if fitted.flags.contains(SectionFlags::DETACHABLE) {
            self.cascade(section);
        }
    }

    /// What passes a slot, if it is exhausted.
    fn excess(&mut self, outcome: Accumulation) -> Option<i16> {
        if let Some(quirk) = outcome.quirk {
            self.listener.quirk(quirk);
        }
        outcome.exhausted.then_some(outcome.amount)
    }

    /// Spends `amount` on live internals, chosen by weight. Each round but the last kills one (0x979c).
    fn penetrate(&mut self, section: SectionId, mut amount: i16) -> Penetration {
        loop {
            let damage = &self.actor.internal;
            let mut live =
                self.chassis.section(section).internals().filter(|&(_, id)| damage[id] >= 0);
            // Fitting has checked that the sum fits. If it is zero, nothing is drawn or chosen.
            let mut draw =
                self.battlefield.primary.below(live.clone().map(|(weight, _)| weight).sum());
            let chosen = live.find(|&(weight, _)| {
                draw -= weight;
                draw < 0
            });
            let Some((_, id)) = chosen else { return Penetration::Gutted };
            let outcome =
                accumulate(&mut self.actor.internal[id], self.chassis.capacity(id), amount);
            let Some(excess) = self.excess(outcome) else { return Penetration::Holds };
            amount = excess;
        }
    }

    /// Detaches a section and all that hangs from it, depth first (0x9cd4).
    fn cascade(&mut self, first: SectionId) {
        let chassis = self.chassis;
        let mut pending = heapless::Vec::<_, { SectionId::COUNT }>::from_array([first]);
        let mut quiet = false;
        while let Some(section) = pending.pop() {
            if !self.actor.present.contains(section) {
                continue;
            }
            self.actor.armour[section] = SPENT;
            self.actor.present.remove(section);
            self.penetrate(section, OVERWHELMING);
            self.set_cell(section, Cells::DETACHED);
            self.listener.event(Event::Detached(section));

            let fitted = chassis.section(section);
            let (part, centre) = chassis.detachment_anchor(section);
            let at = self.pose.locate(part, centre);
            if !quiet {
                if fitted.flags.contains(SectionFlags::SMOKES) && fitted.cell.is_some() {
                    self.battlefield.smoke(part, centre, self.listener);
                }
                quiet = fitted.flags.contains(SectionFlags::LARGE_EXPLOSION);
                self.battlefield.explode(
                    if quiet { LARGE_EXPLOSION } else { SMALL_EXPLOSION },
                    at,
                    self.listener,
                );
            }
            self.battlefield.throw_debris(Burst::Detachment, at, self.listener);
            // A section has one parent, which comes off once, so there is always room.
            pending.extend(
                self.actor
                    .present
                    .iter()
                    .filter(|&child| chassis.section(child).parent == Some(section)),
            );
        }
    }

    fn set_cell(&mut self, section: SectionId, state: u8) {
        if let Some(cell) = self.chassis.section(section).cell {
            self.actor.cells.set(cell, state);
        }
    }
}
