//! A chassis's own files: DMG, COL, GL and DAT.

use camwheel_runtime::earthsiege::{
    Design,
    files::{self, FileError, layout::profile as layout},
};
use serde::{Deserialize, Serialize};

use super::writer::{Result, Writer};

/// An armoured piece of the body, or a weapon.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    /// The capacity of its armour.
    pub armour: i16,
    /// Negative for none.
    pub cell: i8,
    /// Negative for none.
    pub parent: i8,
    /// 1 is detachable, 2 smokes and 4 has a large explosion.
    pub flags: u8,
    /// Each `[weight, internal]`.
    pub internals: Vec<[i16; 2]>,
}

impl Default for Section {
    /// An absent section, as the game writes one.
    fn default() -> Self {
        Self { armour: 1, cell: -1, parent: -1, flags: 0, internals: Vec::new() }
    }
}

impl Section {
    pub(super) fn write(&self, out: &mut Writer) -> Result {
        out.words(&[self.armour]).bytes(&[0, self.cell as u8, self.parent as u8, self.flags]);
        out.rows(&self.internals, "internals in a section")
    }
}

/// Spheres that take hits for a section.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SphereList {
    /// The section's number.
    pub section: i16,
    /// Each `[x, y, z, radius]`.
    #[serde(default)]
    pub spheres: Vec<[i16; 4]>,
}

/// The lists that follow one part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CollisionGroup {
    /// Negative for the actor itself.
    pub part: i16,
    /// In the order in which they are tried.
    pub lists: Vec<SphereList>,
}

/// Where a weapon can be fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    /// The part that carries it.
    pub part: i16,
    /// The weapon sits above (0), below (1), to the left (2), to the right (3) or inside (any other).
    pub orientation: u8,
    /// On the part.
    pub position: [i16; 3],
    /// Its place in the list of equipment.
    pub slot: i8,
    /// Its weapon does not tilt to meet the line of sight.
    #[serde(default)]
    pub fixed_pitch: bool,
    /// Its weapon does not turn to meet the line of sight.
    #[serde(default)]
    pub fixed_yaw: bool,
    /// How steeply its weapon flies when it is knocked off.
    #[serde(default)]
    pub ejection_pitch: u16,
}

/// What combat uses of a DAT file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// Up to 12 bytes.
    pub name: String,
    /// The part that the pilot looks out of. Negative for the actor itself.
    pub camera_part: i16,
    /// Of the shield's centre.
    pub shield_height: i16,
    /// The shield's size.
    pub shield_radius: i16,
    /// The charge of both halves together.
    pub shield_capacity: i16,
    /// How far the torso turns.
    pub torso_yaw_limit: i16,
    /// How many legs.
    pub legs: i16,
    /// Whether it leaves no wreck.
    pub remove_when_dead: bool,
    /// What its hull is worth, in 1024ths.
    pub salvage_value: i16,
    /// Whether its weapons can be knocked off.
    pub weapons_can_detach: bool,
    /// The height of the line of sight, on a weapon's part. It is `shield_height` unless given.
    pub eye: Option<i16>,
    /// Its shape's sequences for standing, turning the torso and raising it. A design's shape has none.
    #[serde(skip)]
    pub rest_sequences: [Option<i16>; 3],
}

/// Writes a DMG file.
pub fn damage(internal_capacity: &[i16], sections: &[Section]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.count(internal_capacity.len(), "internals")?.words(internal_capacity);
        out.count(sections.len(), "sections")?;
        sections.iter().try_for_each(|section| section.write(out))
    })
}

/// Writes a COL file.
pub fn collision(groups: &[CollisionGroup]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.count(groups.len(), "collision groups")?;
        for group in groups {
            out.words(&[group.part]).count(group.lists.len(), "lists in a group")?;
            for list in &group.lists {
                out.words(&[list.section]).rows(&list.spheres, "spheres in a list")?;
            }
        }
        Ok(())
    })
}

/// Writes a GL file.
pub fn mounts(mounts: &[Mount]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.count(mounts.len(), "mounts")?;
        for mount in mounts {
            let [pitch, yaw] =
                [mount.fixed_pitch, mount.fixed_yaw].map(|fixed| i16::from(fixed) - 1);
            out.words(&[mount.part, pitch, yaw]).bytes(&[mount.orientation]).zeros(9);
            out.words(&mount.position).bytes(&[0, mount.slot as u8]);
            out.bytes(&mount.ejection_pitch.to_le_bytes());
        }
        Ok(())
    })
}

/// Writes a DAT file.
pub fn profile(profile: &Profile) -> Result<Vec<u8>> {
    Writer::file(|out| {
        let [standing, torso, elevation] = profile.rest_sequences.map(|one| one.unwrap_or(-1));
        out.at(layout::CAMERA_PART).words(&[profile.camera_part]);
        out.at(layout::STANDING_SEQUENCE).words(&[standing]);
        out.at(layout::SHIELD_HEIGHT).words(&[profile.shield_height]);
        out.at(layout::SHIELD_RADIUS).words(&[profile.shield_radius]);
        out.at(layout::TORSO_SEQUENCE).words(&[torso]);
        out.at(layout::TORSO_YAW_LIMIT).words(&[profile.torso_yaw_limit]);
        out.at(layout::ELEVATION_SEQUENCE).words(&[elevation]);
        out.at(layout::LEGS).words(&[profile.legs]);
        out.at(layout::REMOVE_WHEN_DEAD).words(&[profile.remove_when_dead.into()]);
        out.at(layout::SALVAGE_VALUE).words(&[profile.salvage_value]);
        out.at(layout::WEAPONS_CAN_DETACH).words(&[profile.weapons_can_detach.into()]);
        out.at(layout::NAME).name(&profile.name, layout::NAME_BYTES)?;
        out.at(layout::EYE).words(&[profile.eye.unwrap_or(profile.shield_height)]);
        out.at(layout::SHIELD_CAPACITY).words(&[profile.shield_capacity]);
        Ok(())
    })
}

/// The bytes of the files that a chassis is fitted from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChassisFiles {
    /// Its DMG file.
    pub damage: Vec<u8>,
    /// Its COL file.
    pub collision: Vec<u8>,
    /// Its GL file.
    pub mounts: Vec<u8>,
    /// Its DAT file.
    pub profile: Vec<u8>,
    /// `WEAPONS.DAT`.
    pub weapons: Vec<u8>,
}

impl ChassisFiles {
    /// Reads them all.
    pub fn design(&self) -> std::result::Result<Design<'_>, FileError> {
        Ok(Design {
            damage: files::Damage::parse(&self.damage)?,
            collision: files::Collision::parse(&self.collision)?,
            mounts: files::Mounts::parse(&self.mounts)?,
            profile: files::Profile::parse(&self.profile)?,
            weapons: files::Weapons::parse(&self.weapons)?,
        })
    }
}
