//! Fitting weapons, and refusing what the original cannot run.

use super::{Chassis, FitError, Section};
use crate::earthsiege::{
    ByInternal, BySection, CellId, EquipmentSlot, InternalId, SectionId, Volume, WeaponId,
    files::{Collision, Damage, Mounts, Profile, SectionRecord, Weapons},
};

/// The files that a chassis is fitted from.
#[derive(Clone, Copy, Debug)]
pub struct Design<'a> {
    /// `dmg/NAME.DMG`.
    pub damage: Damage<'a>,
    /// `col/NAME.COL`.
    pub collision: Collision<'a>,
    /// `gl/NAME.GL`.
    pub mounts: Mounts<'a>,
    /// `dat/NAME.DAT`.
    pub profile: Profile<'a>,
    /// `dat/WEAPONS.DAT`.
    pub weapons: Weapons<'a>,
}

impl<'a> Section<'a> {
    fn new(
        record: SectionRecord<'a>,
        parent: Option<SectionId>,
        mechanism: Option<InternalId>,
    ) -> Self {
        let SectionRecord { armour, cell, flags, internals: dependencies, .. } = record;
        Self {
            armour,
            cell: CellId::new(cell),
            parent,
            flags,
            total_capacity: 0,
            dependencies,
            mechanism,
        }
    }
}

impl<'a> Chassis<'a> {
    /// Fits `equipment`: for each slot that has a mount, a weapon's number or [`WeaponId::EMPTY`].
    pub fn fit(design: &Design<'a>, equipment: &[i16]) -> Result<Self, FitError> {
        let mut chassis = Self::unarmed(design)?;
        chassis.find_volumes()?;
        chassis.arm(design, equipment)?;
        for section in chassis.sections() {
            chassis.sections[section].total_capacity = chassis.checked_capacity(section, design)?;
        }
        chassis.check_vital_internals()?;
        Ok(chassis)
    }

    fn unarmed(design: &Design<'a>) -> Result<Self, FitError> {
        let Damage { internal_capacity, sections } = design.damage;
        if internal_capacity.len() > InternalId::COUNT {
            return Err(FitError::TooManyInternals { count: internal_capacity.len() });
        }
        if sections.len() > SectionId::COUNT {
            return Err(FitError::TooManySections { count: sections.len() });
        }
        let mut chassis = Self {
            profile: design.profile,
            capacities: ByInternal::default(),
            sections: BySection::default(),
            section_count: sections.len(),
            collision: design.collision,
            mounts: design.mounts,
            side_offsets: BySection::default(),
            equipment: BySection::default(),
            first_volumes: BySection::default(),
            last_centres: BySection::default(),
        };
        for (id, capacity) in InternalId::all().zip(internal_capacity.iter()) {
            chassis.capacities[id] = capacity;
        }
        for (id, record) in SectionId::all().zip(sections.iter()) {
            let parent = chassis.existing_section(record.parent.into());
            if record.parent >= 0 && parent.is_none() {
                return Err(FitError::NoSuchParent { section: id.index(), parent: record.parent });
            }
            chassis.sections[id] = Section::new(record, parent, None);
        }
        Ok(chassis)
    }

    fn existing_section(&self, number: i16) -> Option<SectionId> {
        SectionId::new(number).filter(|section| section.index() < self.section_count)
    }

    /// Keeps each section's first list, and the centre of its last if that is another.
    fn find_volumes(&mut self) -> Result<(), FitError> {
        for (index, (part, list)) in self.collision.lists().enumerate() {
            let section = self
                .existing_section(list.section)
                .ok_or(FitError::NoSuchSection { list: index, section: list.section })?;
            let volume = Volume::new(part, section, list.spheres, [0; 3]);
            match self.first_volumes[section] {
                None => self.first_volumes[section] = Some(volume),
                Some(_) => self.last_centres[section] = Some((part, volume.bounds().centre)),
            }
        }
        Ok(())
    }

