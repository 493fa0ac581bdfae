//! Probes: flags on a copy of verified code, so that an observer hears of some instructions while the rest run at full speed.

use super::{Instruction, Opcode};

/// In the opcode's byte, so that dispatch finds a probe without looking for one.
pub(crate) const PROBE: u8 = 0x80;
/// Beside the field bits.
const JUMP_PROBE: u8 = 0x80;

const _: () = assert!(matches!(Opcode::ALL.last(), Some(&last) if (last as u8) < PROBE));

impl Instruction {
    /// The instruction, to be watched each time that it is about to run.
    pub const fn with_probe(mut self) -> Self {
        self.0[0] |= PROBE;
        self
    }

    /// The instruction, to be reported each time that it jumps, calls or returns.
    pub const fn with_jump_probe(mut self) -> Self {
        self.0[1] |= JUMP_PROBE;
        self
    }

    /// Whether it is watched.
    #[inline(always)]
    pub const fn has_probe(self) -> bool {
        self.0[0] & PROBE != 0
    }

    /// The instruction as it was verified.
    #[inline(always)]
    pub const fn without_probes(mut self) -> Self {
        self.0[0] &= !PROBE;
        self.0[1] &= !JUMP_PROBE;
        self
    }
}

/// Whether the jumps of the instruction with this second byte are reported.
#[inline(always)]
pub(crate) const fn has_jump_probe(field_bits: u8) -> bool {
    field_bits & JUMP_PROBE != 0
}
