//! One HERC's changing state.

mod accumulator;
mod cells;
mod power;
mod roster;
mod state;

pub use accumulator::{Accumulation, accumulate};
pub use cells::Cells;
pub use power::Power;
pub(super) use roster::percent;

use super::{
    ByInternal, BySection, Chassis, EquipmentSlot, InternalId, SectionId, Sections, Shields,
};

/// What damage is set to when it reaches its capacity. Any other negative value is dead too.
pub(super) const SPENT: i16 = -1;
/// The grade or the wear of what is wholly destroyed.
pub(super) const DESTROYED: i16 = 256;
/// Once both halves are above this, the player can be warned again.
const SAFE_CHARGE: i16 = 300;

bitflags::bitflags! {
    /// The lasting consequences of damage. None is ever cleared.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// Half its legs are gone.
        const DISABLED = 1;
        /// One side's legs are over half worn.
        const LEGS_LIGHT = 2;
        /// One side's legs are over three quarters worn.
        const LEGS_HEAVY = 4;
        /// A cockpit or the pilot is gone.
        const DEAD = 8;
        /// The engine was over half worn when it was first judged.
        const REACTOR_LIGHT = 16;
        /// The engine was over three quarters worn when it was first judged.
        const REACTOR_HEAVY = 32;
    }
}

/// A HERC's damage, shields and sensors. It means something only beside its [`Chassis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// The damage to each section's armour. Negative is dead.
    pub armour: BySection<i16>,
    /// The damage to each internal. Negative is dead.
    pub internal: ByInternal<i16>,
    /// The sections that are still attached.
    pub present: Sections,
    /// How the model is drawn.
    pub cells: Cells,
    /// The consequences so far.
    pub flags: Flags,
    /// The charge of its shield.
    pub shields: Shields,
    /// Its reserve, and how it shares the shield.
    pub power: Power,
    /// All the damage that rays have brought. It wraps.
    pub received: i32,
    /// While this is not zero, rockets do not reveal it. The host counts it down.
    pub ecm_timer: i16,
    /// Whether sensors see it.
    pub detectable: bool,
    /// Whether the player has been told that the shield is down.
    pub warned: bool,
    /// Whether it has fallen.
    pub collapsed: bool,
    /// Whether its wreck yields nothing.
    pub salvage_excluded: bool,
}

impl Actor {
    /// An undamaged HERC with a full shield.
    pub fn new(chassis: &Chassis<'_>) -> Self {
        let half = chassis.profile().shield_capacity >> 1;
        Self {
            armour: BySection::default(),
            internal: ByInternal::default(),
            present: chassis.present_when_fresh(),
            cells: Cells::default(),
            flags: Flags::empty(),
            shields: Shields { front: half, rear: half },
            power: Power::default(),
            received: 0,
            ecm_timer: 0,
            detectable: false,
            warned: false,
            collapsed: false,
            salvage_excluded: chassis.profile().salvage_value == 0,
        }
    }

    /// Whether a slot had a weapon and has lost it. A weapon is disabled exactly when its section is absent.
    pub fn is_weapon_disabled(&self, chassis: &Chassis<'_>, slot: EquipmentSlot) -> bool {
        chassis.weapon_in(slot).is_some() && !self.present.contains(slot.section())
    }

    /// How worn an internal is, in 256ths.
    pub fn wear(&self, chassis: &Chassis<'_>, internal: InternalId) -> i32 {
        wear(self.internal[internal], chassis.capacity(internal))
    }

    /// How damaged a section and its internals are, in 256ths. After a wrapped sum it can be negative (0xa16c).
    pub fn grade(&self, chassis: &Chassis<'_>, section: SectionId) -> i16 {
        let fitted = chassis.section(section);
        let internals = fitted.internals().map(|(_, id)| (self.internal[id], chassis.capacity(id)));
        let damage: i32 = internals
            .chain([(self.armour[section], fitted.armour)])
            .map(|(damage, capacity)| i32::from(if damage == SPENT { capacity } else { damage }))
            .sum();
        damage.wrapping_mul(DESTROYED.into()).checked_div(fitted.total_capacity).unwrap_or(0) as i16
    }

    /// The player's once-a-frame sensor update: lets a recharged shield warn again.
    pub fn rearm_warning(&mut self) {
        self.warned &= self.shields.front.min(self.shields.rear) <= SAFE_CHARGE;
    }
}

fn wear(damage: i16, capacity: i16) -> i32 {
    let whole = i32::from(DESTROYED);
    if damage < 0 {
        whole
    } else {
        (i32::from(damage) * whole).checked_div(capacity.into()).unwrap_or(0)
    }
}
