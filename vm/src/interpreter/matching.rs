//! The dispatcher for every target: one loop around a `match`.

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter, Trap};
use crate::instruction::probe::{PROBE, has_jump_probe};
use crate::instruction::{Encoded, Instruction, Opcode};
use crate::{CodeIndex, Fault};

macro_rules! define_execute {
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $behaviour:ident $operands:tt $flow:ident $effects:tt;)*) => {
        #[inline(always)]
        fn execute<'a, E: Environment<'a>>(opcode: Option<Opcode>, step: Step<'_, 'a, E>) -> Result<Flow, Fault> {
            match opcode {
                $(Some(Opcode::$variant) => step.$behaviour(),)*
                None => Err(Fault::Internal),
            }
        }
    };
}

instruction_table!(define_execute);

#[inline(always)]
fn plain<'a, E: Environment<'a>>(encoded: &Encoded) -> Instruction {
    if E::PROBED { Instruction(*encoded).without_probes() } else { Instruction(*encoded) }
}

#[inline(never)]
pub(super) fn run<'a, E: Environment<'a>>(
    machine: &mut Interpreter<'a, E>,
    start: usize,
) -> Result<(), Trap> {
    let (code, registers, mut fields) = (machine.code, machine.registers, machine.fields);
    let mut at = start;
    let fault = loop {
        let Some(encoded) = code.get(at) else { break Fault::Internal };
        // Taken apart from the fetch, so that only the few instructions which use it pay for it.
        let rest = code.get(at..).unwrap_or_default();
        if E::WATCHED || E::PROBED && Instruction(*encoded).has_probe() {
            machine.environment.watch(CodeIndex(at as u16), plain::<E>(encoded));
        }
        if E::METERED
            && let Err(fault) = machine.environment.charge(plain::<E>(encoded))
        {
            break fault;
        }
        // Byte by byte: given the whole instruction, the optimiser would decode every operand before it knew the opcode.
        let &[opcode, field_bits, ..] = encoded;
        let step = Step::new(machine, encoded, rest, field_bits, registers, fields);
        let flow =
            execute(Opcode::from_byte(if E::PROBED { opcode & !PROBE } else { opcode }), step);
        if E::PROBED
            && has_jump_probe(field_bits)
            && let Some(target) = flow.as_ref().ok().and_then(|flow| flow.target(at))
        {
            machine.environment.jumped(CodeIndex(at as u16), CodeIndex(target as u16));
        }
        at = match flow {
            Ok(Flow::Next | Flow::ToHost(_)) => at + 1,
            Ok(Flow::Forward(distance)) => at + distance,
            Ok(Flow::Back(distance)) => at.wrapping_sub(distance),
            Ok(Flow::To(target)) => target,
            Ok(Flow::Selected) => {
                fields = machine.fields;
                at + 1
            }
            Ok(Flow::End) => return Ok(()),
            Err(fault) => break fault,
        };
    };
    Err(Trap { fault, at: CodeIndex(at as u16) })
}
