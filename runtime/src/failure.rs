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

    /// A fault that is blamed on whoever broke the invariant, or else on `this`, unless that is none.
    #[cold]
    #[inline(never)]
    pub(crate) fn new(world: &World<'_>, fault: &Fault, at: Option<CodeIndex>, this: Ref) -> Self {
        let failure = Self { at, ..(*fault).into() };
        let culprit = if let Fault::Invariant(culprit) = *fault { culprit } else { this };
        world.pool().entity(culprit).map_or(failure, |entity| failure.of(entity))
    }

    /// A fault in the update of an entity that began it with this kind and state.
    #[inline(always)]
    pub(crate) fn of_update(
        world: &World<'_>,
        trap: &Trap,
        updated: Ref,
        kind: u16,
        state: u8,
    ) -> Self {
        let mut failure = Self::new(world, &trap.fault, Some(trap.at), world.this());
        // Its slot no longer says what an entity was, once it has released itself.
        if world.this() == updated && !world.pool().is_alive(updated) {
            (failure.kind, failure.state) = (kind, state);
        }
        failure
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, at: None, entity: Ref::NONE, slot: None, kind: 0, state: 0, invariant: None }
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
