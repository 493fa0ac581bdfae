//! The dispatcher for optimised 64-bit builds: each handler ends by calling the next.
//!
//! There is a handler for each opcode and each choice of register or field for its places, so that an operand costs
//! one load and every handler has its own indirect jump to predict. Rust does not promise to make jumps of the calls,
//! so every few leaps the handlers return to [`run_on`], which bounds the stack whatever the optimiser does.

mod probes;

use super::behaviour::Step;
use super::{Environment, Flow, Interpreter, Trap};
use crate::instruction::{Encoded, Instruction, Opcode, Operand};
use crate::{CodeIndex, Fault, IntrinsicId, Window};

/// The instruction at which to go on, [`ENDED`] or [`FAULTED`]: one number, so that it is returned in a register.
type Exit = usize;
const ENDED: Exit = usize::MAX;
const FAULTED: Exit = usize::MAX - 1;

/// How many instructions a loop may repeat before the stack is unwound.
const HEADROOM: i32 = 256;
/// What a call, a return or a call of the host takes from that.
const LEAP: usize = HEADROOM as usize / 8;

/// Takes the code from its own instruction on, the registers and the fields of `self`: six machine words in all.
type Handler<'a, E> =
    fn(&[Encoded], &'a Window, &'a Window, &mut Interpreter<'a, E>, &Handlers<'a, E>) -> Exit;

/// One for each opcode byte with each of the eight settings of the field bits.
const HANDLER_COUNT: usize = 256 * 8;

/// The intrinsics below this number each have a handler, into which the optimiser can compile just that one.
const OWN_INTRINSICS: usize = 32;

/// Handed from one handler to the next. If each named the tables instead, the compiler would walk them once for each.
#[repr(C)]
struct Handlers<'a, E> {
    instructions: [Handler<'a, E>; HANDLER_COUNT],
    /// The second half of `intrinsic`, by its number.
    intrinsics: [Handler<'a, E>; OWN_INTRINSICS],
}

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
    fields: &'a Window,
) -> Result<(), Trap> {
    match Baton::new(machine, fields).dispatch(code, 0) {
        ENDED => Ok(()),
        exit if run_on(machine, exit) => Ok(()),
        _ => Err(machine.trap),
    }
}

/// Goes on after each unwinding. False after a fault. Out of line, since most updates are too short to unwind.
#[cold]
#[inline(never)]
fn run_on<'a, E: Environment<'a>>(machine: &mut Interpreter<'a, E>, mut exit: Exit) -> bool {
    while exit < FAULTED {
        let (code, fields) = (machine.code, machine.fields);
        exit = Baton::new(machine, fields).dispatch(code, exit);
    }
    exit == ENDED
}

impl<'b, 'a, E: Environment<'a>> Baton<'b, 'a, E> {
    #[inline(always)]
    fn new(machine: &'b mut Interpreter<'a, E>, fields: &'a Window) -> Self {
        machine.headroom = HEADROOM;
        Self { registers: machine.registers, fields, machine, handlers: &Handlers::ALL }
    }

    /// Runs the instruction that is `distance` into `code`.
    #[inline(always)]
    fn dispatch(self, code: &[Encoded], distance: usize) -> Exit {
        self.dispatch_or_end(code, distance, false)
    }

    /// The same. Where an `end` is likely, looking for one is all but free, and saves the jump to its handler.
    #[inline(always)]
    fn dispatch_or_end(self, code: &[Encoded], distance: usize, is_end_likely: bool) -> Exit {
        let Some(next) = code.get(distance) else { return lost(self.machine) };
        let code = code.get(distance..).unwrap_or_default();
        let head = next.first_chunk().map_or(0, |&head| u16::from_le_bytes(head));
        let index = usize::from(head) % HANDLER_COUNT;
        match self.handlers.instructions.get(index) {
            _ if is_end_likely && index == Opcode::End as usize => ENDED,
            Some(&handler) => self.hand_to(handler, code),
            None => lost(self.machine),
        }
    }

    #[inline(always)]
    fn hand_to(self, handler: Handler<'a, E>, code: &[Encoded]) -> Exit {
        handler(code, self.registers, self.fields, self.machine, self.handlers)
    }

    /// Runs `code` from `distance` on, or has [`run_on`] do so if `cost` uses up the headroom.
    #[inline(always)]
    fn leap(self, code: &[Encoded], distance: usize, cost: usize) -> Exit {
        self.machine.headroom = self.machine.headroom.wrapping_sub(cost as i32);
        if self.machine.headroom < 0 {
            self.machine.fields = self.fields;
            self.machine.code.len().wrapping_sub(code.len()).wrapping_add(distance)
        } else {
            self.dispatch(code, distance)
        }
    }

    /// Finishes the `intrinsic` with which `code` begins.
    #[inline(always)]
    fn call_host(self, code: &[Encoded], number: impl FnOnce(&Encoded) -> u16) -> Exit {
        let [encoded @ [_, field_bits, ..], _, ..] = code else { return lost(self.machine) };
        match self.machine.environment.intrinsic(IntrinsicId(number(encoded))) {
            Ok(result) => {
                Step::new(self.machine, encoded, code, *field_bits, self.registers, self.fields)
                    .out()
                    .set(result)
            }
            Err(fault) => return self.proceed(Err(fault), code, false),
        }
        // A host that is lent a local cannot be followed by a jump.
        self.leap(code, 1, LEAP)
    }

    /// Acts on what the first instruction of `code` decided.
    #[inline(always)]
    fn proceed(self, flow: Result<Flow, Fault>, code: &[Encoded], may_be_last: bool) -> Exit {
        let all = self.machine.code;
        let here = all.len().wrapping_sub(code.len());
        if let Some(target) = probes::reported_target::<E>(&flow, code, here) {
            return self.report_jump(code, target);
        }
        match flow {
            Ok(Flow::Next) => self.dispatch_or_end(code, 1, may_be_last),
            Ok(Flow::Forward(distance)) => self.dispatch_or_end(code, distance, true),
            Ok(Flow::Back(distance)) => self.leap(all, here.wrapping_sub(distance), distance + 1),
            Ok(Flow::To(target)) => self.leap(all, target, LEAP),
            Ok(Flow::ToHost(IntrinsicId(number))) => {
                match self.handlers.intrinsics.get(usize::from(number)) {
                    Some(&handler) => self.hand_to(handler, code),
                    None => self.hand_to(Handlers::any_intrinsic, code),
                }
            }
            Ok(Flow::ToOtherPools) => self.hand_to(Handlers::in_any_pool, code),
            Ok(Flow::Selected) => Self { fields: self.machine.fields, ..self }.dispatch(code, 1),
            Ok(Flow::End) => ENDED,
            Err(fault) => {
                self.machine.trap = Trap { fault, at: CodeIndex(here as u16) };
                FAULTED
            }
        }
    }
}

