//! What can go wrong while verified bytecode runs.

use crate::{ExportId, MessageId, Ref, Slot};
use core::fmt;

/// Why an update could not go on. What it had done stays done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// `/` or `%` by zero.
    DivisionByZero,
    /// An array index was out of range.
    BadIndex {
        /// The index used.
        index: i32,
        /// Elements in the array.
        length: u32,
    },
    /// An entity was reached through `none`.
    NoEntity,
    /// A ref named a slot past the pool's end. Compiled code makes no such ref.
    BadRef(Ref),
    /// A slot was released while it was free.
    AlreadyReleased(Slot),
    /// An entity was given this kind, which lives in another pool than its own.
    KindOfOtherPool(u16),
    /// An entity was given this kind, whose controller already has as many entities as its `max` allows.
    KindAtItsMax(u16),
    /// `random(n)` with this `n`, which is not positive.
    EmptyRandomRange(i32),
    /// A loop passed its `max`.
    LoopLimit,
    /// An `assert` failed.
    Assertion(MessageId),
    /// An invariant is broken, by this entity if it is not none.
    Invariant(Ref),
    /// The game needs a controller for this kind, and the program has none.
    NoController(u16),
    /// The host called an export that the program declares and does not define.
    UndefinedExport(ExportId),
    /// The host refused.
    Host {
        /// Why, as a phrase.
        reason: &'static str,
        /// The number at fault, if there is one.
        value: Option<i32>,
    },
    /// A read of a `data` reached past its bytes.
    OutsideData {
        /// Where the read began.
        address: u32,
    },
    /// A script of a declared format could not go on.
    Script {
        /// Why.
        problem: ScriptProblem,
        /// Its instruction's address.
        address: u32,
    },
    /// Something that the verifier rules out: the answer to a bug in Camwheel, in place of a panic.
    Internal,
}

numbered_enum! {
    /// What is wrong with an instruction of a script.
    #[non_exhaustive]
    pub enum ScriptProblem {
        /// No `op` fits it.
        UnknownOpcode = 0 => "an unknown opcode",
        /// It leads outside the data.
        JumpOutsideData = 1 => "a jump outside its data",
        /// A stack has no room.
        StackFull = 2 => "a full stack",
        /// A stack has nothing to give.
        StackEmpty = 3 => "an empty stack",
        /// An index is outside one of its lists of operands.
        NoSuchElement = 4 => "an index outside a list of operands",
        /// It is one more than a run may execute.
        Overrun = 5 => "its `max` of instructions without a yield",
    }
}

impl ScriptProblem {
    /// The fault of `fail_script`. A number that is no problem's stands for the first.
    #[doc(hidden)]
    #[inline(always)]
    pub fn fault(number: u8, address: u32) -> Fault {
        Fault::Script { problem: Self::from_byte(number).unwrap_or(Self::UnknownOpcode), address }
    }
}

impl Fault {
    /// The fault of a ref that names no slot.
    #[doc(hidden)]
    #[cfg_attr(ample_flash, inline(always))]
    #[cfg_attr(not(ample_flash), inline(never))]
    pub const fn of_ref(entity: Ref) -> Self {
        if entity.is_none() { Self::NoEntity } else { Self::BadRef(entity) }
    }

    /// A refusal by the host.
    pub const fn host(reason: &'static str) -> Self {
        Self::Host { reason, value: None }
    }

    /// A refusal by the host that names a number.
    pub const fn host_value(reason: &'static str, value: i32) -> Self {
        Self::Host { reason, value: Some(value) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DivisionByZero => out.write_str("division by zero"),
            Self::BadIndex { index, length } => {
                write!(out, "index {index} is outside an array of {length}")
            }
            Self::NoEntity => out.write_str("access through a ref that is none"),
            Self::BadRef(entity) => {
                write!(out, "ref {:#x} names a slot outside the pool", entity.to_word())
            }
            Self::AlreadyReleased(slot) => {
                write!(out, "release of slot {}, which is already free", slot.0)
            }
            Self::KindOfOtherPool(kind) => {
                write!(out, "an entity cannot take kind {kind}, which lives in another pool")
            }
            Self::KindAtItsMax(kind) => {
                write!(out, "an entity cannot take kind {kind}, whose controller is at its `max`")
            }
            Self::EmptyRandomRange(count) => write!(out, "random({count}) needs a positive number"),
            Self::LoopLimit => out.write_str("a loop passed its `max`"),
            Self::Assertion(_) => out.write_str("assertion failed"),
            Self::Invariant(_) => out.write_str("invariant broken"),
            Self::NoController(kind) => write!(out, "no controller for type {kind:#04X} ({kind})"),
            Self::UndefinedExport(_) => out.write_str("the host called an export that has no body"),
            Self::Host { reason, value: None } => out.write_str(reason),
            Self::Host { reason, value: Some(value) } => write!(out, "{reason}: {value}"),
            Self::OutsideData { address } => {
                write!(out, "a read at {address:#06x} reaches outside its data")
            }
            Self::Script { problem, address } => {
                write!(out, "the script at {address:#06x} met {}", problem.name())
            }
            Self::Internal => out.write_str("internal error in Camwheel"),
        }
    }
}

impl core::error::Error for Fault {}
