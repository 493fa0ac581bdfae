//! A function of a [`Cycle`], as a routine that can pause.

use super::{Lowering, Returning};
use crate::generate::callees::Calls;
use crate::generate::code::{Code, Kind, Label, Operation, Value};
use crate::generate::recursion::Cycle;
use crate::tree::{Block, Function, FunctionId, Kinds, LocalId, Loop};
use camwheel_vm::KIND_FIELD;
use camwheel_vm::instruction::{Opcode, Operand};

const ZERO: Value = Value::Constant(0);
const ONE: Value = Value::Constant(1);

/// The refs that the loops over entities keep while the routine is paused.
#[derive(Clone, Copy, Default)]
pub(super) struct Listing {
    /// Where the outermost loop around the statement began to list its refs.
    first_listed: Option<Value>,
    /// The most refs that the loops around the statement list.
    listed_words: u32,
    /// The most that those and a callee's have come to.
    most_listed_words: u32,
}

impl<'p> Lowering<'_, 'p> {
    /// Also gives the most refs that it and its callees list at once.
    pub fn member(mut self, function: &'p Function) -> (Code, u32) {
        let shared = self.cycle().shared;
        let words = || (shared.first_word..).map(Value::Register);
        let results = words().take(function.result_words).collect();
        self.returning = Some(Returning { results, to: self.exit });
        self.enter_function(function);
        let is_fresh = self.code.label();
        self.code.add(Opcode::IfEqual, &[shared.is_paused, ZERO]).to(is_fresh);
        self.code.push(Operation::of(Kind::Resume, self.code.origin)).to(is_fresh);
        self.code.mark(is_fresh);
        self.function_body(function, words());
        let listed_words = self.listing.most_listed_words;
        (self.finish(Opcode::Return), listed_words)
    }

    fn cycle(&self) -> &Cycle {
        self.unit.cycle.as_ref().expect("only a cycle's routines pause")
    }

    /// Whether a call of this function may pause.
    pub(super) fn is_in_cycle(&self, function: FunctionId) -> bool {
        self.unit.cycle.as_ref().is_some_and(|cycle| cycle.holds(function))
    }

    pub(super) fn may_pause(&self, driver: &Loop, body: &Block) -> bool {
        self.unit.cycle.is_some()
            && Calls::of_turn(driver, body).0.iter().any(|&(callee, _)| self.is_in_cycle(callee))
    }

    pub(super) fn call_in_cycle(
        &mut self,
        function: FunctionId,
        receiver: Option<Value>,
        arguments: &[Value],
    ) -> Vec<Value> {
        let (shared, resume) = (self.cycle().shared, self.code.label());
        self.pass(arguments, shared.first_word);
        if let Some(&member) = self.cycle().members.get(&function) {
            let (routine, has_returned) = (member.routine as i32, self.code.label());
            self.count_listed(member.listed_words);
            self.code.mark(resume);
            self.as_self(receiver, |this| {
                this.code.add(Opcode::Call, &[]).with(Operand::Routine, routine);
            });
            self.code.add(Opcode::IfEqual, &[shared.is_paused, ZERO]).to(has_returned);
            self.pause(resume).with(Operand::Routine, routine);
            self.code.mark(has_returned);
        } else {
            if let Some(receiver) = receiver {
                // A bad ref faults here, on the call's own line.
                self.code.compute(Opcode::Get, &[receiver], &[(Operand::Field, KIND_FIELD.into())]);
            }
            if let Some(next_self) = shared.receiver {
                self.code.copy(next_self, receiver.unwrap_or(Value::THIS));
            }
            self.code.copy(shared.is_paused, ONE);
            self.pause(resume);
            self.code.mark(resume);
            self.code.copy(shared.is_paused, ZERO);
        }
        self.receive(shared.first_word, self.unit.program.functions[function.0].result_words)
    }

    fn pause(&mut self, resume: Label) -> &mut Operation {
        let kind = Kind::Suspend { array_words: self.array_words, unsigned: false, site: 0 };
        self.code.push(Operation::of(kind, self.code.origin)).to(resume)
    }

    /// Notes that so many refs may be listed on top of those of the loops around.
    fn count_listed(&mut self, words: u32) {
        let Listing { listed_words, most_listed_words, .. } = &mut self.listing;
        *most_listed_words = listed_words.saturating_add(words).max(*most_listed_words);
    }

    /// A loop over entities whose body may pause. It first copies its list to where no inner call can change it.
    pub(super) fn listed_loop(
        &mut self,
        variable: LocalId,
        kinds: &Kinds,
        body: &'p Block,
        exit: Label,
    ) {
        let (outside, most) = (self.listing, self.most_entities(kinds));
        let &Cycle { shared, list_address, .. } = self.cycle();
        // The length is filled in when the whole cycle has been lowered.
        let list = [(Operand::Length, 0), (Operand::Address, list_address as i32)];
        let first = self.code.snapshot(shared.listed);
        self.each_entity(kinds, |this, entity| {
            this.code.add(Opcode::StoreElement, &[entity, shared.listed]).settings.extend(list);
            this.code.add(Opcode::Add, &[shared.listed, ONE]).writing(shared.listed);
        });
        self.code
            .add(Opcode::Maximum, &[shared.most_listed, shared.listed])
            .writing(shared.most_listed);

        self.count_listed(most);
        self.listing.first_listed.get_or_insert(first);
        self.listing.listed_words = outside.listed_words.saturating_add(most);
        let (position, done) = (self.code.snapshot(first), self.code.label());
        self.code.add(Opcode::IfEqual, &[position, shared.listed]).to(exit);
        self.code.add(Opcode::Loop, &[]).with(Operand::Turns, most as i32);
        let head = self.turn(done, |this, next_turn| {
            let entity = this.code.compute(Opcode::LoadElement, &[position], &list);
            let is_alive = this.code.compute(Opcode::Alive, &[entity], &[]);
            this.code.add(Opcode::IfEqual, &[is_alive, ZERO]).to(next_turn);
            this.declare(variable, &mut std::iter::once(entity));
            this.block(body);
        });
        self.code.add(Opcode::Add, &[position, ONE]).writing(position);
        self.code.add(Opcode::IfEqual, &[position, shared.listed]).to(done);
        self.code.add(Opcode::Repeat, &[]).to(head);
        self.code.mark(done);
        self.code.copy(shared.listed, first);
        self.listing = Listing { most_listed_words: self.listing.most_listed_words, ..outside };
    }

    /// Before a `return`, drops the refs of the loops that it leaves.
    pub(super) fn drop_listed(&mut self) {
        if let Some(first) = self.listing.first_listed {
            self.code.copy(self.cycle().shared.listed, first);
        }
    }

    /// The most entities of these kinds that can be alive at once.
    fn most_entities(&self, kinds: &Kinds) -> u32 {
        let reach = match kinds {
            Kinds::Only(kinds) => self.unit.homes.reach(kinds),
            Kinds::All => None,
        };
        reach.map_or(self.unit.program.capacity(), |reach| reach.most).into()
    }
}