    fn arm(&mut self, design: &Design<'a>, equipment: &[i16]) -> Result<(), FitError> {
        // Of several mounts with one slot, the last decides where the weapon's spheres are.
        let mut seats = BySection::default();
        for (index, mount) in design.mounts.mounts.iter().enumerate() {
            let no_slot = FitError::NoSuchSlot { mount: index, slot: mount.slot };
            let &number = usize::try_from(mount.slot)
                .ok()
                .and_then(|slot| equipment.get(slot))
                .ok_or(no_slot)?;
            if number != WeaponId::EMPTY {
                let slot = EquipmentSlot::new(mount.slot)
                    .filter(|slot| slot.section().index() < self.section_count);
                let slot = slot.ok_or(no_slot)?;
                seats[slot.section()] = Some((slot, mount, number));
            }
        }
        for (slot, mount, number) in seats.0.into_iter().flatten() {
            let (id, weapon) = WeaponId::new(number)
                .and_then(|id| Some((id, design.weapons.weapon(id)?)))
                .ok_or(FitError::NoSuchWeapon { slot: slot.index(), weapon: number })?;
            if weapon.section.internals.is_empty() {
                return Err(FitError::WeaponWithoutInternals { weapon: id.index() });
            }
            let section = slot.section();
            self.equipment[section] = Some(id);
            self.side_offsets[section] = weapon.side_offset;
            self.capacities[slot.internal()] = weapon.internal_capacity;
            self.sections[section] =
                Section::new(weapon.section, self.sections[section].parent, Some(slot.internal()));
            if let Some(volume) = &mut self.first_volumes[section] {
                *volume = Volume::new(
                    volume.part,
                    section,
                    weapon.spheres,
                    mount.seat(weapon.side_offset),
                );
            }
        }
        Ok(())
    }

    /// A section's total capacity, if its internals are sound.
    fn checked_capacity(&self, id: SectionId, design: &Design<'a>) -> Result<i32, FitError> {
        let (fitted, section) = (&self.sections[id], id.index());
        let exists = |internal: InternalId| {
            internal.index() < design.damage.internal_capacity.len()
                || self.sections.0.iter().any(|section| section.mechanism == Some(internal))
        };
        for listed in fitted.dependencies.iter().skip(fitted.mechanism.is_some().into()) {
            if !InternalId::new(listed.internal).is_some_and(exists) {
                return Err(FitError::NoSuchInternal { section, internal: listed.internal });
            }
        }
        let mut weights = fitted.internals().map(|(weight, _)| weight);
        if weights.clone().any(i16::is_negative) {
            return Err(FitError::NegativeWeight { section });
        }
        weights.try_fold(0, i16::checked_add).ok_or(FitError::WeightsTooLarge { section })?;
        // At most 65536 terms of 16 bits, so the sum fits.
        let capacities = fitted.internals().map(|(_, internal)| self.capacities[internal]);
        match capacities.chain([fitted.armour]).map(i32::from).sum() {
            0 => Err(FitError::SectionWithoutCapacity { section }),
            total => Ok(total),
        }
    }

    fn check_vital_internals(&self) -> Result<(), FitError> {
        let mut vital =
            [InternalId::ENGINE, InternalId::PILOT].into_iter().chain(self.leg_actuators());
        match vital.find(|&internal| self.capacities[internal] == 0) {
            Some(internal) => Err(FitError::InternalWithoutCapacity { internal: internal.index() }),
            None => Ok(()),
        }
    }

    /// The actuators that it walks on.
    pub(crate) fn leg_actuators(&self) -> impl Iterator<Item = InternalId> + use<> {
        let count = match self.profile.legs {
            0 => 0,
            ..0 | 1 | 2 => 2,
            3.. => 4,
        };
        InternalId::LEG_ACTUATORS.into_iter().chain(InternalId::REAR_LEG_ACTUATORS).take(count)
    }
}
