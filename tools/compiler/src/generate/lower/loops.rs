//! Loops. Each tests at its foot, and is closed by the one instruction that may go backward.
//!
//! A loop's control register lasts only for the update. So a loop that waits also counts its turns in a variable, which
//! the wait keeps, and the control register is there only to bound the update. So does one that pauses in a recursion.

use super::{LoopExits, Lowering};
use crate::generate::code::{Label, Value};
use crate::generate::meanings::Meaning;
use crate::tree::{BinaryOperator, Block, Comparison, Kinds, LocalId, Loop, Variable};
use camwheel_vm::instruction::{Opcode, Operand};

/// If every turn of a loop waits, an update can only finish one turn and begin the next.
pub const TURNS_TOUCHED: u32 = 2;

/// How a loop that is interrupted knows that it has reached its `max`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tally {
    /// By a variable for that alone.
    Own,
    /// By its counter, which begins at this.
    CounterFrom(i32),
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn any_loop(&mut self, driver: &'p Loop, body: &'p Block) {
        let exit = self.code.label();
        let is_interrupted = self.waits(body) || self.may_pause(driver, body);
        match *driver {
            Loop::Counted { turns: 0, .. } => {}
            Loop::Counted { variable, first, turns } => {
                let counter = self.loop_variable(variable, Value::Constant(first));
                let last = first.wrapping_add_unsigned(turns - 1);
                self.unit
                    .meanings
                    .note(counter, Meaning::Counter(self.local(variable), first, last));
                self.code.add(Opcode::Loop, &[]).with(Operand::Turns, turns as i32);
                let head = self.turn(exit, |this, _| this.block(body));
                if is_interrupted {
                    self.code.add(Opcode::IfEqual, &[counter, Value::Constant(last)]).to(exit);
                }
                self.code.add(Opcode::Next, &[]).writing(counter).to(head);
            }
            Loop::Range { variable, ref first, ref last, inclusive, unsigned, limit } => {
                let (first, last) = (self.value(first), self.value(last));
                let counter = self.loop_variable(variable, first);
                let in_range = match (inclusive, unsigned) {
                    (false, false) => Comparison::Less,
                    (false, true) => Comparison::LessUnsigned,
                    (true, false) => Comparison::LessOrEqual,
                    (true, true) => Comparison::LessOrEqualUnsigned,
                };
                self.compare(in_range, counter, last, false, exit);
                let last = self.binary(
                    BinaryOperator::Subtract,
                    last,
                    Value::Constant((!inclusive).into()),
                );
                self.unit.meanings.note(last, Meaning::Bound(self.local(variable)));
                // From a constant, the counter itself says how many turns have been taken.
                let first = first.constant().filter(|_| !self.code.origin.is_in_state());
                if let Some((first, limit @ 1..)) = first.zip(limit) {
                    let last = first.wrapping_add_unsigned(limit - 1);
                    self.unit
                        .meanings
                        .note(counter, Meaning::Counter(self.local(variable), first, last));
                }
                let tally = is_interrupted.then(|| first.map_or(Tally::Own, Tally::CounterFrom));
                // In a task the bound may become a constant, which an edit can lower past a saved counter.
                let is_done = match (self.code.origin.is_in_task, unsigned) {
                    (false, _) => Comparison::Equal,
                    (true, false) => Comparison::GreaterOrEqual,
                    (true, true) => Comparison::GreaterOrEqualUnsigned,
                };
                self.limited_loop(limit, tally, body, exit, Some(counter), |this| {
                    this.compare(is_done, counter, last, true, exit)
                });
            }
            Loop::While { ref condition, limit } => {
                self.branch(condition, false, exit);
                let tally = is_interrupted.then_some(Tally::Own);
                self.limited_loop(limit, tally, body, exit, None, |this| {
                    this.branch(condition, false, exit)
                });
            }
            Loop::Entities(variable, ref kinds) if is_interrupted => {
                self.listed_loop(variable, kinds, body, exit)
            }
            Loop::Entities(variable, ref kinds) => {
                self.entity_loop(variable, kinds, |this| this.block(body))
            }
        }
        self.code.mark(exit);
    }

    pub(super) fn entity_loop(
        &mut self,
        variable: LocalId,
        kinds: &Kinds,
        body: impl FnOnce(&mut Self),
    ) {
        self.each_entity(kinds, |this, entity| {
            this.locals[variable.0] = entity;
            if this.unit.declared.is_some() {
                this.loop_variable(variable, entity);
            }
            body(this);
        });
    }

    pub(super) fn each_entity(&mut self, kinds: &Kinds, body: impl FnOnce(&mut Self, Value)) {
        let (exit, entity) = (self.code.label(), self.code.temporary());
        match kinds {
            Kinds::Only(kinds) if self.unit.homes.reach(kinds).is_some() => {
                let table = self.unit.kind_table(kinds, self.unit.homes.reach(kinds));
                self.code.add(Opcode::EachWithin, &[]).with(Operand::Table, table)
            }
            Kinds::Only(kinds) if kinds.len() == 1 => {
                self.code.add(Opcode::EachOfKind, &[]).with(Operand::Kind, kinds[0].into())
            }
            Kinds::Only(kinds) => {
                let table = self.unit.kind_table(kinds, None);
                self.code.add(Opcode::EachOfKinds, &[]).with(Operand::Table, table)
            }
            Kinds::All => self.code.add(Opcode::Each, &[]),
        };
        let head = self.turn(exit, |this, next_turn| {
            this.code.add(Opcode::Visit, &[]).writing(entity).to(next_turn);
            body(this, entity);
        });
        self.code.add(Opcode::Repeat, &[]).to(head);
        self.code.mark(exit);
    }

    fn local(&self, variable: LocalId) -> &'p Variable {
        &self.body.expect("a variable is in a body").locals[variable.0]
    }

    fn loop_variable(&mut self, variable: LocalId, first: Value) -> Value {
        self.declare(variable, &mut std::iter::once(first));
        self.locals[variable.0]
    }

    /// A loop with a `max`, or in which every turn waits, whose first turn is due. `leave_if_done` jumps to `exit` unless another is.
    fn limited_loop(
        &mut self,
        limit: Option<u32>,
        tally: Option<Tally>,
        body: &'p Block,
        exit: Label,
        counter: Option<Value>,
        leave_if_done: impl FnOnce(&mut Self),
    ) {
        let too_many = self.code.label();
        if limit != Some(0) {
            let turns_left = limit.filter(|_| tally == Some(Tally::Own));
            let turns_left =
                turns_left.map(|limit| self.code.snapshot(Value::Constant(limit as i32)));
            let turns = limit.unwrap_or(TURNS_TOUCHED);
            turns_left.inspect(|&left| self.unit.meanings.note(left, Meaning::TurnsLeft(turns)));
            self.code.add(Opcode::Loop, &[]).with(Operand::Turns, turns as i32);
            let head = self.turn(exit, |this, _| this.block(body));
            leave_if_done(self);
            if let Some(turns_left) = turns_left {
                self.code
                    .add(Opcode::Subtract, &[turns_left, Value::Constant(1)])
                    .writing(turns_left);
                self.code.add(Opcode::IfEqual, &[turns_left, Value::Constant(0)]).to(too_many);
            } else if let (Some(limit), Some(Tally::CounterFrom(first)), Some(counter)) =
                (limit, tally, counter)
            {
                let last_allowed = Value::Constant(first.wrapping_add_unsigned(limit - 1));
                self.code.add(Opcode::IfEqual, &[counter, last_allowed]).to(too_many);
            }
            self.code
                .add(if counter.is_some() { Opcode::Next } else { Opcode::Repeat }, &[])
                .to(head)
                .out = counter;
        }
        self.code.mark(too_many);
        self.code.add(Opcode::FailLoop, &[]);
    }

    /// One turn, up to where `continue` goes, which `body` is given. Gives the loop's head.
    pub(super) fn turn(&mut self, exit: Label, body: impl FnOnce(&mut Self, Label)) -> Label {
        let (head, next_turn) = (self.code.label(), self.code.label());
        self.code.mark(head);
        self.loops.push(LoopExits { next_turn, exit });
        self.scope(|this| body(this, next_turn));
        self.loops.pop();
        self.code.mark(next_turn);
        head
    }
}
