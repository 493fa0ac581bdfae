//! The cartridge's record of a door or lift (recovered).

use crate::ssa::map::SectorId;
use crate::ssa::map::layout::{signed, word};

const SECTOR: usize = 0;
const LOWER: usize = 8;
const UPPER: usize = 10;
const SPEED: usize = 12;
const FLAGS: usize = 14;

bitflags::bitflags! {
    /// What a mover is and does. Other bits are kept, and mean nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MoverFlags: u16 {
        /// It is open or on its way there; a lift is up or rising.
        const OPENING = 1;
        /// Using it does nothing. Scripts can still move it.
        const LOCKED = 4;
        /// It will make a sound when it stops.
        const MOVING = 8;
        /// It moves its sector's floor. A door moves the ceiling.
        const LIFT = 0x100;
    }
}

/// A door or lift, as stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    /// The sector that it moves.
    pub sector: SectorId,
    /// A lift's lowest floor.
    pub lower: i16,
    /// A lift's highest floor.
    pub upper: i16,
    /// Whole units a tick.
    pub speed: u16,
    /// Its flags before the level starts.
    pub flags: MoverFlags,
}

impl Mover {
    /// Bytes in a record.
    pub const SIZE: usize = 20;

    /// The known fields of a record.
    pub fn from_bytes(record: &[u8; Self::SIZE]) -> Self {
        Self {
            sector: SectorId(word(record, SECTOR)),
            lower: signed(record, LOWER),
            upper: signed(record, UPPER),
            speed: word(record, SPEED),
            flags: MoverFlags::from_bits_retain(word(record, FLAGS)),
        }
    }

    /// A record whose unknown bytes are zero.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let mut record = [0; Self::SIZE];
        for (at, value) in [
            (SECTOR, self.sector.0),
            (LOWER, self.lower.cast_unsigned()),
            (UPPER, self.upper.cast_unsigned()),
            (SPEED, self.speed),
            (FLAGS, self.flags.bits()),
        ] {
            if let Some(field) = record.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
                *field = value.to_le_bytes();
            }
        }
        record
    }
}
