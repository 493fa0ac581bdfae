//! A HERC as it comes to a battle.

use camwheel_vm::image::Checksum;

use crate::earthsiege::bindings::Order;
use crate::earthsiege::files::{Condition, Flights, Projectile, Weapons};
use crate::earthsiege::{Chassis, Credit, EquipmentSlot, InternalId, Pose};

/// One HERC of a battle: what it is, and how it begins.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant<'a> {
    /// With its weapons fitted.
    pub chassis: Chassis<'a>,
    /// The table that its shots come from.
    pub weapons: Weapons<'a>,
    /// How its bullets and rockets fly.
    pub flights: Flights<'a>,
    /// The subtype of rocket that a launcher in each slot fires.
    pub ammunition: [i16; EquipmentSlot::COUNT],
    /// Where it starts. Its parts keep these frames.
    pub pose: Pose<'a>,
    /// The player's is 0, and the enemy's 1.
    pub side: u8,
    /// Whether the player controls it.
    pub is_player: bool,
    /// One of [`Order`].
    pub order: i16,
    /// The damage that it brings from the roster.
    pub roster_entry: Option<Condition>,
    /// Its starting condition, in percent.
    pub condition: i16,
    /// What the mission counts when it is put out of action.
    pub credit: Credit,
}

impl<'a> Entrant<'a> {
    /// An undamaged HERC on side 0, under orders to search and destroy.
    pub fn new(chassis: Chassis<'a>, weapons: Weapons<'a>, pose: Pose<'a>) -> Self {
        Self {
            chassis,
            weapons,
            flights: Flights::default(),
            ammunition: [0; _],
            pose,
            side: 0,
            is_player: false,
            order: Order::SEARCH_AND_DESTROY,
            roster_entry: None,
            condition: 100,
            credit: Credit::NONE,
        }
    }

    /// The number and the record of what a slot's weapon fires, with its ammunition.
    pub fn loaded(&self, slot: EquipmentSlot) -> Option<(i16, Projectile)> {
        self.weapons.loaded(self.chassis.weapon_in(slot)?, *self.ammunition.get(slot.index())?)
    }

    /// Covers what an actor's damage is measured against.
    pub(super) fn add_to(&self, sum: Checksum) -> Checksum {
        let (chassis, profile) = (&self.chassis, self.chassis.profile());
        let armour = chassis.sections().map(|id| chassis.section(id).armour);
        let weapons = chassis.weapons().flat_map(|one| [one.slot.index(), one.weapon.index()]);
        armour
            .chain(InternalId::all().map(|id| chassis.capacity(id)))
            .chain(weapons.map(|number| number as i16))
            .chain([profile.legs, profile.shield_capacity])
            .fold(sum.then(profile.name), |sum, half| sum.then(&half.to_le_bytes()))
    }
}
