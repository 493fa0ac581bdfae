//! From what combat reports to the program's events, and the reactions inside a hit.

use super::behaviour::enter;
use crate::earthsiege::bindings::{self, Behaviour, Fields, Injury};
use crate::earthsiege::{Consequences, Event, Listener, Pose, Quirk, Reaction};
use crate::{Context, Entity, Fault};

/// Hears what happens to one HERC.
pub struct Relay<'r, 'c> {
    pub context: &'r mut Context<'c>,
    pub body: Entity<'c>,
    /// A listener cannot stop a hit, so a fault waits here.
    pub result: Result<(), Fault>,
}

impl Listener for Relay<'_, '_> {
    fn event(&mut self, event: Event) {
        use bindings::Event as Sent;
        let herc = self.body.id();
        let sent = match event {
            Event::SectionHit { section, amount } => {
                Sent::SectionHit { herc, section: section.index() as u8, amount }
            }
            Event::Detached(section) => Sent::Detached { herc, section: section.index() as u8 },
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
        // The player takes over after the starting damage.
        let is_controlled = self.body.is_player() && self.context.world().frame() > 0;
        for reaction in consequences.react(is_controlled, pose) {
            let behaviour = match reaction {
                Reaction::Disabled => Behaviour::DISABLED,
                Reaction::Dead => Behaviour::DEAD,
                Reaction::InLimbo => Behaviour::IN_LIMBO,
                // This host has no animation.
                Reaction::CentreTorso => continue,
            };
            self.result = self.result.and(enter(self.context, self.body, behaviour));
        }
    }
}
