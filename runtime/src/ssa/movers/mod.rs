//! Doors, lifts and switches (recovered).
//!
//! The records stay borrowed, so each call takes the same ones that were loaded. Sounds go to a closure, by number.

mod record;
mod switches;

use core::{error::Error, fmt};

use camwheel_vm::level_script::{MoverCommand, MoverId};

pub use record::{Mover, MoverFlags};
pub use switches::{SwitchEffect, Switches};

use super::map::{Heights, SectorId, decode_list};

/// The original's closing list has room for this many sectors.
const MAX_CLOSING: usize = 8;

/// The state of a level's doors and lifts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movers {
    flags: heapless::Vec<MoverFlags, { Self::MAX }>,
    closing: heapless::Vec<SectorId, MAX_CLOSING>,
}

impl Movers {
    /// The most in a level. The released levels have at most 25.
    pub const MAX: usize = 64;
    /// How far above its floor a door opens.
    pub const DOOR_HEIGHT: i16 = 224;
    /// The sound of one starting.
    pub const START_SOUND: u16 = 0x67;
    /// The sound of one stopping.
    pub const STOP_SOUND: u16 = 0x68;

    /// With none.
    pub const fn new() -> Self {
        Self { flags: heapless::Vec::new(), closing: heapless::Vec::new() }
    }

    /// Starts a level: lifts go to one end, and a door is open unless its ceiling is on its floor.
    ///
    /// An error changes nothing.
    pub fn load(
        &mut self,
        records: &[[u8; Mover::SIZE]],
        heights: &mut Heights,
    ) -> Result<(), MoverError> {
        if records.len() > Self::MAX {
            return Err(MoverError::TooManyMovers(records.len()));
        }
        let movers = records.iter().map(Mover::from_bytes);
        if let Some((mover, id)) =
            movers.clone().zip(0..).find(|(mover, _)| !heights.contains(mover.sector))
        {
            return Err(MoverError::NoSuchSector(MoverId(id), mover.sector));
        }
        *self = Self::new();
        for Mover { sector, lower, upper, mut flags, .. } in movers {
            if flags.contains(MoverFlags::LIFT) {
                heights.set_floor(
                    sector,
                    if flags.contains(MoverFlags::OPENING) { upper } else { lower },
                );
            } else {
                flags.set(MoverFlags::OPENING, heights.ceiling(sector) != heights.floor(sector));
            }
            _ = self.flags.push(flags);
        }
        Ok(())
    }

    /// Each one's present flags.
    pub fn flags(&self) -> &[MoverFlags] {
        &self.flags
    }

    /// The sectors of closing doors, which can crush. A door that reopens stays listed, as in the original.
    pub fn closing(&self) -> &[SectorId] {
        &self.closing
    }

    /// Carries out a script's command, whether or not the mover is locked.
    pub fn command(
        &mut self,
        records: &[[u8; Mover::SIZE]],
        command: MoverCommand,
        id: MoverId,
        mut sound: impl FnMut(u16),
    ) -> Result<(), MoverError> {
        let index = usize::try_from(id.0).unwrap_or(usize::MAX);
        let (flags, record) =
            self.flags.get_mut(index).zip(records.get(index)).ok_or(MoverError::NoSuchMover(id))?;
        match command {
            MoverCommand::Lock => flags.insert(MoverFlags::LOCKED),
            MoverCommand::Unlock => flags.remove(MoverFlags::LOCKED),
            MoverCommand::Open => {
                flags.insert(MoverFlags::OPENING | MoverFlags::MOVING);
                sound(Self::START_SOUND);
            }
            MoverCommand::Close => {
                flags.remove(MoverFlags::OPENING);
                flags.insert(MoverFlags::MOVING);
                sound(Self::START_SOUND);
                if !flags.contains(MoverFlags::LIFT) {
                    // The original drops the entry too when the list is full.
                    _ = self.closing.push(Mover::from_bytes(record).sector);
                }
            }
        }
        Ok(())
    }

