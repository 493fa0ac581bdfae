//! `PLAYER.MEC`.

use super::{
    List,
    layout::roster::TRAILER_BYTES,
    reader::{Reader, Record, Result},
};

const MOST_HERCS: usize = 50;
const MOST_EQUIPMENT: usize = 12;

/// How much of a HERC is left between missions, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Condition {
    /// Sections 0 to 12.
    pub armour: [i16; 13],
    /// Internals 0 to 9.
    pub internal: [i16; 10],
    /// By slot. The tenth has no slot.
    pub equipment: [i16; 10],
}

/// Undamaged.
impl Default for Condition {
    fn default() -> Self {
        Self { armour: [100; _], internal: [100; _], equipment: [100; _] }
    }
}

/// One of the player's HERCs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RosterHerc<'a> {
    /// Its number in [`ChassisNames`](super::ChassisNames).
    pub chassis: i16,
    /// The weapon in each slot.
    pub equipment: List<'a, i16>,
    /// The subtype of rocket in each slot.
    pub ammunition: List<'a, i16>,
    /// Its damage.
    pub condition: Condition,
}

impl<'a> Record<'a> for RosterHerc<'a> {
    const NAME: &'static str = "HERC";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let chassis = reader.skip(4)?.word()?;
        let slots = reader.count()?;
        reader.require(slots <= MOST_EQUIPMENT, "its count of equipment is not from 0 to 12")?;
        let equipment = reader.records(slots)?;
        let ammunition = reader.records(slots)?;
        reader.skip(2)?;
        let condition = Condition {
            armour: reader.words()?,
            internal: reader.words()?,
            equipment: reader.words()?,
        };
        Ok(Self { chassis, equipment, ammunition, condition })
    }
}

/// `PLAYER.MEC`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Roster<'a> {
    /// Which of them the player drives.
    pub selected: usize,
    /// At least one.
    pub hercs: List<'a, RosterHerc<'a>>,
}

impl<'a> Roster<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| {
            let (selected, count) = (reader.count()?, reader.count()?);
            reader.require(count <= MOST_HERCS, "the count of HERCs is not from 0 to 50")?;
            reader.require(selected < count, "the selected HERC is not in the roster")?;
            let hercs = reader.records(count)?;
            reader.skip(TRAILER_BYTES).map_err(|error| error.within("trailer", None))?;
            Ok(Self { selected, hercs })
        })
    }
}
