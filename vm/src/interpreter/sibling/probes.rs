//! What sibling calls do at a probe. Both kinds are reached by a jump, so the handlers need no stack frame for them.

use super::{Baton, Exit, HANDLER_COUNT, Handler, Handlers, lost};
use crate::instruction::probe::{PROBE, has_jump_probe};
use crate::instruction::{Encoded, Instruction};
use crate::interpreter::{Environment, Flow, Interpreter};
use crate::{CodeIndex, Fault, Window};

/// Where the first instruction of `code` has jumped to, if it has a jump probe.
#[inline(always)]
pub(super) fn reported_target<'a, E: Environment<'a>>(
    flow: &Result<Flow, Fault>,
    code: &[Encoded],
    here: usize,
) -> Option<usize> {
    match (flow, code) {
        (Ok(flow), &[[_, field_bits, ..], ..]) if E::PROBED => {
            flow.target(here).filter(|_| has_jump_probe(field_bits))
        }
        _ => None,
    }
}

impl<'a, E: Environment<'a>> Baton<'_, 'a, E> {
    /// Reports that the first instruction of `code` has jumped, and goes on from its target.
    #[inline(always)]
    pub(super) fn report_jump(self, code: &[Encoded], target: usize) -> Exit {
        let from = self.machine.code.len().wrapping_sub(code.len());
        self.machine.fields = self.fields;
        report(self.machine, from, target)
    }
}

/// Unwinds, to go on from `to`.
#[cold]
#[inline(never)]
fn report<'a, E: Environment<'a>>(
    machine: &mut Interpreter<'a, E>,
    from: usize,
    to: usize,
) -> Exit {
    machine.environment.jumped(CodeIndex(from as u16), CodeIndex(to as u16));
    // As in `lost`: the optimiser would otherwise have each handler keep it across the call.
    core::hint::black_box(to)
}

impl<'a, E: Environment<'a>> Handlers<'a, E> {
    /// Sends every opcode that has a probe to [`probe`](Self::probe).
    #[allow(clippy::indexing_slicing, reason = "evaluated at compile time")]
    pub(super) const fn enter_probes(table: &mut [Handler<'a, E>; HANDLER_COUNT]) {
        let mut index = 0;
        while E::PROBED && index < HANDLER_COUNT {
            if index as u8 & PROBE != 0 {
                table[index] = Self::probe;
            }
            index += 1;
        }
    }

    /// Has the instruction watched, then hands it to its own handler.
    fn probe(
        code: &[Encoded],
        registers: &'a Window,
        fields: &'a Window,
        machine: &mut Interpreter<'a, E>,
        handlers: &Self,
    ) -> Exit {
        let Some(&encoded) = code.first() else { return lost(machine) };
        let instruction @ Instruction([opcode, field_bits, ..]) =
            Instruction(encoded).without_probes();
        let at = CodeIndex(machine.code.len().wrapping_sub(code.len()) as u16);
        machine.environment.watch(at, instruction);
        match handlers.instructions.get(usize::from(u16::from_le_bytes([opcode, field_bits]))) {
            Some(handler) => handler(code, registers, fields, machine, handlers),
            None => lost(machine),
        }
    }
}