impl<'a, E: Environment<'a>> Handlers<'a, E> {
    fn own_intrinsic<const NUMBER: u16>(
        code: &[Encoded],
        registers: &'a Window,
        fields: &'a Window,
        machine: &mut Interpreter<'a, E>,
        handlers: &Self,
    ) -> Exit {
        if machine.environment.is_linked() {
            return Self::any_intrinsic(code, registers, fields, machine, handlers);
        }
        Baton { registers, fields, machine, handlers }.call_host(code, |_| NUMBER)
    }

    /// Runs an instruction whose own handler has not found its entity in the first pool.
    #[inline(never)]
    fn in_any_pool(
        code: &[Encoded],
        registers: &'a Window,
        fields: &'a Window,
        machine: &mut Interpreter<'a, E>,
        handlers: &Self,
    ) -> Exit {
        let [encoded @ [_, field_bits, ..], _, ..] = code else { return lost(machine) };
        let step = Step::new(machine, encoded, code, *field_bits, registers, fields);
        let flow = match Instruction(*encoded).without_probes().opcode() {
            Some(Opcode::Get) => step.get(),
            Some(Opcode::Set) => step.set(),
            Some(Opcode::GetElement) => step.get_element(),
            Some(Opcode::SetElement) => step.set_element(),
            Some(Opcode::Select) => step.select(),
            Some(Opcode::Deselect) => step.deselect(),
            Some(Opcode::Visit) => step.visit(),
            Some(Opcode::Alive) => step.alive(),
            _ => Err(Fault::Internal),
        };
        Baton { registers, fields, machine, handlers }.proceed(flow, code, false)
    }

    #[inline(never)]
    fn any_intrinsic(
        code: &[Encoded],
        registers: &'a Window,
        fields: &'a Window,
        machine: &mut Interpreter<'a, E>,
        handlers: &Self,
    ) -> Exit {
        let number = |encoded: &Encoded| Operand::Intrinsic.read(encoded) as u16;
        Baton { registers, fields, machine, handlers }.call_host(code, number)
    }
}

/// Whether an update often ends with such an instruction. It has no reason to end by setting a register.
const fn may_be_last(opcode: Opcode, field_bits: u8) -> bool {
    let sets_register = opcode.has(Operand::Out) && field_bits & Operand::Out.field_bit() == 0;
    !sets_register && !opcode.has(Operand::Target)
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
                let intrinsics = define_handlers!(@intrinsics
                    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
                Self { instructions: table, intrinsics }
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
                let flow = Step::new(machine, encoded, code, FIELD_BITS, registers, fields).in_first_pool().$behaviour();
                Baton { registers, fields, machine, handlers }.proceed(flow, code, const { may_be_last(Opcode::$variant, FIELD_BITS) })
            })*
        }
    };
    (@intrinsics $($number:literal)*) => { [$(Self::own_intrinsic::<$number>),*] };
    (@enter $table:ident, $variant:ident, $behaviour:ident, $($bits:literal)*) => {
        $($table[Opcode::$variant as usize + ($bits << 8)] = Self::$behaviour::<{ $bits & Opcode::$variant.field_bits() }>;)*
    };
}

instruction_table!(define_handlers);
