//! Why an image is refused.

use crate::CodeIndex;
use crate::image::{Entry, Occasion, VERSION};
use crate::instruction::Operand;
use core::fmt;

/// Why some bytes did not become a [`Program`](crate::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not begin as an image does.
    NotAnImage,
    /// The image has this format version, which this crate does not read.
    UnknownVersion(u32),
    /// The image was cut short, or has bytes after its end.
    WrongLength {
        /// What its header says, or the size of a header.
        expected: usize,
        /// What there is.
        found: usize,
    },
    /// The image was changed after it was written.
    WrongChecksum,
    /// The sections do not add up to the image, or its pools to its slots.
    BadSections,
    /// A size in the shape is outside the machine's limits.
    BadShape,
    /// The routines or labels are out of order, or do not cover the code.
    BadRoutines,
    /// An entry is out of order, has a key that names nothing, or does not lead to a routine that the host may enter.
    BadEntry,
    /// The records of controllers and kinds do not agree with the pools and the entries.
    BadPools,
    /// A symbol is damaged, out of order, or outside the state.
    BadSymbol,
    /// An instruction breaks a rule.
    BadCode(CodeIndex, Flaw),
    /// An entry could cost more than the budget allows.
    OverBudget(Entry),
    /// A frame could take this many instructions, which is more than the budget allows.
    FrameOverBudget(u64),
}

/// The rule that an instruction breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its first byte is no opcode.
    UnknownOpcode,
    /// It has bits set that its opcode does not use.
    StrayBits,
    /// This operand is out of range.
    BadOperand(Operand),
    /// It can run past the end of its routine.
    RunsOn,
    /// It jumps out of its routine, into a loop, or to an instruction with no label.
    BadJump,
    /// It is a switch without all its jumps.
    BadSwitch,
    /// It opens or closes a loop that does not nest properly.
    BadLoop,
    /// Its loop is nested more than [`MAX_LOOP_DEPTH`](super::MAX_LOOP_DEPTH) deep.
    LoopsTooDeep,
    /// It visits a list or a counter that is not its innermost loop's.
    BadVisit,
    /// It calls what is not an earlier function, or returns from what is not a function.
    BadCall,
    /// The image misstates its cost or its scope.
    WrongClaim,
    /// Its cost does not fit 32 bits.
    TooCostly,
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAnImage => out.write_str("not a Camwheel image"),
            Self::UnknownVersion(version) => write!(out, "the image has format version {version}; this Camwheel reads versions 1 to {VERSION}"),
            Self::WrongLength { expected, found } if found < expected => {
                write!(out, "the image is truncated: it has {found} bytes and needs {expected}")
            }
            Self::WrongLength { expected, found } => {
                write!(out, "the image has {found} bytes, but its header says that it ends after {expected}")
            }
            Self::WrongChecksum => out.write_str("the image is corrupt: its checksum does not match"),
            Self::BadSections => out.write_str("the image's sections do not add up to its length, or its pools to its slots"),
            Self::BadShape => out.write_str("the image's pool, slot, globals or registers have a size outside the limits"),
            Self::BadRoutines => out.write_str("the image's routines or labels are out of order or do not cover its code"),
            Self::BadEntry => out.write_str("an entry is repeated, out of order, has a bad key, or leads to no routine that the host may enter"),
            Self::BadPools => out.write_str("the image's records of controllers and kinds do not agree with its pools and entries"),
            Self::BadSymbol => out.write_str("a symbol is damaged, out of order or outside the state"),
            Self::BadCode(at, flaw) => write!(out, "instruction {}: {flaw}", at.0),
            Self::OverBudget(Entry { occasion: Occasion::Controller, key, .. }) => {
                write!(out, "the controller of kind {key:#04X} could exceed the budget")
            }
            Self::OverBudget(entry) => write!(out, "{} {} could exceed the budget", entry.occasion.name(), entry.key),
            Self::FrameOverBudget(most) => write!(out, "a frame could take {most} instructions, which exceeds the budget"),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::UnknownOpcode => "unknown opcode",
            Self::StrayBits => "bits are set that this opcode does not use",
            Self::BadOperand(operand) => {
                return write!(out, "operand `{}` is out of range", operand.name());
            }
            Self::RunsOn => "it can run past the end of its routine",
            Self::BadJump => "a jump must go forward within its routine, and never into a loop",
            Self::BadSwitch => "a switch must be followed by one jump for each case and one more",
            Self::BadLoop => "loops must open and close in nested pairs",
            Self::LoopsTooDeep => {
                return write!(out, "loops are nested more than {} deep", super::MAX_LOOP_DEPTH);
            }
            Self::BadVisit => "a visit must name the counter and list of its innermost loop",
            Self::BadCall => {
                "only an earlier function can be called, and only a function can return"
            }
            Self::WrongClaim => "the image misstates its worst-case cost",
            Self::TooCostly => "the worst case is more than 4,294,967,295 instructions",
        })
    }
}

impl core::error::Error for LoadError {}
