//! Runs verified code. The behaviour of each instruction is written once, and two dispatchers drive it.

mod behaviour;
mod matching;
mod sibling;

use crate::instruction::{Encoded, Instruction, Opcode, Operand, Place};
use crate::{
    CodeIndex, DataInstructions, EntryPoint, EventId, Fault, IntrinsicId, MessageId, Program, Ref,
    SELF_REGISTER, STATE_FIELD, SlotMask, Window, word,
};
use behaviour::Step;
use core::cell::Cell;

/// How the interpreter gets from one instruction to the next. Both give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatcher {
    /// One loop around a `match`: small, and its stack never grows.
    Match,
    /// A function for each opcode and choice of places, each of which ends by calling the next. Faster, but unless the
    /// optimiser makes jumps of those calls, the stack grows for up to eight calls or returns, or 256 instructions of
    /// loops.
    SiblingCalls,
}

impl Dispatcher {
    /// Sibling calls in an optimised 64-bit build, else `match`.
    // The handlers are generic, so they are compiled with the embedder's settings, which may be lower than this
    // crate's. Debug assertions are the sign of that.
    pub const PREFERRED: Self = if cfg!(all(sibling_calls, not(debug_assertions))) {
        Self::SiblingCalls
    } else {
        Self::Match
    };
}

/// Everything outside the registers that bytecode can reach. `'a` is the life of the state.
pub trait Environment<'a> {
    /// The dispatcher to use when nothing watches.
    const DISPATCHER: Dispatcher = Dispatcher::PREFERRED;
    /// Whether [`watch`](Self::watch) is called.
    const WATCHED: bool = false;
    /// Whether the code may have probes, which call [`watch`](Self::watch) and [`jumped`](Self::jumped).
    const PROBED: bool = false;
    /// Whether [`charge`](Self::charge) is called.
    const METERED: bool = false;

    /// Sees each instruction before it runs.
    fn watch(&mut self, _at: CodeIndex, _instruction: Instruction) {}
    /// Hears that an instruction with a jump probe has jumped.
    fn jumped(&mut self, _from: CodeIndex, _to: CodeIndex) {}
    /// Pays for an instruction that is about to run, or faults in its place.
    fn charge(&mut self, _instruction: Instruction) -> Result<(), Fault> {
        Ok(())
    }
    /// The words of the slot that a ref names, whoever holds it now.
    fn entity(&self, entity: Ref) -> Option<&'a Window>;
    /// The same, if the slot is in the first pool.
    fn entity_of_first_pool(&self, entity: Ref) -> Option<&'a Window>;
    /// As [`is_alive`](Self::is_alive), unless that would mean looking past the first pool.
    fn is_alive_in_first_pool(&self, entity: Ref) -> Option<bool>;
    /// A new entity, or none if there is no room for it.
    fn spawn(&mut self, kind: u16) -> Ref;
    /// Frees the slot that a ref names.
    fn release(&mut self, entity: Ref) -> Result<(), Fault>;
    /// Changes the kind of the slot that a ref names.
    fn set_kind(&mut self, entity: Ref, kind: u16) -> Result<(), Fault>;
    /// Whether a ref's entity still holds its slot.
    fn is_alive(&self, entity: Ref) -> bool;
    /// How many entities of a kind, or of any, are alive.
    fn count(&self, kind: Option<u16>) -> u16;
    /// Copies the refs of the live entities of some kinds to a list, last first, and counts them.
    fn fill_list(&mut self, list: u8, kinds: Kinds<'_>) -> u16;
    /// One ref of a list, or none.
    fn listed(&self, list: u8, position: usize) -> Ref;
    /// A number below `count`.
    fn random(&mut self, count: i32) -> Result<i32, Fault>;
    /// The frame number.
    fn frame(&self) -> u32;
    /// Whether the program and its host number things differently, so that intrinsics are looked up.
    fn is_linked(&self) -> bool;
    /// Calls the host, with arguments and results in the argument registers. Gives the first of those.
    fn intrinsic(&mut self, intrinsic: IntrinsicId) -> Result<i32, Fault>;
    /// Sends the host an event with this many of the argument registers.
    fn emit(&mut self, event: EventId, arguments: u8);
    /// The code for `read_data` and `fail_script`, if it is linked. Only bare metal asks.
    fn data_instructions(&self) -> Option<DataInstructions>;
    /// Ends the run after this frame.
    fn stop(&mut self, outcome: MessageId);
}

/// The kinds that a loop over entities visits.
#[derive(Clone, Copy, Debug)]
pub enum Kinds<'a> {
    /// Every kind.
    All,
    /// This one.
    One(u16),
    /// Those in a table, up to its first negative word.
    Listed(&'a [[u8; 4]]),
    /// The same after a [`Reach`](crate::image::Reach), which only a program with several pools or a `max` has a use for.
    Within(&'a [[u8; 4]]),
}

impl Kinds<'_> {
    /// Whether a kind is among them. None is within a reach, until that has been taken off.
    #[inline(always)]
    pub fn contains(self, kind: u16) -> bool {
        match self {
            Self::All => true,
            Self::Within(_) => false,
            Self::One(wanted) => kind == wanted,
            Self::Listed(table) => {
                let words = table.iter().map(|&word| i32::from_le_bytes(word));
                words.take_while(|&word| word >= 0).any(|word| word == i32::from(kind))
            }
        }
    }
}

