//! From what combat reports to the program's events, and the reactions inside a hit.

use super::behaviour::enter;
use crate::earthsiege::bindings::{self, Behaviour, Fields, Globals, Injury};
use crate::earthsiege::math::Angle;
use crate::earthsiege::{
    Action, Consequences, Credit, Event, Listener, Pose, Quirk, Reaction, Sections,
};
use crate::{Context, Entity, Fault};

/// Hears what happens to one HERC.
pub struct Relay<'r, 'c> {
    pub context: &'r mut Context<'c>,
    pub body: Entity<'c>,
    pub credit: Credit,
    /// The sections that it had before this blow, and has not been said to lose.
    pub attached: Sections,
    /// A listener cannot stop a hit, so a fault waits here.
    pub result: Result<(), Fault>,
}

impl Relay<'_, '_> {
    /// Combat does not report a weapon that is knocked off as a lost section.
    pub fn report_other_losses(&mut self, present: Sections) {
        let attached = self.attached;
        for section in attached.iter().filter(|&section| !present.contains(section)) {
            self.event(Event::Detached(section));
        }
    }

    /// Runs its group's action if it was the last of them, and then its own. Starting damage runs only its own.
    fn give_credit(&mut self) {
        let (Credit { group, group_action, own_action }, herc) = (self.credit, self.body.id());
        let fights_on = |other: Entity<'_>| {
            other.id() != herc
                && other.kind() == bindings::Type::HERC
                && other.credit_group() == group
                && !other.injuries().intersects(Injury::DISABLED | Injury::DEAD)
        };
        if group != 0
            && self.context.world().frame() > 0
            && !self.context.pool().live().any(fights_on)
        {
            bindings::Event::GroupDefeated { group, last: herc }.emit(self.context);
            self.count(group_action);
        }
        self.count(own_action);
    }

    /// The pose is at rest, so the body has yet to turn by the torso's angle. There is no animation to advance.
    fn centre_torso(&self, pose: &mut Pose<'_>) {
        let [_, _, yaw] = &mut pose.angles;
        *yaw = *yaw - Angle(self.body.torso_angle().cast_unsigned());
        self.body.set_torso_angle(0);
    }

    fn count(&self, action: Action) {
        let counters = self.context.world().mission_counters();
        let changed = |(counter, value)| {
            if counter == action.counter { action.applied_to(value) } else { value }
        };
        counters.fill_from((0..).zip(counters.iter()).map(changed));
    }
}

impl Listener for Relay<'_, '_> {
    fn event(&mut self, event: Event) {
        use bindings::Event as Sent;
        let herc = self.body.id();
        let sent = match event {
            Event::SectionHit { section, amount } => {
                Sent::SectionHit { herc, section: section.index() as u8, amount }
            }
            Event::Detached(section) => {
                self.attached.remove(section);
                Sent::Detached { herc, section: section.index() as u8 }
            }
            Event::Smoke { .. } => Sent::Smoke { herc },
            Event::Explosion { id, at: [x, y, z], .. } => Sent::Explosion { id, x, y, z },
            Event::Debris { group, at: [x, y, z], .. } => Sent::Debris { group, x, y, z },
            Event::Consequences(raised) => {
                Sent::Injured { herc, raised: Injury::from_bits_retain(raised.bits()) }
            }
            Event::CockpitHit(section) => Sent::CockpitHit { section: section.index() as u8 },
            Event::WeaponEjected(slot) => Sent::WeaponEjected { herc, slot: slot.index() as u8 },
            Event::Salvage { weapon, percent } => {
                Sent::Salvage { weapon: weapon.index() as u8, percent }
            }
            Event::ShieldWarning => Sent::ShieldWarning,
            Event::Particle { .. } => return,
        };
        sent.emit(self.context);
    }

    fn quirk(&mut self, quirk: Quirk) {
        self.context.quirk(quirk.description(), self.body.id());
    }

    fn consequences(&mut self, consequences: Consequences, pose: &mut Pose<'_>) {
        if consequences.earns_credit() {
            self.give_credit();
        }
        // The player takes over after the starting damage.
        let is_controlled = self.body.is_player() && self.context.world().frame() > 0;
        for reaction in consequences.react(is_controlled, pose) {
            let behaviour = match reaction {
                Reaction::Disabled => Behaviour::DISABLED,
                Reaction::Dead => Behaviour::DEAD,
                Reaction::InLimbo => Behaviour::IN_LIMBO,
                Reaction::CentreTorso => {
                    self.centre_torso(pose);
                    continue;
                }
            };
            self.result = self.result.and(enter(self.context, self.body, behaviour));
        }
    }
}
