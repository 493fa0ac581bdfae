//! Between missions: restoring, saving and appraising a HERC.

use super::{Actor, DESTROYED, SPENT, wear};
use crate::earthsiege::{
    Chassis, EquipmentSlot, InternalId, SectionId, WeaponId, files::Condition,
};

const SECTION_WORTH: [i64; 19] = [
    3000, 3000, 1000, 1000, 2000, 2000, 1000, 2000, 2000, 1000, 1000, 500, 500, 2000, 2000, 1000,
    1000, 500, 500,
];
const INTERNAL_WORTH: [i64; 12] = [1500, 1500, 0, 0, 1000, 3000, 1000, 1000, 1000, 0, 1500, 1500];
/// A piece with this much damage is worthless, whatever its capacity.
const SCRAP_DAMAGE: i16 = 150;
/// A weapon of this grade is not recovered.
const SCRAP_GRADE: i16 = 128;

/// What is left at a grade or a wear.
pub(crate) fn percent(grade: i32) -> i16 {
    (((i64::from(DESTROYED) - i64::from(grade)) * 100) >> 8) as i16
}

fn lost(percent: i16, capacity: i16) -> i16 {
    ((100 - i32::from(percent)) * i32::from(capacity) / 100) as i16
}

impl Actor {
    /// Sets its damage from a roster. Presence, cells and flags stay as they are (0x107f0).
    pub fn restore(&mut self, chassis: &Chassis<'_>, condition: &Condition) {
        for id in SectionId::all().take(SECTION_WORTH.len()) {
            let left = condition.armour.get(id.index());
            self.armour[id] = left.map_or(0, |&left| lost(left, chassis.section(id).armour));
        }
        for id in InternalId::all().take(INTERNAL_WORTH.len()) {
            let left = condition.internal.get(id.index()).filter(|_| id != InternalId::PILOT);
            self.internal[id] = left.map_or(0, |&left| lost(left, chassis.capacity(id)));
        }
        for (slot, left) in EquipmentSlot::all().zip(condition.equipment) {
            let (armour, capacity) =
                (chassis.section(slot.section()).armour, chassis.capacity(slot.internal()));
            let damage = lost(left, armour.wrapping_add(capacity));
            if damage <= armour {
                self.armour[slot.section()] = damage;
            } else {
                let excess = damage.wrapping_sub(armour);
                self.armour[slot.section()] = SPENT;
                self.internal[slot.internal()] = if excess > capacity { SPENT } else { excess };
            }
        }
    }

    /// Its damage as a roster keeps it.
    pub fn save(&self, chassis: &Chassis<'_>) -> Condition {
        let mut condition = Condition::default();
        for (left, id) in condition.armour.iter_mut().zip(SectionId::all()) {
            *left = percent(wear(self.armour[id], chassis.section(id).armour));
        }
        for (left, id) in condition.internal.iter_mut().zip(InternalId::all()) {
            if chassis.capacity(id) != 0 {
                *left = percent(self.wear(chassis, id));
            }
        }
        let counted =
            |damage: i16, capacity: i16| i32::from(if damage < 0 { capacity } else { damage });
        for (left, slot) in condition.equipment.iter_mut().zip(EquipmentSlot::all()) {
            let (armour, capacity) =
                (chassis.section(slot.section()).armour, chassis.capacity(slot.internal()));
            let damage = counted(self.armour[slot.section()], armour)
                + counted(self.internal[slot.internal()], capacity);
            let whole = i32::from(armour) + i32::from(capacity);
            *left = percent((i32::from(DESTROYED) * damage).checked_div(whole).unwrap_or(0));
        }
        condition
    }

    /// The weapons that its wreck yields, in mount order, each with its condition in percent.
    pub fn salvaged_weapons(&self, chassis: &Chassis<'_>) -> impl Iterator<Item = (WeaponId, i16)> {
        chassis.weapons().filter(|_| !self.salvage_excluded).filter_map(|fitted| {
            let grade = self.grade(chassis, fitted.slot.section());
            (grade < SCRAP_GRADE).then(|| (fitted.weapon, percent(grade.into())))
        })
    }

    /// What the hull of its wreck is worth. A mission appraises only enemies that are dead or disabled (0x14034).
    pub fn hull_value(&self, chassis: &Chassis<'_>) -> i32 {
        if self.salvage_excluded {
            return 0;
        }
        let sections = SectionId::all()
            .zip(SECTION_WORTH)
            .filter(|&(id, _)| self.present.contains(id))
            .map(|(id, worth)| (self.armour[id], chassis.section(id).armour, worth));
        let internals = InternalId::all()
            .zip(INTERNAL_WORTH)
            .map(|(id, worth)| (self.internal[id], chassis.capacity(id), worth));
        let sum: i64 = sections
            .chain(internals)
            .filter(|(damage, ..)| (0..SCRAP_DAMAGE).contains(damage))
            .filter_map(|(damage, capacity, worth)| {
                ((i64::from(capacity) - i64::from(damage)) * worth).checked_div(capacity.into())
            })
            .sum();
        let [front_cockpit, _] = SectionId::COCKPIT;
        let halved = self.grade(chassis, front_cockpit) == DESTROYED;
        let value = sum * i64::from(chassis.profile().salvage_value >> u8::from(halved));
        ((value + 512 * value.signum()) / 1024) as i32
    }
}
