//! What each instruction does: one method for each row of the instruction table.

use super::{Environment, Flow, Interpreter, Kinds};
use crate::instruction::{Encoded, Instruction, Operand};
use crate::operations::{self, Checked};
use crate::{
    EventId, FIRST_ARGUMENT, Fault, IntrinsicId, MessageId, POOL_FIELD, Ref, SELF_REGISTER,
    STATE_FIELD, ScriptProblem, Window, data, word,
};
use core::cell::Cell;

/// There, a program without data must not pay for the code that reads it.
const IS_BARE_METAL: bool = cfg!(target_os = "none");

type Outcome = Result<Flow, Fault>;

/// One instruction, with its places found. Whatever it does not use is optimised away.
pub(super) struct Step<'s, 'a, E> {
    machine: &'s mut Interpreter<'a, E>,
    encoded: &'s Encoded,
    /// From this instruction to the end.
    code: &'s [Encoded],
    registers: &'a Window,
    fields: &'a Window,
    /// Also the place `out`.
    a: &'a Cell<i32>,
    b: &'a Cell<i32>,
    c: &'a Cell<i32>,
    keeps_to_first_pool: bool,
}

impl<'s, 'a, E: Environment<'a>> Step<'s, 'a, E> {
    #[inline(always)]
    pub(super) fn new(
        machine: &'s mut Interpreter<'a, E>,
        encoded: &'s Encoded,
        code: &'s [Encoded],
        field_bits: u8,
        registers: &'a Window,
        fields: &'a Window,
    ) -> Self {
        // Spelt out, since an unoptimised build would spend much of its time on anything more general.
        const { assert!(Operand::A.start() == 2 && Operand::B.start() == 3 && Operand::C.start() == 4) };
        let &[_, _, a, b, c, ..] = encoded;
        let a = word(
            if field_bits & const { Operand::A.field_bit() } == 0 { registers } else { fields },
            a,
        );
        let b = word(
            if field_bits & const { Operand::B.field_bit() } == 0 { registers } else { fields },
            b,
        );
        let c = word(
            if field_bits & const { Operand::C.field_bit() } == 0 { registers } else { fields },
            c,
        );
        Self { machine, encoded, code, registers, fields, a, b, c, keeps_to_first_pool: false }
    }

    /// The same, but leaving a ref of any other pool to [`Flow::ToOtherPools`]. The search for its slot would take
    /// registers that a sibling-call handler must save, whether or not it is made.
    #[inline(always)]
    pub(super) fn in_first_pool(self) -> Self {
        Self { keeps_to_first_pool: true, ..self }
    }

    #[inline(always)]
    fn value(&self, operand: Operand) -> i32 {
        operand.read(self.encoded)
    }

    #[inline(always)]
    fn size(&self, operand: Operand) -> usize {
        self.value(operand) as usize
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.machine.code.len().wrapping_sub(self.code.len())
    }

    #[inline(always)]
    fn control(&self) -> &'a Cell<i32> {
        word(self.registers, self.value(Operand::Control) as u8)
    }

    #[inline(always)]
    fn give(&self, value: i32) -> Outcome {
        put(self.a, value)
    }

    #[inline(always)]
    pub(super) fn out(&self) -> &'a Cell<i32> {
        self.a
    }

    #[inline(always)]
    fn through_data_instructions(&self) -> Outcome {
        let run = self.machine.environment.data_instructions().ok_or(Fault::Internal)?;
        self.give(run(self.machine.program, self.encoded, self.a.get(), self.b.get())?)
    }

    #[inline(always)]
    fn jump_if(&self, condition: bool) -> Outcome {
        Ok(if condition { Flow::Forward(self.size(Operand::Target)) } else { Flow::Next })
    }

    #[inline(always)]
    fn self_is_released(&self) -> bool {
        let (now, this) = (word(self.fields, POOL_FIELD), word(self.registers, SELF_REGISTER));
        !self.machine.slot_mask.same_generation(now.get(), this.get())
    }

    #[inline(always)]
    fn address(&self, element: usize) -> Result<&'a Cell<i32>, Fault> {
        self.machine.addresses.get(self.size(Operand::Address) + element).ok_or(Fault::Internal)
    }

    /// The slot that the ref in a place names. `None` leaves it to [`Flow::ToOtherPools`].
    #[inline(always)]
    fn entity(&self, place: &Cell<i32>) -> Result<Option<&'a Window>, Fault> {
        let (environment, entity) = (&self.machine.environment, Ref::from_word(place.get()));
        if self.keeps_to_first_pool {
            return Ok(environment.entity_of_first_pool(entity));
        }
        environment.entity(entity).map(Some).ok_or_else(|| Fault::of_ref(entity))
    }

    #[inline(always)]
    fn with_field(&self, element: usize, action: impl FnOnce(&Cell<i32>)) -> Outcome {
        let Some(entity) = self.entity(self.b)? else { return Ok(Flow::ToOtherPools) };
        action(word(entity, (self.size(Operand::Field) + element) as u8));
        Ok(Flow::Next)
    }

    /// `None` leaves it to [`Flow::ToOtherPools`].
    #[inline(always)]
    fn is_alive(&self, entity: Ref) -> Option<bool> {
        let environment = &self.machine.environment;
        if self.keeps_to_first_pool {
            return environment.is_alive_in_first_pool(entity);
        }
        Some(environment.is_alive(entity))
    }

    #[inline(always)]
    fn element(&self, index: &Cell<i32>, length: Operand) -> Result<usize, Fault> {
        let (index, length) = (index.get(), self.value(length) as u32);
        if (index as u32) < length {
            Ok(index as usize)
        } else {
            Err(Fault::BadIndex { index, length })
        }
    }

    /// The tables from its `table` on.
    #[inline(always)]
    fn table(&self) -> &'a [[u8; 4]] {
        self.machine.tables.get(self.size(Operand::Table)..).unwrap_or_default()
    }

    #[inline(always)]
    fn open_list(self, kinds: Kinds<'_>) -> Outcome {
        let (counter, list) = (self.control(), self.value(Operand::List) as u8);
        put(counter, self.machine.environment.fill_list(list, kinds).into())
    }
}

