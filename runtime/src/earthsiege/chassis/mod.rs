//! A kind of HERC with its weapons fitted: all that does not change in combat.

mod error;
mod fitting;

pub use error::FitError;
pub use fitting::Design;

use super::{
    ByInternal, BySection, CellId, EquipmentSlot, InternalId, PartId, Pose, SectionId, Sections,
    Volume, WeaponId,
    files::{Collision, Dependency, List, Mount, Mounts, Profile, SectionFlags},
};

/// A fitted section. One that the chassis lacks is the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Section<'a> {
    /// The capacity of its armour.
    pub armour: i16,
    /// The cell that shows its damage.
    pub cell: Option<CellId>,
    /// The section that it hangs from.
    pub parent: Option<SectionId>,
    /// How it comes off.
    pub flags: SectionFlags,
    /// The capacity of its armour and of each internal that it lists.
    pub total_capacity: i32,
    dependencies: List<'a, Dependency>,
    /// A weapon's own internal, which takes the place of the first listed.
    mechanism: Option<InternalId>,
}

impl<'a> Section<'a> {
    /// The weight and the id of each internal behind its armour.
    pub fn internals(&self) -> impl Iterator<Item = (i16, InternalId)> + Clone + use<'a> {
        let mut mechanism = self.mechanism;
        self.dependencies.iter().filter_map(move |Dependency { weight, internal }| {
            Some((weight, mechanism.take().or(InternalId::new(internal))?))
        })
    }
}

/// A weapon on its mount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FittedWeapon {
    /// Its slot.
    pub slot: EquipmentSlot,
    /// Which weapon.
    pub weapon: WeaponId,
    /// Where it is.
    pub mount: Mount,
}

/// A point on a part.
pub(super) type Anchor = (PartId, [i16; 3]);

/// A chassis and its weapons, checked to be one that the original can run. It borrows the files.
#[derive(Clone, Debug)]
pub struct Chassis<'a> {
    profile: Profile<'a>,
    capacities: ByInternal<i16>,
    sections: BySection<Section<'a>>,
    section_count: usize,
    collision: Collision<'a>,
    mounts: Mounts<'a>,
    /// How far each weapon stands off its mount, by its section.
    side_offsets: BySection<[i16; 3]>,
    /// By the weapon's section.
    equipment: BySection<Option<WeaponId>>,
    /// Most sections have one list, so with these kept a ray seldom works out any bounds.
    first_volumes: BySection<Option<Volume<'a>>>,
    /// Only for sections with several lists.
    last_centres: BySection<Option<Anchor>>,
}

impl<'a> Chassis<'a> {
    /// Its DAT file.
    pub fn profile(&self) -> &Profile<'a> {
        &self.profile
    }

    /// The capacity of an internal. Zero for one that it lacks.
    pub fn capacity(&self, internal: InternalId) -> i16 {
        self.capacities[internal]
    }

    /// A section.
    pub fn section(&self, section: SectionId) -> &Section<'a> {
        &self.sections[section]
    }

    /// The sections in its DMG file, present or not.
    pub fn sections(&self) -> impl Iterator<Item = SectionId> + use<> {
        SectionId::all().take(self.section_count)
    }

    /// The sections that a fresh actor has: those with internals.
    pub fn present_when_fresh(&self) -> Sections {
        self.sections().filter(|&id| !self.sections[id].dependencies.is_empty()).collect()
    }

    /// The weapon in a slot.
    pub fn weapon_in(&self, slot: EquipmentSlot) -> Option<WeaponId> {
        self.equipment[slot.section()]
    }

    /// Its weapons, in mount order.
    pub fn weapons(&self) -> impl Iterator<Item = FittedWeapon> {
        self.mounts.mounts.iter().filter_map(|mount| {
            let slot = EquipmentSlot::new(mount.slot)?;
            Some(FittedWeapon { slot, weapon: self.weapon_in(slot)?, mount })
        })
    }

    /// Where a weapon sits on its mount's part.
    pub fn seat(&self, fitted: &FittedWeapon) -> [i16; 3] {
        fitted.mount.seat(self.side_offsets[fitted.slot.section()])
    }

    /// Its collision lists in order, with the weapons' spheres in place.
    pub fn volumes(&self) -> impl Iterator<Item = Volume<'a>> {
        let mut seen = Sections::default();
        self.collision.lists().filter_map(move |(part, list)| {
            let section = SectionId::new(list.section)?;
            if seen.insert(section) {
                self.first_volumes[section]
            } else {
                Some(Volume::new(part, section, list.spheres, [0; 3]))
            }
        })
    }

    /// Refuses geometry that the original cannot run: a present section with no collision list, or a part that the
    /// pose lacks. Where positions do not matter this can be left out, and what is missing counts as the actor itself.
    pub fn check_pose(&self, pose: &Pose<'_>) -> Result<(), FitError> {
        if let Some(section) =
            self.present_when_fresh().iter().find(|&id| self.first_volumes[id].is_none())
        {
            return Err(FitError::NoCollisionList { section: section.index() });
        }
        let mut parts =
            self.collision.groups.iter().map(|group| group.part).chain([self.profile.camera_part]);
        match parts.find(|&part| part.0 >= 0 && pose.part_frame(part).is_none()) {
            Some(PartId(part)) => Err(FitError::PartNotPosed { part }),
            None => Ok(()),
        }
    }

    /// Refuses a model with too few cells.
    pub fn check_cells(&self, count: usize) -> Result<(), FitError> {
        let is_beyond =
            |&id: &SectionId| self.sections[id].cell.is_some_and(|cell| cell.index() >= count);
        self.sections()
            .find(is_beyond)
            .map_or(Ok(()), |id| Err(FitError::NoSuchCell { section: id.index() }))
    }

    /// Where a section's effects appear: the centre of its first list.
    pub(super) fn detachment_anchor(&self, section: SectionId) -> Anchor {
        self.first_volumes[section]
            .map_or((PartId::ACTOR, [0; 3]), |volume| (volume.part, volume.bounds().centre))
    }

    /// Where a blast finds a section: the centre of its last list, with part 0 taken for the actor.
    pub(super) fn blast_anchor(&self, section: SectionId) -> Anchor {
        let (part, centre) =
            self.last_centres[section].unwrap_or_else(|| self.detachment_anchor(section));
        (if part.0 > 0 { part } else { PartId::ACTOR }, centre)
    }
}
