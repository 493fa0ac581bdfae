//! Statements.

use super::{Lowering, Returning};
use crate::generate::MAX_OPERATIONS;
use crate::generate::code::{Kind, Label, Operation, Value};
use crate::generate::meanings::Site;
use crate::tree::{Action, BinaryOperator, Block, Expression, Location, Statement};
use camwheel_vm::FIRST_ARGUMENT;
use camwheel_vm::instruction::{Opcode, Operand};

impl<'p> Lowering<'_, 'p> {
    pub(super) fn block(&mut self, block: &'p Block) {
        self.depth += 1;
        self.scope(|this| block.iter().for_each(|statement| this.statement(statement)));
        self.depth -= 1;
    }

    pub(super) fn statement(&mut self, statement: &'p Statement) {
        // The routine will be refused, so stop before it costs more.
        if self.code.operations.len() > MAX_OPERATIONS {
            return;
        }
        self.code.origin.location = statement.location;
        match &statement.action {
            Action::Block(block) => self.block(block),
            Action::Quirk(reason, block) => self.scope(|this| {
                this.code.origin.quirk = Some(this.unit.quirks.len());
                this.unit.quirks.push(reason);
                this.block(block);
            }),
            Action::If(arms, otherwise) => self.if_chain(arms, otherwise),
            Action::Match(subject, arms, otherwise) => {
                self.match_arms(subject, arms, otherwise, Self::block)
            }
            Action::Loop(driver, body) => self.scope(|this| this.any_loop(driver, body)),
            Action::Call(locals, call) => {
                let mut words = self.call(call).into_iter();
                locals.iter().for_each(|local| self.declare(*local, &mut words));
            }
            simple => self.simple_statement(simple),
        }
    }

    /// Apart from `statement`, so that deep nesting does not pay for all these locals at every level.
    fn simple_statement(&mut self, action: &'p Action) {
        match action {
            Action::Let(local, words) => {
                let words = self.values(words);
                self.declare(*local, &mut words.into_iter());
            }
            Action::Assign(place, value) => {
                let (address, value) = (self.address(place), self.value(value));
                self.write(&address, value);
            }
            Action::Update(place, operator, operand, value_type, risk) => {
                let address = self.address(place);
                let (old, operand) = (self.read(&address), self.value(operand));
                let new = self.binary(*operator, old, operand);
                self.code.guard(risk.as_deref(), &[old, operand]);
                // Bitwise operators keep a word within its type if both operands are.
                let is_bitwise = matches!(
                    operator,
                    BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor
                );
                let fits = operand
                    .constant()
                    .is_some_and(|constant| value_type.wrap(constant) == constant);
                let (address, stored_as) = address.for_rewriting(*value_type);
                let is_within = is_bitwise && fits && stored_as == *value_type;
                let stored = if is_within { new } else { self.wrap(stored_as, new) };
                if stored != new && !(is_bitwise && fits) {
                    self.code.guard_store(risk.as_deref(), new);
                }
                self.write(&address, stored);
            }
            Action::Discard(value) => _ = self.value(value),
            Action::Break => self.code.jump(self.loops.last().expect("checked").exit),
            Action::Continue => self.code.jump(self.loops.last().expect("checked").next_turn),
            Action::Return(words) => {
                let Returning { results, to } = self.returning.clone().unwrap_or_else(|| {
                    let results = self.code.result_temporaries().map(Value::Temporary).collect();
                    Returning { results, to: self.exit }
                });
                for (word, result) in self.values(words).into_iter().zip(results) {
                    self.code.copy(result, word);
                }
                self.drop_listed();
                self.code.jump(to);
            }
            Action::Goto(number) => self.change_state(Some(*number), self.exit),
            Action::Become(state) => {
                self.change_state(self.states[*state].1, self.states[*state].0)
            }
            Action::Wait { updates, unsigned } => {
                let site = self.site(updates, false);
                let (updates, resume) = (self.value(updates), self.code.label());
                let maximum = if *unsigned {
                    BinaryOperator::MaximumUnsigned
                } else {
                    BinaryOperator::Maximum
                };
                let updates = self.binary(maximum, updates, Value::Constant(1));
                self.suspend(updates, *unsigned, resume, site);
                self.code.mark(resume);
            }
            Action::WaitUntil(condition) => {
                let (resume, done) = (self.code.label(), self.code.label());
                self.code.mark(resume);
                self.branch(condition, true, done);
                let site = self.site(condition, true);
                self.suspend(Value::Constant(1), false, resume, site);
                self.code.mark(done);
            }
            Action::Release(entity) => {
                let entity = self.value(entity);
                self.code.add(Opcode::Release, &[entity]);
            }
            Action::Emit(event, arguments) => {
                let arguments = self.values(arguments);
                self.pass(&arguments, FIRST_ARGUMENT);
                self.code
                    .add(Opcode::Emit, &[])
                    .with(Operand::Arguments, arguments.len() as i32)
                    .with(Operand::Event, *event as i32);
            }
            Action::Assert(condition, message) => {
                let (holds, message) = (self.code.label(), self.unit.message(message));
                self.branch(condition, true, holds);
                self.code.add(Opcode::FailAssertion, &[]).with(Operand::Message, message);
                self.code.mark(holds);
            }
            Action::Fail(problem, address) => {
                let address = self.value(address);
                self.code.add(Opcode::FailScript, &[address]).with(Operand::Word, *problem as i32);
            }
            Action::Log(message, words) => {
                let origin = self.code.origin;
                let inputs = self.values(words);
                let log = Operation::of(Kind::Log(self.unit.logs.len()), origin);
                self.unit.logs.push((origin.location, message));
                self.code.push(Operation { inputs, ..log });
            }
            Action::Stop(outcome) => {
                let outcome = self.unit.message(outcome);
                self.code.add(Opcode::Stop, &[]).with(Operand::Message, outcome);
            }
            Action::Block(_)
            | Action::Call(..)
            | Action::Quirk(..)
            | Action::If(..)
            | Action::Match(..)
            | Action::Loop(..) => {
                unreachable!("lowered by `statement`")
            }
        }
    }

    fn if_chain(&mut self, arms: &'p [(Location, Expression, Block)], otherwise: &'p Block) {
        let done = self.code.label();
        for (location, condition, block) in arms {
            let next_arm = self.code.label();
            self.code.origin.location = *location;
            self.branch(condition, false, next_arm);
            self.block(block);
            self.code.jump(done);
            self.code.mark(next_arm);
        }
        self.block(otherwise);
        self.code.mark(done);
    }

    fn change_state(&mut self, number: Option<u8>, then: Label) {
        if let Some(number) = number {
            self.code.add(Opcode::SetState, &[]).with(Operand::Word, number.into());
        }
        self.code.jump(then);
    }

    fn site(&mut self, subject: &'p Expression, is_until: bool) -> u32 {
        let (state, body) = (self.code.origin.state, self.body.expect("a wait is in a body"));
        let site = Site { state, body, subject, is_until, loops_around: self.loops.len() };
        self.unit.meanings.add_site(site, self.array_words)
    }

    /// Its second target is where the update goes on meanwhile.
    fn suspend(&mut self, updates: Value, unsigned: bool, resume: Label, site: u32) {
        let suspend = Operation::of(
            Kind::Suspend { array_words: self.array_words, unsigned, site },
            self.code.origin,
        );
        self.code.push(Operation {
            inputs: vec![updates],
            targets: vec![resume, self.exit],
            ..suspend
        });
    }
}
