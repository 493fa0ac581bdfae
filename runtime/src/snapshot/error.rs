//! Why a snapshot is refused.

use super::format::VERSION;
use super::report::printable;
use crate::{Fixed, ValueType};
use core::fmt;

/// Why a snapshot was not taken or not restored. The run is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The buffer has fewer bytes than this.
    BufferTooSmall(usize),
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// It has this format version, which this crate does not read.
    UnknownVersion(u32),
    /// It was cut short, or has bytes after its end.
    WrongLength {
        /// What its header says, or the size of a header.
        expected: usize,
        /// What there is.
        found: usize,
    },
    /// It was changed after it was written.
    WrongChecksum,
    /// It is of a program that has nothing in common with this one or, for
    /// [`restore_exact`](crate::Engine::restore_exact), of any other image.
    OtherProgram,
    /// It is of another level, or whatever else the game's data is, or other bytes were supplied to the program.
    OtherGameData,
    /// It was taken with another value of an option or a param, whose first word is this one of the globals.
    OtherSetting(u16),
    /// No run could be in its state, for this reason.
    Impossible(&'static str),
    /// `start`, the last frame or an export since then has failed, so the state is not one to play on from.
    AfterFailure,
    /// It has version 1 and so names nothing, is of another image, and its state has another shape.
    OtherShape,
    /// The edited program has no place for something in it.
    CannotCarry(Obstacle),
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BufferTooSmall(needed) => {
                write!(out, "the snapshot needs a buffer of {needed} bytes")
            }
            Self::AfterFailure => out.write_str("the run has failed, so it has no snapshot"),
            Self::NotASnapshot => out.write_str("not a Camwheel snapshot"),
            Self::UnknownVersion(version) => write!(
                out,
                "the snapshot has format version {version}; this Camwheel reads up to version {VERSION}"
            ),
            Self::WrongLength { expected, found } if found < expected => {
                write!(out, "the snapshot is truncated: it has {found} bytes and needs {expected}")
            }
            Self::WrongLength { expected, found } => {
                write!(out, "the snapshot has {found} bytes, but ends after {expected}")
            }
            Self::WrongChecksum => {
                out.write_str("the snapshot is corrupt: its checksum does not match")
            }
            Self::OtherProgram => out.write_str("the snapshot is of another program"),
            Self::OtherGameData => out.write_str("the snapshot is of another level or game, or of other supplied data"),
            Self::OtherSetting(word) => write!(
                out,
                "the snapshot was taken with another option or param (global word {word})"
            ),
            Self::Impossible(reason) => write!(out, "the snapshot's state is impossible: {reason}"),
            Self::OtherShape => out.write_str(
                "the snapshot is of another program, and being of version 1 it fits only a state of the same shape; \
                 resume it with its own image and save it again",
            ),
            Self::CannotCarry(obstacle) => {
                write!(out, "the snapshot cannot be carried into this program: {obstacle}")
            }
        }
    }
}

impl core::error::Error for SnapshotError {}

/// What keeps a snapshot out of an edited program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A variable holds a value that its new type cannot.
    DoesNotFit {
        /// The field or global.
        variable: Name,
        /// The value, as a word.
        word: i32,
        /// Its type then.
        was: ValueType,
        /// Its type now.
        is: ValueType,
    },
    /// A variable holds a member that its enum no longer has.
    NoSuchMember {
        /// The field or global.
        variable: Name,
        /// The member.
        member: Name,
    },
    /// A pool has too few slots.
    PoolTooSmall {
        /// Empty for the default pool.
        pool: Name,
        /// The entities that belong in it.
        alive: u16,
        /// Its slots.
        capacity: u16,
    },
    /// More entities of a controller are alive than its `max` allows.
    OverMax {
        /// The controller.
        controller: Name,
        /// Its entities.
        alive: u16,
        /// Its `max`.
        most: u16,
    },
    /// The run has ended with this outcome, which the program no longer has.
    NoSuchOutcome(Name),
    /// Entities would get other refs, and the game [cannot follow](crate::Game::can_follow_moves).
    GameCannotFollow,
    /// Matching its names would take far longer than for any real program.
    TooIntricate,
}

impl From<Obstacle> for SnapshotError {
    fn from(obstacle: Obstacle) -> Self {
        Self::CannotCarry(obstacle)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DoesNotFit { variable, word, was, is } => {
                write!(out, "`{variable}` holds ")?;
                match was {
                    ValueType::Ref => out.write_str("a ref"),
                    ValueType::Fixed => write!(out, "{}", Fixed::from_bits(word)),
                    ValueType::U32 => write!(out, "{}", word.cast_unsigned()),
                    _ => write!(out, "{word}"),
                }?;
                write!(out, ", which does not fit its new type, `{}`", is.name())
            }
            Self::NoSuchMember { variable, member } => {
                write!(out, "`{variable}` holds `{member}`, which its enum no longer has")
            }
            Self::PoolTooSmall { pool, alive, capacity } if pool.as_str().is_empty() => {
                write!(out, "{alive} entities are alive, and the pool has {capacity} slots")
            }
            Self::PoolTooSmall { pool, alive, capacity } => {
                write!(out, "{alive} entities belong in pool `{pool}`, which has {capacity} slots")
            }
            Self::OverMax { controller, alive, most } => {
                write!(out, "{alive} of `{controller}` are alive, and its `max` is {most}")
            }
            Self::NoSuchOutcome(outcome) => {
                write!(out, "its run ended with `{outcome}`, which is no longer an outcome")
            }
            Self::GameCannotFollow => out.write_str(
                "entities would get other refs, and the game's own state may hold the old ones; \
                 keep the pools' sizes, or have the game follow the moves",
            ),
            Self::TooIntricate => out.write_str("matching its names takes too long"),
        }
    }
}

/// A name in an error, which borrows nothing and so cuts a long one short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name([u8; Name::MOST_BYTES]);

impl Name {
    const MOST_BYTES: usize = 40;

    pub(crate) fn new(text: &[u8]) -> Self {
        Self(core::array::from_fn(|index| text.get(index).copied().unwrap_or(0)))
    }

    /// Up to its first 40 bytes.
    pub fn as_str(&self) -> &str {
        printable(&self.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}