#[inline(always)]
fn put(place: &Cell<i32>, value: i32) -> Outcome {
    place.set(value);
    Ok(Flow::Next)
}

/// Methods of [`Step`], all inlined into the dispatchers.
macro_rules! behaviours {
    ($(fn $name:ident($step:ident) $body:block)*) => {
        impl<'a, E: Environment<'a>> Step<'_, 'a, E> {
            $(#[inline(always)] pub(super) fn $name($step) -> Outcome $body)*
        }
    };
}

/// The behaviour of each instruction that only works something out.
macro_rules! define_operations {
    (
        tests { $($_tested:ident $test:ident($($tested:ident),*) = $_holds:expr;)* }
        $($_group:ident { $($_opcode:ident $name:ident($($input:ident),*) = $_result:expr;)* })*
    ) => {
        behaviours! {
            $(fn $test(self) { self.jump_if(operations::$test($(input!(self, $tested)),*)) })*
            $($(fn $name(self) { self.give(operations::$name($(input!(self, $input)),*).checked()?) })*)*
        }
    };
}

/// The value of the operand that has this name in the reference.
macro_rules! input {
    ($step:ident, word) => {
        $step.value(Operand::Word)
    };
    ($step:ident, short) => {
        $step.value(Operand::Short)
    };
    ($step:ident, addend) => {
        $step.value(Operand::Addend)
    };
    ($step:ident, mask) => {
        $step.value(Operand::Mask)
    };
    ($step:ident, factor) => {
        $step.value(Operand::Factor)
    };
    ($step:ident, shift) => {
        $step.value(Operand::Shift)
    };
    ($step:ident, $place:ident) => {
        $step.$place.get()
    };
}

operation_table!(define_operations);

behaviours! {
    fn end(self) { Ok(Flow::End) }
    fn jump(self) { self.jump_if(true) }
    fn if_released(self) { self.jump_if(self.self_is_released()) }
    fn return_to_caller(self) { Ok(Flow::To((self.control().get() as u16).into())) }
    fn call(self) {
        self.control().set(self.position().wrapping_add(1) as i32);
        Ok(Flow::To(self.size(Operand::Routine)))
    }
    fn switch(self) {
        let case = 1 + (self.a.get() as u32).min(self.value(Operand::Cases) as u32) as usize;
        let jump = self.code.get(case).ok_or(Fault::Internal)?;
        Ok(Flow::Forward(case + Instruction(*jump).get(Operand::Target) as usize))
    }

    fn open_loop(self) { put(self.control(), self.value(Operand::Turns)) }
    fn each(self) { self.open_list(Kinds::All) }
    fn each_of_kind(self) {
        let kind = self.value(Operand::Kind) as u16;
        self.open_list(Kinds::One(kind))
    }
    fn each_of_kinds(self) {
        let table = self.table();
        self.open_list(Kinds::Listed(table))
    }
    fn each_within(self) {
        let table = self.table();
        self.open_list(Kinds::Within(table))
    }
    fn visit(self) {
        let position = (self.control().get() as usize).wrapping_sub(1);
        let entity = self.machine.environment.listed(self.value(Operand::List) as u8, position);
        self.a.set(entity.to_word());
        let Some(is_alive) = self.is_alive(entity) else { return Ok(Flow::ToOtherPools) };
        self.jump_if(!is_alive)
    }
    fn repeat(self) {
        let turns_left = self.control().get().wrapping_sub(1);
        self.control().set(turns_left);
        Ok(if turns_left > 0 { Flow::Back(self.size(Operand::Head)) } else { Flow::Next })
    }
    fn next(self) {
        self.a.set(self.a.get().wrapping_add(1));
        self.repeat()
    }

    fn load(self) { self.give(self.address(0)?.get()) }
    fn store(self) { put(self.address(0)?, self.a.get()) }
    fn load_element(self) { self.give(self.address(self.element(self.b, Operand::Length)?)?.get()) }
    fn store_element(self) { put(self.address(self.element(self.b, Operand::Length)?)?, self.a.get()) }
    fn get(self) { self.with_field(0, |field| self.a.set(field.get())) }
    fn set(self) { self.with_field(0, |field| field.set(self.a.get())) }
    fn get_element(self) { self.with_field(self.element(self.c, Operand::Width)?, |field| self.a.set(field.get())) }
    fn set_element(self) { self.with_field(self.element(self.c, Operand::Width)?, |field| field.set(self.a.get())) }
    fn check_index(self) { self.element(self.a, Operand::Word).map(|_| Flow::Next) }
    fn load_table(self) {
        let position = self.size(Operand::Table) + self.element(self.b, Operand::Length)?;
        self.give(i32::from_le_bytes(*self.machine.tables.get(position).ok_or(Fault::Internal)?))
    }

    fn read_data(self) {
        if IS_BARE_METAL {
            return self.through_data_instructions();
        }
        self.give(data::read(self.machine.program, self.encoded, self.b.get())?)
    }

    fn set_state(self) {
        if !self.self_is_released() {
            word(self.fields, STATE_FIELD).set(self.value(Operand::Word));
        }
        Ok(Flow::Next)
    }
    fn select(self) {
        let Some(fields) = self.entity(self.a)? else { return Ok(Flow::ToOtherPools) };
        self.machine.fields = fields;
        word(self.registers, SELF_REGISTER).set(self.a.get());
        Ok(Flow::Selected)
    }
    fn deselect(self) {
        let earlier = self.a.get();
        if Ref::from_word(earlier).is_none() { put(word(self.registers, SELF_REGISTER), earlier) } else { self.select() }
    }
    fn spawn(self) { put(self.a, self.machine.environment.spawn(self.b.get() as u16).to_word()) }
    fn release(self) { self.machine.environment.release(Ref::from_word(self.a.get())).map(|()| Flow::Next) }
    fn set_kind(self) {
        self.machine.environment.set_kind(Ref::from_word(self.b.get()), self.a.get() as u16).map(|()| Flow::Next)
    }
    fn alive(self) {
        let Some(is_alive) = self.is_alive(Ref::from_word(self.b.get())) else { return Ok(Flow::ToOtherPools) };
        self.give(is_alive.into())
    }
    fn count(self) { self.give(self.machine.environment.count(Some(self.b.get() as u16)).into()) }
    fn count_all(self) { self.give(self.machine.environment.count(None).into()) }
    fn random(self) { put(self.a, self.machine.environment.random(self.b.get())?) }
    fn frame(self) { self.give(self.machine.environment.frame() as i32) }
    fn intrinsic(self) {
        let (first, second) = (self.b.get(), self.c.get());
        let intrinsic = IntrinsicId(self.value(Operand::Intrinsic) as u16);
        word(self.registers, FIRST_ARGUMENT).set(first);
        word(self.registers, FIRST_ARGUMENT + 1).set(second);
        if !Interpreter::<E>::MATCHES {
            return Ok(Flow::ToHost(intrinsic));
        }
        self.machine.call_host(intrinsic)?;
        self.give(word(self.registers, FIRST_ARGUMENT).get())
    }
    fn emit(self) {
        let (event, arguments) = (EventId(self.value(Operand::Event) as u16), self.value(Operand::Arguments) as u8);
        self.machine.environment.emit(event, arguments);
        Ok(Flow::Next)
    }
    fn stop(self) {
        let outcome = MessageId(self.value(Operand::Message) as u16);
        self.machine.environment.stop(outcome);
        Ok(Flow::Next)
    }
    fn fail_assertion(self) { Err(Fault::Assertion(MessageId(self.value(Operand::Message) as u16))) }
    fn fail_script(self) {
        if IS_BARE_METAL {
            return self.through_data_instructions();
        }
        Err(ScriptProblem::fault(self.value(Operand::Word) as u8, self.a.get() as u32))
    }
    fn fail_loop(self) { Err(Fault::LoopLimit) }
    fn fail_invariant(self) { Err(Fault::Invariant(Ref::from_word(self.a.get()))) }
}
