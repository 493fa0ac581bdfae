//! The three files that lay out a chassis's body: DMG, COL and GL.

use super::{
    List,
    reader::{Reader, Record, Result},
};
use crate::earthsiege::{PartId, Sphere, math::Angle};

bitflags::bitflags! {
    /// How a section comes off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SectionFlags: u8 {
        /// It comes off when it is gutted.
        const DETACHABLE = 1;
        /// It leaves smoke, if it has a cell.
        const SMOKES = 2;
        /// Its explosion is large, and the last of its cascade.
        const LARGE_EXPLOSION = 4;
    }
}

/// An internal that lies behind a section's armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// Its chance of being chosen, relative to the others.
    pub weight: i16,
    /// Its number.
    pub internal: i16,
}

impl Record<'_> for Dependency {
    const NAME: &'static str = "internal";
    const PLAIN_SIZE: Option<usize> = Some(4);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.words().map(|[weight, internal]| Self { weight, internal })
    }
}

/// A section as it is stored.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SectionRecord<'a> {
    /// The capacity of its armour.
    pub armour: i16,
    /// Negative for none.
    pub cell: i8,
    /// The section that it hangs from. Negative for none.
    pub parent: i8,
    /// How it comes off.
    pub flags: SectionFlags,
    /// What lies behind its armour.
    pub internals: List<'a, Dependency>,
}

impl<'a> Record<'a> for SectionRecord<'a> {
    const NAME: &'static str = "section";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (armour, [_, cell, parent, flags]) = (reader.word()?, reader.bytes()?);
        let flags = SectionFlags::from_bits_retain(flags);
        Ok(Self {
            armour,
            cell: cell as i8,
            parent: parent as i8,
            flags,
            internals: reader.list()?,
        })
    }
}

/// A DMG file.
#[derive(Clone, Copy, Debug)]
pub struct Damage<'a> {
    /// The capacity of each internal.
    pub internal_capacity: List<'a, i16>,
    /// The sections, with placeholders for the weapons.
    pub sections: List<'a, SectionRecord<'a>>,
}

impl<'a> Damage<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| {
            let internal_capacity =
                reader.list().map_err(|error| error.within("internal capacity", error.index))?;
            Ok(Self { internal_capacity, sections: reader.list()? })
        })
    }
}

impl Record<'_> for Sphere {
    const NAME: &'static str = "sphere";
    const PLAIN_SIZE: Option<usize> = Some(8);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.words().map(|[x, y, z, radius]| Self { centre: [x, y, z], radius })
    }
}

/// Spheres that take hits for a section.
#[derive(Clone, Copy, Debug)]
pub struct SphereList<'a> {
    /// The section's number.
    pub section: i16,
    /// In the order in which they are tried.
    pub spheres: List<'a, Sphere>,
}

impl<'a> Record<'a> for SphereList<'a> {
    const NAME: &'static str = "sphere list";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(Self { section: reader.word()?, spheres: reader.list()? })
    }
}

/// The lists that follow one part.
#[derive(Clone, Copy, Debug)]
pub struct CollisionGroup<'a> {
    /// The part.
    pub part: PartId,
    /// In the order in which they are tried.
    pub lists: List<'a, SphereList<'a>>,
}

impl<'a> Record<'a> for CollisionGroup<'a> {
    const NAME: &'static str = "collision group";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(Self { part: PartId(reader.word()?), lists: reader.list()? })
    }
}

/// A COL file. The default has no geometry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Collision<'a> {
    /// In the order in which they are tried.
    pub groups: List<'a, CollisionGroup<'a>>,
}

impl<'a> Collision<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| Ok(Self { groups: reader.list()? }))
    }

    /// Every list in order, with its group's part.
    pub fn lists(&self) -> impl Iterator<Item = (PartId, SphereList<'a>)> + use<'a> {
        self.groups.iter().flat_map(|group| group.lists.iter().map(move |list| (group.part, list)))
    }
}

/// Where a weapon can be fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mount {
    /// The part that carries it.
    pub part: PartId,
    /// The weapon sits above (0), below (1), to the left (2), to the right (3) or inside (any other).
    pub orientation: u8,
    /// On the part.
    pub position: [i16; 3],
    /// Its place in the list of equipment.
    pub slot: i8,
    /// Whether its weapon tilts to meet the line of sight.
    pub aims_pitch: bool,
    /// Whether its weapon turns to meet the line of sight.
    pub aims_yaw: bool,
    /// How steeply its weapon flies when it is knocked off.
    pub ejection_pitch: Angle,
}

impl Mount {
    /// Whether its weapon is outside the body.
    pub fn is_external(&self) -> bool {
        self.orientation < 4
    }

    /// Where a weapon with this side offset sits.
    pub fn seat(&self, [across, _, up]: [i16; 3]) -> [i16; 3] {
        let [x, y, z] = self.position;
        match self.orientation {
            0 => [x, y, z.wrapping_add(up)],
            1 => [x, y, z.wrapping_sub(up)],
            2 => [x.wrapping_sub(across), y, z],
            3 => [x.wrapping_add(across), y, z],
            _ => self.position,
        }
    }
}

impl Record<'_> for Mount {
    const NAME: &'static str = "mount";
    const PLAIN_SIZE: Option<usize> = Some(26);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [part, pitch, yaw] = reader.words()?;
        let orientation = reader.byte()?;
        let position = reader.skip(9)?.words()?;
        let [_, slot] = reader.bytes()?;
        Ok(Self {
            part: PartId(part),
            orientation,
            position,
            slot: slot as i8,
            aims_pitch: pitch < 0,
            aims_yaw: yaw < 0,
            ejection_pitch: Angle(reader.word()?.cast_unsigned()),
        })
    }
}

/// A GL file. The default has no mounts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mounts<'a> {
    /// In the order in which they are fitted.
    pub mounts: List<'a, Mount>,
}

impl<'a> Mounts<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| Ok(Self { mounts: reader.list()? }))
    }
}
