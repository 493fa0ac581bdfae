//! A chassis's DAT file, and `MECHS.NAM`.

use super::{
    FileError, Reason,
    layout::profile as layout,
    reader::{Reader, Result, until_nul},
};
use crate::earthsiege::{PartId, ShieldVolume};

/// What combat uses of a chassis's DAT file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile<'a> {
    /// Up to 12 bytes.
    pub name: &'a [u8],
    /// The part that the pilot looks out of.
    pub camera_part: PartId,
    /// The shield's sphere.
    pub shield: ShieldVolume,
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
    /// The height of the line of sight, on a weapon's part.
    pub eye: i16,
    /// Its shape's sequences for standing, for turning the torso and for raising it. Negative for none.
    pub rest_sequences: [i16; 3],
}

impl<'a> Profile<'a> {
    /// The size of the file.
    pub const SIZE: usize = 192;

    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| {
            reader.take(Self::SIZE).map_err(|error| error.within("profile", None))
        })?;
        let word = |offset: usize| Reader::new(bytes).skip(offset)?.word();
        Ok(Self {
            camera_part: PartId(word(layout::CAMERA_PART)?),
            shield: ShieldVolume {
                height: word(layout::SHIELD_HEIGHT)?,
                radius: word(layout::SHIELD_RADIUS)?,
            },
            torso_yaw_limit: word(layout::TORSO_YAW_LIMIT)?,
            legs: word(layout::LEGS)?,
            remove_when_dead: word(layout::REMOVE_WHEN_DEAD)? != 0,
            salvage_value: word(layout::SALVAGE_VALUE)?,
            weapons_can_detach: word(layout::WEAPONS_CAN_DETACH)? != 0,
            name: until_nul(Reader::new(bytes).skip(layout::NAME)?.take(layout::NAME_BYTES)?),
            shield_capacity: word(layout::SHIELD_CAPACITY)?,
            eye: word(layout::EYE)?,
            rest_sequences: [
                word(layout::STANDING_SEQUENCE)?,
                word(layout::TORSO_SEQUENCE)?,
                word(layout::ELEVATION_SEQUENCE)?,
            ],
        })
    }
}

/// `MECHS.NAM`: the name of each chassis's files, by chassis number.
#[derive(Clone, Copy, Debug)]
pub struct ChassisNames<'a>(&'a [u8]);

impl<'a> ChassisNames<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let tail = bytes.rsplit(|&byte| byte == 0).next().unwrap_or(bytes);
        let names = Self(bytes);
        if tail.trim_ascii_start().is_empty() && names.iter().next().is_some() {
            Ok(names)
        } else {
            Err(FileError::new(Reason::Short, bytes.len())
                .within("name", Some(names.iter().count())))
        }
    }

    /// The names, without the line endings between them.
    pub fn iter(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let names =
            self.0.split_inclusive(|&byte| byte == 0).filter_map(|name| name.strip_suffix(&[0]));
        names.map(<[u8]>::trim_ascii_start)
    }
}
