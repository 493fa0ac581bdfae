//! What a checked run finds, and what makes two findings the same.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Incident;

/// What sort of thing has been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// The run could not go on.
    Fault,
    /// An invariant of the program, the pool or the game is broken.
    Invariant,
    /// A slot was reached through a ref to an entity that has been released.
    Stale,
    /// Something that an original is known to do.
    Quirk,
    /// Entities pile up, and nothing will release them.
    Leak,
    /// Something waits for what can no longer happen.
    Stuck,
    /// Arithmetic or a store has wrapped, and the source does not say that it may.
    Overflow,
}

impl Class {
    /// The classes that only look wrong.
    pub const SUSPICIONS: [Self; 3] = [Self::Leak, Self::Stuck, Self::Overflow];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Invariant => "invariant",
            Self::Stale => "stale",
            Self::Quirk => "quirk",
            Self::Leak => "leak",
            Self::Stuck => "stuck",
            Self::Overflow => "overflow",
        }
    }

    /// Whether it is judged from a run's last state, and not seen as it happens.
    pub fn shows_at_the_end(self) -> bool {
        matches!(self, Self::Leak | Self::Stuck)
    }

    /// Whether it is surely wrong, and so always fails a checked run.
    pub fn is_error(self) -> bool {
        self != Self::Quirk && !self.is_suspicion()
    }

    /// Whether it only looks wrong, and so fails nothing unless that is asked for.
    pub fn is_suspicion(self) -> bool {
        Self::SUSPICIONS.contains(&self)
    }
}

/// What makes two findings the same one, whichever frame, slot and values they have.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    /// Its sort.
    pub class: Class,
    /// Its message, without numbers.
    pub what: String,
    /// Its file and line, or its instruction, and for a fault in a script the address too; empty if it needs no place.
    pub place: String,
}

impl Signature {
    /// Whether they are one finding in two versions of a program. An edit moves lines, so the places may differ.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.class == other.class && self.what == other.what
    }
}

/// The first time that something was found in a run.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// Which thing it is.
    #[serde(skip)]
    pub signature: Signature,
    /// What happened, and where.
    #[serde(flatten)]
    pub incident: Incident,
    /// For a stale access, the release that made it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<Incident>,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.incident)?;
        self.release.iter().try_for_each(|release| write!(out, "\n{release}"))
    }
}
