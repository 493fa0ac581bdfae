//! The dispatcher for optimised 64-bit builds: each handler ends by calling the next.
//!
//! There is a handler for each opcode and each choice of register or field for its places, so that an operand costs
//! one load and every handler has its own indirect jump to predict. Rust does not promise to make jumps of the calls,
//! so every few leaps the handlers return to [`run_on`], which bounds the stack whatever the optimiser does.

mod probes;

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter, Trap};
use crate::instruction::{Encoded, Opcode};
use crate::{CodeIndex, Fault, Window};

/// The instruction at which to go on, [`ENDED`] or [`FAULTED`]: one number, so that it is returned in a register.
type Exit = usize;
const ENDED: Exit = usize::MAX;
const FAULTED: Exit = usize::MAX - 1;

/// A leap is a loop turn, a call, a return or a call of the host. One in this many unwinds the stack.
const LEAPS_PER_UNWIND: u8 = 8;

/// Takes the code from its own instruction on, the registers and the fields of `self`: six machine words in all.
type Handler<'a, E> =
    fn(&[Encoded], &'a Window, &'a Window, &mut Interpreter<'a, E>, &Handlers<'a, E>) -> Exit;

/// One for each opcode byte with each of the eight settings of the field bits.
const HANDLER_COUNT: usize = 256 * 8;

/// Handed from one handler to the next. If each named the table instead, the compiler would walk it once for each.
struct Handlers<'a, E>([Handler<'a, E>; HANDLER_COUNT]);

/// What a handler passes on, apart from the code.
struct Baton<'b, 'a, E> {
    registers: &'a Window,
    fields: &'a Window,
    machine: &'b mut Interpreter<'a, E>,
    handlers: &'b Handlers<'a, E>,
}

#[inline(always)]
pub(super) fn run<'a, E: Environment<'a>>(
    machine: &mut Interpreter<'a, E>,
    code: &[Encoded],
) -> Result<(), Trap> {
    machine.leaps_left = LEAPS_PER_UNWIND;
    match Baton::new(machine).dispatch(code, 0) {
        ENDED => Ok(()),
        exit if run_on(machine, exit) => Ok(()),
        _ => Err(machine.trap),
    }
}

/// Goes on after each unwinding. False after a fault. Out of line, since most updates are too short to unwind.
#[inline(never)]
fn run_on<'a, E: Environment<'a>>(machine: &mut Interpreter<'a, E>, mut exit: Exit) -> bool {
    while exit < FAULTED {
        machine.leaps_left = LEAPS_PER_UNWIND;
        let code = machine.code;
        exit = Baton::new(machine).dispatch(code, exit);
    }
    exit == ENDED
}

impl<'b, 'a, E: Environment<'a>> Baton<'b, 'a, E> {
    #[inline(always)]
    fn new(machine: &'b mut Interpreter<'a, E>) -> Self {
        let (registers, fields) = (machine.registers, machine.fields);
        Self { registers, fields, machine, handlers: &Handlers::ALL }
    }

    /// Runs the instruction that is `distance` into `code`.
    #[inline(always)]
    fn dispatch(self, code: &[Encoded], distance: usize) -> Exit {
        let Some(code @ [next, ..]) = code.get(distance..) else { return lost(self.machine) };
        let index = next.first_chunk().map_or(0, |&head| u16::from_le_bytes(head));
        match self.handlers.0.get(usize::from(index) % HANDLER_COUNT) {
            Some(handler) => {
                handler(code, self.registers, self.fields, self.machine, self.handlers)
            }
            None => lost(self.machine),
        }
    }

    /// Runs `code` from `distance` on, or has [`run_on`] do so if it is time to unwind.
    #[inline(always)]
    fn leap(self, code: &[Encoded], distance: usize) -> Exit {
        self.machine.leaps_left = self.machine.leaps_left.wrapping_sub(1);
        if self.machine.leaps_left == 0 {
            self.machine.code.len().wrapping_sub(code.len()).wrapping_add(distance)
        } else {
            self.dispatch(code, distance)
        }
    }

    /// Acts on what the first instruction of `code` decided.
    #[inline(always)]
    fn proceed(self, flow: Result<Flow, Fault>, code: &[Encoded]) -> Exit {
        let all = self.machine.code;
        let here = all.len().wrapping_sub(code.len());
        if let Some(target) = probes::reported_target::<E>(&flow, code, here) {
            return self.report_jump(code, target);
        }
        match flow {
            Ok(Flow::Next) => self.dispatch(code, 1),
            Ok(Flow::Forward(distance)) => self.dispatch(code, distance),
            Ok(Flow::Back(distance)) => self.leap(all, here.wrapping_sub(distance)),
            Ok(Flow::To(target)) => self.leap(all, target),
            Ok(Flow::FromHost) => self.leap(code, 1),
            Ok(Flow::Selected) => Self { fields: self.machine.fields, ..self }.dispatch(code, 1),
            Ok(Flow::End) => ENDED,
            Err(fault) => {
                self.machine.trap = Trap { fault, at: CodeIndex(here as u16) };
                FAULTED
            }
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
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $behaviour:ident $operands:tt $flow:ident $effects:tt;)*) => {
        impl<'a, E: Environment<'a>> Handlers<'a, E> {
            #[allow(clippy::indexing_slicing, reason = "evaluated at compile time")]
            const ALL: Self = {
                let mut table = [(|_, _, _, machine, _| lost(machine)) as Handler<'a, E>; HANDLER_COUNT];
                $(define_handlers!(@enter table, $variant, $behaviour, 0 1 2 3 4 5 6 7);)*
                Self::enter_probes(&mut table);
                Self(table)
            };

            $(fn $behaviour<const FIELD_BITS: u8>(
                code: &[Encoded],
                registers: &'a Window,
                fields: &'a Window,
                machine: &mut Interpreter<'a, E>,
                handlers: &Self,
            ) -> Exit {
                // One comparison serves both this instruction's operands and the next one's opcode.
                let needed = const { 1 + Opcode::$variant.continues() as usize };
                let Some([encoded, ..]) = code.get(..needed) else { return lost(machine) };
                let flow = Step::new(machine, encoded, code, FIELD_BITS, registers, fields).$behaviour();
                Baton { registers, fields, machine, handlers }.proceed(flow, code)
            })*
        }
    };
    (@enter $table:ident, $variant:ident, $behaviour:ident, $($bits:literal)*) => {
        $($table[Opcode::$variant as usize + ($bits << 8)] = Self::$behaviour::<{ $bits & Opcode::$variant.field_bits() }>;)*
    };
}

instruction_table!(define_handlers);
