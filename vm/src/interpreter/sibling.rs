//! The dispatcher for optimised 64-bit builds: each handler ends by calling the next.
//!
//! There is a handler for each opcode and each choice of register or field for its places, so that an operand costs
//! one load and every handler has its own indirect jump to predict. Rust does not promise to make jumps of the calls,
//! so anything but a forward step returns to [`run`], which bounds the stack whatever the optimiser does.

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter, Trap};
use crate::instruction::{Encoded, Opcode};
use crate::{CodeIndex, Fault, Window};

/// The instruction at which to go on, [`ENDED`] or [`FAULTED`]: one number, so that it is returned in a register.
type Exit = usize;
const ENDED: Exit = usize::MAX;
const FAULTED: Exit = usize::MAX - 1;

/// Takes the code from its own instruction on, the registers, and the fields of `self`.
type Handler<'a, E> = fn(&'a [Encoded], &'a Window, &'a Window, &mut Interpreter<'a, E>) -> Exit;

/// One for each opcode byte with each of the eight settings of the field bits.
const HANDLER_COUNT: usize = 256 * 8;

#[inline(always)]
pub(super) fn run<'a, E: Environment<'a>>(
    machine: &mut Interpreter<'a, E>,
    start: usize,
) -> Result<(), Trap> {
    let mut at = start;
    loop {
        at = dispatch(machine.code, at, machine.registers, machine.fields, machine);
        match at {
            ENDED => return Ok(()),
            FAULTED => return Err(machine.trap),
            _ => {}
        }
    }
}

/// Runs the instruction that is `distance` into `code`.
#[inline(always)]
fn dispatch<'a, E: Environment<'a>>(
    code: &'a [Encoded],
    distance: usize,
    registers: &'a Window,
    fields: &'a Window,
    machine: &mut Interpreter<'a, E>,
) -> Exit {
    let Some(code @ &[[opcode, field_bits, ..], ..]) = code.get(distance..) else {
        return lost(machine);
    };
    let handlers: &[Handler<'a, E>; HANDLER_COUNT] = &Interpreter::<'a, E>::HANDLERS;
    match handlers.get(usize::from(u16::from_le_bytes([opcode, field_bits])) % HANDLER_COUNT) {
        Some(handler) => handler(code, registers, fields, machine),
        None => lost(machine),
    }
}

/// Acts on what the first instruction of `code` decided.
#[inline(always)]
fn proceed<'a, E: Environment<'a>>(
    flow: Result<Flow, Fault>,
    code: &'a [Encoded],
    registers: &'a Window,
    fields: &'a Window,
    machine: &mut Interpreter<'a, E>,
) -> Exit {
    let here = |machine: &Interpreter<'a, E>| machine.code.len().wrapping_sub(code.len());
    match flow {
        Ok(Flow::Next) => dispatch(code, 1, registers, fields, machine),
        Ok(Flow::Forward(distance)) => dispatch(code, distance, registers, fields, machine),
        Ok(Flow::Back(distance)) => here(machine).wrapping_sub(distance),
        Ok(Flow::To(target)) => target,
        Ok(Flow::Selected) => here(machine).wrapping_add(1),
        Ok(Flow::End) => ENDED,
        Err(fault) => {
            machine.trap = Trap { fault, at: CodeIndex(here(machine) as u16) };
            FAULTED
        }
    }
}

/// The end of a path that the verifier has ruled out.
#[cold]
#[inline(never)]
fn lost<E>(machine: &mut Interpreter<'_, E>) -> Exit {
    machine.trap.fault = Fault::Internal;
    // Hidden from the optimiser, which would otherwise return the constant itself and give every handler a stack frame.
    core::hint::black_box(FAULTED)
}

macro_rules! define_handlers {
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $behaviour:ident $operands:tt $flow:ident;)*) => {
        mod handlers {
            use super::*;
            $(
                pub(super) fn $behaviour<'a, E: Environment<'a>, const FIELD_BITS: u8>(
                    code: &'a [Encoded],
                    registers: &'a Window,
                    fields: &'a Window,
                    machine: &mut Interpreter<'a, E>,
                ) -> Exit {
                    // One comparison serves both this instruction's operands and the next one's opcode.
                    let needed = const { 1 + Opcode::$variant.continues() as usize };
                    let Some([encoded, ..]) = code.get(..needed) else { return lost(machine) };
                    let flow = Step::new(machine, encoded, code.len(), FIELD_BITS, registers, fields).$behaviour();
                    proceed(flow, code, registers, fields, machine)
                }
            )*
        }

        impl<'a, E: Environment<'a>> Interpreter<'a, E> {
            #[allow(clippy::indexing_slicing, reason = "evaluated at compile time")]
            const HANDLERS: [Handler<'a, E>; HANDLER_COUNT] = {
                let mut table = [(|_, _, _, machine| lost(machine)) as Handler<'a, E>; HANDLER_COUNT];
                $(define_handlers!(@enter table, $variant, $behaviour, 0 1 2 3 4 5 6 7);)*
                table
            };
        }
    };
    (@enter $table:ident, $variant:ident, $behaviour:ident, $($bits:literal)*) => {
        $($table[Opcode::$variant as usize + ($bits << 8)] =
            handlers::$behaviour::<E, { $bits & Opcode::$variant.field_bits() }>;)*
    };
}

instruction_table!(define_handlers);
