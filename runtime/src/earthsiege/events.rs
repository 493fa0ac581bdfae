//! What combat reports.

use super::{
    Consequences, EquipmentSlot, Flags, PartId, Pose, SectionId, WeaponId,
    math::{Angle, Vector},
};

/// Something that has just happened to a victim. Any draws that it takes are already made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A hit is about to be applied, or ignored if the section is absent.
    SectionHit {
        /// Where.
        section: SectionId,
        /// How much.
        amount: i16,
    },
    /// A section has come off.
    Detached(SectionId),
    /// Smoke rises from the body.
    Smoke {
        /// Which of four. None if the pool was full.
        variant: Option<u8>,
        /// The part that it follows.
        part: PartId,
        /// Where on that part.
        offset: [i16; 3],
    },
    /// An explosion begins.
    Explosion {
        /// Its type.
        id: i16,
        /// How it is turned. None if the pool was full.
        roll: Option<Angle>,
        /// Where.
        at: Vector,
    },
    /// A burst of debris. Its particles follow, an event each.
    Debris {
        /// Its group in `DEBRIS.DAT`.
        group: u8,
        /// How many particles.
        count: i16,
        /// Where.
        at: Vector,
    },
    /// A particle of the last burst.
    Particle {
        /// What it looks like.
        model: i16,
        /// How steeply it flies.
        elevation: Angle,
        /// Which way.
        heading: Angle,
    },
    /// A hit has raised these flags.
    Consequences(Flags),
    /// The player's cockpit has passed into another band of damage.
    CockpitHit(SectionId),
    /// An external weapon has been knocked off.
    WeaponEjected(EquipmentSlot),
    /// An enemy's weapon has been knocked off, and can be recovered.
    Salvage {
        /// Which.
        weapon: WeaponId,
        /// Its condition.
        percent: i16,
    },
    /// A shot has come through the player's shield.
    ShieldWarning,
}

/// Something odd that the original does, and that has just been reproduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quirk {
    /// A sum of damage passed 32767, which killed the slot and passed the whole amount on.
    WrappedAccumulator,
    /// A negative amount took damage below zero, which killed the slot.
    NegativeDamage,
    /// A ray met the shield from a multiple of 65536 units wide.
    WrappedShieldSide,
    /// The engine has become heavily damaged, but its earlier light flag stands.
    ReactorStaysLight,
}

impl Quirk {
    /// What happened, in words.
    pub const fn description(self) -> &'static str {
        match self {
            Self::WrappedAccumulator => "a sum of damage wrapped and passed the whole amount on",
            Self::NegativeDamage => "negative damage killed a slot",
            Self::WrappedShieldSide => "a ray far wide of a shield struck it",
            Self::ReactorStaysLight => "a heavily damaged reactor keeps its light flag",
        }
    }
}

/// Hears combat as it happens. `()` is nobody, and a closure takes only the events.
#[allow(unused_variables, reason = "the names document the default methods")]
pub trait Listener {
    /// Hears an event.
    fn event(&mut self, event: Event) {}

    /// Hears a quirk.
    fn quirk(&mut self, quirk: Quirk) {}

    /// Follows each [`Event::Consequences`], inside the hit: the rest of a blast sees the pose as this leaves it.
    /// [`Consequences::react`] does what the original does.
    fn consequences(&mut self, consequences: Consequences, pose: &mut Pose<'_>) {}
}

impl Listener for () {}

impl<F: FnMut(Event)> Listener for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}