/// A fault, and the instruction that met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    /// What went wrong.
    pub fault: Fault,
    /// Where.
    pub at: CodeIndex,
}

/// A program, its registers and its environment, ready for any number of runs.
pub struct Interpreter<'a, E> {
    code: &'a [Encoded],
    tables: &'a [[u8; 4]],
    program: &'a Program<'a>,
    /// The registers, then all the globals.
    addresses: &'a [Cell<i32>],
    registers: &'a Window,
    /// The words of `self`. Sibling calls pass them on, and leave them here only to unwind.
    fields: &'a Window,
    slot_mask: SlotMask,
    /// Where a dispatcher leaves its fault, so that it can return a plain number.
    trap: Trap,
    /// Until the sibling-call handlers next unwind.
    headroom: i32,
    /// What the code reaches.
    pub environment: E,
}

impl<'a, E: Environment<'a>> Interpreter<'a, E> {
    /// Whether the dispatcher is the `match`.
    pub const MATCHES: bool =
        E::WATCHED || E::METERED || matches!(E::DISPATCHER, Dispatcher::Match);

    /// `addresses` holds the registers and then the globals. `None` if it is less than a window.
    #[inline]
    pub fn new(
        program: &'a Program<'a>,
        addresses: &'a [Cell<i32>],
        environment: E,
    ) -> Option<Self> {
        let (image, registers) = (program.image(), addresses.first_chunk()?);
        let trap = Trap { fault: Fault::Internal, at: CodeIndex(0) };
        Some(Self {
            code: image.code,
            tables: image.tables,
            program,
            addresses,
            registers,
            fields: registers,
            slot_mask: image.shape.slot_mask(),
            trap,
            headroom: 0,
            environment,
        })
    }

    /// Runs one of the program's entries to its end, with `this` as `self`. Its words, `fields`, must not overlap the
    /// registers as far as the program's slots reach.
    #[inline(always)]
    pub fn run(
        &mut self,
        entry: EntryPoint<'a>,
        this: Ref,
        fields: &'a Window,
    ) -> Result<(), Trap> {
        if entry.0.is_empty() {
            return Ok(());
        }
        word(self.registers, SELF_REGISTER).set(this.to_word());
        if Self::MATCHES {
            self.fields = fields;
            let has_ended = matching::run(self, self.code.len().wrapping_sub(entry.0.len()));
            if has_ended { Ok(()) } else { Err(self.trap) }
        } else {
            sibling::run(self, entry.0, fields)
        }
    }

    /// Where an entry has got to after the choice of a state with which it begins. That holds for any entity whose
    /// state word is that in `fields`.
    #[inline(never)]
    pub fn past_choice_of_state(
        &mut self,
        entry: EntryPoint<'a>,
        fields: &'a Window,
    ) -> EntryPoint<'a> {
        let (mut code, registers) = (entry.0, self.registers);
        // A probe on the way must be heard in every update.
        while !E::PROBED
            && let [encoded, ..] = code
            && let instruction = Instruction(*encoded)
            && instruction.place(Operand::A) == Place::Field(STATE_FIELD)
        {
            let step = Step::new(self, encoded, code, instruction.field_bits(), registers, fields);
            let flow = match instruction.opcode() {
                Some(Opcode::IfEqualConstant) => step.if_equal_constant(),
                Some(Opcode::IfNotEqualConstant) => step.if_not_equal_constant(),
                Some(Opcode::Switch) => step.switch(),
                _ => break,
            };
            let distance = if let Ok(Flow::Forward(distance)) = flow { distance } else { 1 };
            code = code.get(distance..).unwrap_or_default();
        }
        EntryPoint(code)
    }

    /// Out of line: in the `match`, the host would cost every instruction registers.
    #[inline(never)]
    fn call_host(&mut self, intrinsic: IntrinsicId) -> Result<(), Fault> {
        self.environment.intrinsic(intrinsic).map(drop)
    }
}

/// Where to go after an instruction.
enum Flow {
    Next,
    /// This many instructions on.
    Forward(usize),
    /// This many instructions back.
    Back(usize),
    To(usize),
    /// To the handler that calls the host, whose arguments are in place. Only for sibling calls.
    ToHost(IntrinsicId),
    /// To the handler that runs the same instruction again, looking in every pool. Only for sibling calls.
    ToOtherPools,
    /// To the next instruction, with another `self`.
    Selected,
    End,
}

impl Flow {
    /// Where the instruction at `here` has jumped to, if it has.
    #[inline(always)]
    fn target(&self, here: usize) -> Option<usize> {
        match *self {
            Self::Forward(distance) => Some(here.wrapping_add(distance)),
            Self::Back(distance) => Some(here.wrapping_sub(distance)),
            Self::To(target) => Some(target),
            _ => None,
        }
    }
}