    /// A player uses a line between these sectors: the first unlocked mover in either opens.
    pub fn use_line(
        &mut self,
        records: &[[u8; Mover::SIZE]],
        front: Option<SectorId>,
        back: Option<SectorId>,
        mut sound: impl FnMut(u16),
    ) {
        let usable = self.flags.iter_mut().zip(records).find(|(flags, record)| {
            !flags.contains(MoverFlags::LOCKED)
                && [front, back].contains(&Some(Mover::from_bytes(record).sector))
        });
        if let Some((flags, _)) = usable.filter(|(flags, _)| !flags.contains(MoverFlags::OPENING)) {
            flags.insert(MoverFlags::OPENING | MoverFlags::MOVING);
            sound(Self::START_SOUND);
        }
    }

    /// Runs one frame of `ticks` for every mover, moving or not.
    pub fn step(
        &mut self,
        records: &[[u8; Mover::SIZE]],
        heights: &mut Heights,
        ticks: u8,
        mut sound: impl FnMut(u16),
    ) {
        for (flags, mover) in self.flags.iter_mut().zip(records.iter().map(Mover::from_bytes)) {
            let stopped = advance(Mover { flags: *flags, ..mover }, heights, ticks);
            if !(stopped && flags.contains(MoverFlags::MOVING)) {
                continue;
            }
            flags.remove(MoverFlags::MOVING);
            sound(Self::STOP_SOUND);
            if !flags.intersects(MoverFlags::LIFT | MoverFlags::OPENING)
                && let Some(entry) = self.closing.iter().position(|&sector| sector == mover.sector)
            {
                self.closing.swap_remove(entry);
            }
        }
    }

    /// Writes the flags and then the closing list, each after its count.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.flags.len() as i32);
        self.flags.iter().for_each(|flags| write(flags.bits().into()));
        write(self.closing.len() as i32);
        self.closing.iter().for_each(|sector| write(sector.0.into()));
    }

    /// Reads what [`encode`](Self::encode) wrote, or gives `None`.
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        Some(Self {
            flags: decode_list(words, |word| {
                word.try_into().ok().map(MoverFlags::from_bits_retain)
            })?,
            closing: decode_list(words, |word| word.try_into().ok().map(SectorId))?,
        })
    }
}

/// Moves one height, and tells whether it had to be held at its limit. Landing exactly there does not count.
fn advance(mover: Mover, heights: &mut Heights, ticks: u8) -> bool {
    let is_lift = mover.flags.contains(MoverFlags::LIFT);
    let floor = heights.floor(mover.sector);
    let (height, lowest, highest) = if is_lift {
        (floor, mover.lower, mover.upper.into())
    } else {
        (heights.ceiling(mover.sector), floor, i32::from(floor) + i32::from(Movers::DOOR_HEIGHT))
    };
    let travel = mover.speed.wrapping_mul(ticks.into());
    let (moved, limit, stopped) = if mover.flags.contains(MoverFlags::OPENING) {
        let moved = height.wrapping_add_unsigned(travel);
        (moved, highest as i16, i32::from(moved) > highest)
    } else {
        let moved = height.wrapping_sub_unsigned(travel);
        (moved, lowest, moved < lowest)
    };
    let set = if is_lift { Heights::set_floor } else { Heights::set_ceiling };
    set(heights, mover.sector, if stopped { limit } else { moved });
    stopped
}

/// Why movers or switches refused something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoverError {
    /// The level has no such mover.
    NoSuchMover(MoverId),
    /// A mover names a sector that the map lacks.
    NoSuchSector(MoverId, SectorId),
    /// The level has this many, which is more than [`Movers::MAX`].
    TooManyMovers(usize),
    /// The level has this many, which is more than [`Switches::MAX`].
    TooManySwitches(usize),
}

impl fmt::Display for MoverError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchMover(mover) => write!(out, "the level has no mover {mover}"),
            Self::NoSuchSector(mover, SectorId(sector)) => {
                write!(out, "mover {mover} is in sector {sector}, which does not exist")
            }
            Self::TooManyMovers(count) => {
                write!(out, "the map has {count} doors and lifts, and the limit is {}", Movers::MAX)
            }
            Self::TooManySwitches(count) => {
                write!(out, "the map has {count} switches, and the limit is {}", Switches::MAX)
            }
        }
    }
}

impl Error for MoverError {}
