//! The loop that makes each call of a cycle's head, and keeps the frames of those that are waiting for one.
//!
//! A small stack lies in registers, which are not state. A large one lies in the globals, and is zeroed again before
//! the driver returns, so no hash or snapshot ever sees what it held.

use super::Shared;
use crate::generate::code::{Code, Origin, Temporary, Value};
use crate::generate::{Aim, Excess, Unit};
use crate::tree::{Function, Location};
use camwheel_vm::instruction::{Opcode, Operand};

/// A stack lies in registers if it ends below this one, which leaves the rest to the callers.
const END_OF_STACK_REGISTERS: u32 = 112;

const ZERO: Value = Value::Constant(0);
const ONE: Value = Value::Constant(1);

/// What a driver must know of its cycle.
pub struct Plan {
    pub shared: Shared,
    pub most_calls: u32,
    pub frame_words: u32,
    pub list_address: u32,
    pub list_words: u32,
}

/// Arrays of one length, one after another. The stack has one for each word of a frame.
#[derive(Clone, Copy)]
struct Columns {
    address: u32,
    length: u32,
    count: u32,
}

impl Columns {
    /// The operands that name each.
    fn operands(self) -> impl Iterator<Item = [(Operand, i32); 2]> {
        (0..self.count).filter(move |_| self.length > 0).map(move |column| {
            let address = self.address + column * self.length;
            [(Operand::Length, self.length as i32), (Operand::Address, address as i32)]
        })
    }

    fn store(self, code: &mut Code, row: Value, values: impl IntoIterator<Item = Value>) {
        for (operands, value) in self.operands().zip(values) {
            code.add(Opcode::StoreElement, &[value, row]).settings.extend(operands);
        }
    }

    fn load(self, code: &mut Code, row: Value, places: &[Value]) {
        for (operands, &place) in self.operands().zip(places) {
            code.add(Opcode::LoadElement, &[row]).writing(place).settings.extend(operands);
        }
    }

    /// Zeroes the first so many rows.
    fn wipe(self, code: &mut Code, rows: Value) {
        if self.operands().next().is_none() {
            return;
        }
        let (row, head, done) = (code.snapshot(ZERO), code.label(), code.label());
        let zero = code.compute(Opcode::Constant, &[], &[(Operand::Word, 0)]);
        code.add(Opcode::Loop, &[]).with(Operand::Turns, self.length as i32);
        code.mark(head);
        code.add(Opcode::IfEqual, &[row, rows]).to(done);
        self.store(code, row, std::iter::repeat(zero));
        code.add(Opcode::Next, &[]).writing(row).to(head);
        code.mark(done);
    }
}

impl Unit<'_> {
    /// The head's routine is the last that the unit has.
    pub(super) fn driver(
        &mut self,
        head: &Function,
        Plan { shared, most_calls, frame_words, list_address, list_words }: Plan,
    ) -> Result<Code, Excess> {
        let routine = self.functions.len() - 1;
        let count = frame_words + u32::from(shared.receiver.is_some());
        let mut stack = Columns { address: 0, length: most_calls - 1, count };
        let stack_words = stack.count * stack.length;
        let end = u32::from(self.functions[routine].routine.end_register) + stack_words;
        let is_in_globals =
            stack_words > 0 && (end > END_OF_STACK_REGISTERS || self.aim == Aim::Registers);
        if is_in_globals {
            stack.address = self.next_address();
            self.reserve_globals(stack_words)?;
        }

        let (parameters, results) = (head.parameter_words(), head.result_words as u32);
        // With no line, a debugger steps through it without stopping.
        let line = if self.declared.is_some() { 0 } else { head.body.location.line };
        let mut code = Code {
            parameters,
            results,
            temporaries: parameters + results,
            array_words: if is_in_globals { 0 } else { stack_words },
            origin: Origin {
                location: Location { line, ..head.body.location },
                ..Origin::default()
            },
            ..Code::default()
        };
        let words = || (shared.first_word..).map(Value::Register);
        for (parameter, word) in (0..parameters).zip(words()) {
            code.copy(word, Value::Temporary(Temporary(parameter)));
        }
        code.copy(shared.is_paused, ZERO);
        if list_words > 0 {
            code.copy(shared.listed, ZERO);
            code.copy(shared.most_listed, ZERO);
        }
        let [depth, deepest] = [(); 2].map(|()| code.snapshot(ZERO));
        let calls_left = code.snapshot(Value::Constant(most_calls as i32));
        let [own_self, this] = [(); 2].map(|()| code.snapshot(Value::THIS));
        let frame = shared.frame(0).take(frame_words as usize);
        let frame = Vec::from_iter(frame.chain(shared.receiver.map(|_| this)));

        let [turn, has_returned, next_turn, done, is_within_limit] = [(); 5].map(|()| code.label());
        code.add(Opcode::Loop, &[]).with(Operand::Turns, 2 * most_calls as i32 - 1);
        code.mark(turn);
        code.add(Opcode::Call, &[]).with(Operand::Routine, routine as i32);
        code.add(Opcode::IfEqual, &[shared.is_paused, ZERO]).to(has_returned);
        code.add(Opcode::Subtract, &[calls_left, ONE]).writing(calls_left);
        code.add(Opcode::IfEqual, &[calls_left, ZERO]).to(done);
        stack.store(&mut code, depth, frame.iter().copied());
        code.add(Opcode::Add, &[depth, ONE]).writing(depth);
        if is_in_globals {
            code.add(Opcode::Maximum, &[deepest, depth]).writing(deepest);
        }
        shared.receiver.into_iter().for_each(|receiver| code.copy(this, receiver));
        code.copy(shared.is_paused, ZERO);
        code.jump(next_turn);

        code.mark(has_returned);
        code.add(Opcode::IfEqual, &[depth, ZERO]).to(done);
        code.add(Opcode::Subtract, &[depth, ONE]).writing(depth);
        stack.load(&mut code, depth, &frame);
        code.copy(shared.is_paused, ONE);
        code.mark(next_turn);
        if shared.receiver.is_some() {
            code.add(Opcode::Deselect, &[this]);
        }
        code.add(Opcode::Repeat, &[]).to(turn);

        code.mark(done);
        if is_in_globals {
            stack.wipe(&mut code, deepest);
        }
        Columns { address: list_address, length: list_words, count: 1 }
            .wipe(&mut code, shared.most_listed);
        for (result, word) in code.result_temporaries().zip(words()) {
            code.copy(Value::Temporary(result), word);
        }
        code.add(Opcode::IfEqual, &[shared.is_paused, ZERO]).to(is_within_limit);
        if shared.receiver.is_some() {
            code.add(Opcode::Deselect, &[own_self]);
        }
        let name = &head.name;
        let message = self.message(format!(
            "one call of `{name}` came to more calls of it than its `max {most_calls}`"
        ));
        code.add(Opcode::FailAssertion, &[]).with(Operand::Message, message).origin.location =
            head.body.location;
        code.mark(is_within_limit);
        code.add(Opcode::Return, &[]);
        Ok(code)
    }
}
