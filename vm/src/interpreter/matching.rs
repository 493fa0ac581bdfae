//! The dispatcher for every target: one loop around a `match`.

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter, Trap};
use crate::instruction::{Instruction, Opcode};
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
        if E::WATCHED {
            machine.environment.watch(CodeIndex(at as u16), Instruction(*encoded));
        }
        if E::METERED
            && let Err(fault) = machine.environment.charge(Instruction(*encoded))
        {
            break fault;
        }
        // Byte by byte: given the whole instruction, the optimiser would decode every operand before it knew the opcode.
        let &[opcode, field_bits, ..] = encoded;
        let step = Step::new(machine, encoded, rest, field_bits, registers, fields);
        at = match execute(Opcode::from_byte(opcode), step) {
            Ok(Flow::Next | Flow::FromHost) => at + 1,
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
