//! The dispatcher for every target: one loop around a `match`.

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter};
use crate::instruction::probe::{PROBE, has_jump_probe};
use crate::instruction::{Encoded, Instruction, Opcode};
use crate::{CodeIndex, Fault, Window};

/// A position that no program has. Those above it are the positions of faults, with every bit flipped.
const ENDED: usize = !(u16::MAX as usize + 1);

macro_rules! define_execute {
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $behaviour:ident $operands:tt $flow:ident $effects:tt;)*) => {
        /// Runs the instruction with which `rest` begins, and gives the position of the next.
        #[inline(always)]
        fn execute<'a, E: Environment<'a>>(
            machine: &mut Interpreter<'a, E>,
            (at, encoded, rest): (usize, &Encoded, &[Encoded]),
            registers: &'a Window,
            fields: &mut &'a Window,
        ) -> usize {
            // Byte by byte: given the whole instruction, the optimiser would decode every operand before it knew the opcode.
            let &[opcode, field_bits, ..] = encoded;
            let step = Step::new(machine, encoded, rest, field_bits, registers, fields);
            // Each arm acts on its own outcome. If they joined first, a small processor would carry every part of every
            // fault round the loop.
            match Opcode::from_byte(if E::PROBED { opcode & !PROBE } else { opcode }) {
                $(Some(Opcode::$variant) => proceed(step.$behaviour(), machine, at, field_bits, fields),)*
                None => proceed(Err(Fault::Internal), machine, at, field_bits, fields),
            }
        }
    };
}

instruction_table!(define_execute);

#[cfg_attr(not(debug_assertions), inline(always))]
#[cfg_attr(debug_assertions, inline)]
fn proceed<'a, E: Environment<'a>>(
    flow: Result<Flow, Fault>,
    machine: &mut Interpreter<'a, E>,
    at: usize,
    field_bits: u8,
    fields: &mut &'a Window,
) -> usize {
    if E::PROBED
        && has_jump_probe(field_bits)
        && let Some(target) = flow.as_ref().ok().and_then(|flow| flow.target(at))
    {
        machine.environment.jumped(CodeIndex(at as u16), CodeIndex(target as u16));
    }
    match flow {
        Ok(Flow::Next | Flow::ToHost(_)) => at + 1,
        Ok(Flow::Forward(distance)) => at + distance,
        Ok(Flow::Back(distance)) => at.wrapping_sub(distance),
        Ok(Flow::To(target)) => target,
        Ok(Flow::Selected) => {
            *fields = machine.fields;
            at + 1
        }
        Ok(Flow::ToOtherPools | Flow::End) => ENDED,
        Err(fault) => {
            machine.trap.fault = fault;
            !at
        }
    }
}

#[inline(always)]
fn plain<'a, E: Environment<'a>>(encoded: &Encoded) -> Instruction {
    if E::PROBED { Instruction(*encoded).without_probes() } else { Instruction(*encoded) }
}

/// False if it leaves a fault in the machine's trap.
#[inline(never)]
pub(super) fn run<'a, E: Environment<'a>>(machine: &mut Interpreter<'a, E>, start: usize) -> bool {
    let (code, registers, mut fields) = (machine.code, machine.registers, machine.fields);
    let mut at = start;
    while let Some(encoded) = code.get(at) {
        // Taken apart from the fetch, so that only the few instructions which use it pay for it.
        let rest = code.get(at..).unwrap_or_default();
        if E::WATCHED || E::PROBED && Instruction(*encoded).has_probe() {
            machine.environment.watch(CodeIndex(at as u16), plain::<E>(encoded));
        }
        if E::METERED
            && let Err(fault) = machine.environment.charge(plain::<E>(encoded))
        {
            (machine.trap.fault, at) = (fault, !at);
            break;
        }
        at = execute(machine, (at, encoded, rest), registers, &mut fields);
    }
    if at < ENDED {
        (machine.trap.fault, at) = (Fault::Internal, !at);
    }
    machine.trap.at = CodeIndex(!at as u16);
    at == ENDED
}
