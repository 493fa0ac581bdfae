//! A fault, with where it happened.

use crate::{Entity, World};
use camwheel_vm::{CodeIndex, Fault, MessageId, Ref, Slot, Trap};
use core::fmt;

/// Why a frame did not finish, or broke an invariant. The state keeps what happened before, and can still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub fault: Fault,
    /// The instruction, if bytecode was running.
    pub at: Option<CodeIndex>,
    /// The entity that was `self`, or that broke the invariant, or none.
    pub entity: Ref,
    /// Its slot.
    pub slot: Option<Slot>,
    /// Its kind.
    pub kind: u16,
    /// Its state.
    pub state: u8,
    /// The name of the invariant being checked, if one was.
    pub invariant: Option<MessageId>,
}

impl Failure {
    /// The same failure, blamed on an entity.
    #[must_use]
    pub fn of(self, entity: Entity<'_>) -> Self {
        Self {
            entity: entity.id(),
            slot: Some(entity.slot()),
            kind: entity.kind(),
            state: entity.state(),
            ..self
        }
    }

    /// The same failure, blamed on the entity that was `self` when the bytecode stopped, unless it already is.
    #[cold]
    pub(crate) fn of_self(self, world: &World<'_>) -> Self {
        match world.pool().entity(world.this()) {
            Ok(this) if this.id() != self.entity => self.of(this),
            _ => self,
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, at: None, entity: Ref::NONE, slot: None, kind: 0, state: 0, invariant: None }
    }
}

impl From<Trap> for Failure {
    fn from(trap: Trap) -> Self {
        Self { at: Some(trap.at), ..trap.fault.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.fault)?;
        if let Some(slot) = self.slot {
            write!(out, " in slot {} (kind {:#04X}, state {})", slot.0, self.kind, self.state)?;
        }
        self.at.map_or(Ok(()), |at| write!(out, " at instruction {}", at.0))
    }
}

impl core::error::Error for Failure {}
