//! The guards, which stand where the original would touch stray memory, and what a decoder refuses.

use core::{error::Error, fmt};

use super::{Address, Group, Machine, Record, ScriptId, SpawnEntry, Tag};

/// Why a call from the game was refused. The machine is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The id is 0 or past the level's scripts.
    NoSuchScript {
        /// The id asked for.
        id: ScriptId,
        /// How many scripts the level has.
        count: u16,
    },
    /// Every thread is running.
    NoFreeThread(ScriptId),
    /// The sector has no visited flag.
    NoSuchSector(u16),
    /// A defeated entity's tag is neither a trigger nor a group.
    NoSuchGroup(Tag),
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchScript { id, count: 0 } => {
                write!(formatter, "there is no script {id}: the level has no scripts")
            }
            Self::NoSuchScript { id, count } => {
                write!(formatter, "there is no script {id}: the level's scripts are 1 to {count}")
            }
            Self::NoFreeThread(id) => write!(
                formatter,
                "script {id} cannot start: all {} threads are running",
                Machine::THREADS
            ),
            Self::NoSuchSector(sector) => write!(
                formatter,
                "sector {sector} is past the {} that scripts can track",
                Machine::SECTORS
            ),
            Self::NoSuchGroup(Tag(tag)) => {
                write!(formatter, "tag {tag} is past the last group, {}", Group::LAST)
            }
        }
    }
}

impl Error for Rejection {}

/// A frame that was cut short. Its effects so far stay, the thread is still on its record, and later threads have not
/// run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Index into [`Machine::threads`].
    pub thread: usize,
    /// The record that it was executing.
    pub record: Address,
    /// What was wrong.
    pub kind: FaultKind,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "script thread {} at {}: {}", self.thread, self.record, self.kind)
    }
}

impl Error for Fault {}

/// What a record cannot do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The record is not wholly inside the image.
    RecordOutsideImage,
    /// The record's address is not a multiple of 4.
    MisalignedRecord,
    /// The spawn list entry at this address is not wholly inside the image.
    EntryOutsideImage(Address),
    /// The spawn list entry at this address is odd.
    MisalignedEntry(Address),
    /// An entry's type index is past the table.
    NoSuchSpawnType(u16),
    /// A wait's argument is not 1 to 256.
    NoSuchGroup(u32),
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RecordOutsideImage => write!(formatter, "the record is outside the image"),
            Self::MisalignedRecord => {
                write!(formatter, "the record's address is not a multiple of {}", Record::ALIGNMENT)
            }
            Self::EntryOutsideImage(address) => {
                write!(formatter, "the spawn list entry at {address} is outside the image")
            }
            Self::MisalignedEntry(address) => write!(
                formatter,
                "the spawn list's address, {address}, is not a multiple of {}",
                SpawnEntry::ALIGNMENT
            ),
            Self::NoSuchSpawnType(index) => {
                write!(formatter, "spawn type {index} is past the end of the table")
            }
            Self::NoSuchGroup(number) => write!(
                formatter,
                "the record waits for group {number}, but groups are 1 to {}",
                Group::LAST
            ),
        }
    }
}

impl Error for FaultKind {}

/// Why words are not an encoded [`Machine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// The words ran out.
    Truncated,
    /// A zero word is spelled out, or an unused bit is set.
    NotCanonical,
    /// More threads are running than there are.
    TooManyThreads,
    /// A thread's mode is not one that it can be in.
    ImpossibleMode,
    /// The exit toggle is set, though the exit was never requested.
    ToggleWithoutExit,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Truncated => "the level-script state is truncated",
            Self::NotCanonical => "the level-script state is not in its canonical form",
            Self::TooManyThreads => "the level-script state has too many running threads",
            Self::ImpossibleMode => "the level-script state has a thread in an impossible mode",
            Self::ToggleWithoutExit => "the level-script state has an exit toggle but no exit",
        })
    }
}

impl Error for DecodeError {}
