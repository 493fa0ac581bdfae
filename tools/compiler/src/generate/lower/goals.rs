//! A goal is an invariant that keeps a countdown, and breaks when that runs out.
//!
//! An entity's countdown is one of its words, so a release ends it and a spawn begins at zero.

use super::Lowering;
use crate::generate::code::{Code, Value};
use crate::tree::{Deadline, Invariant, Kinds};
use camwheel_vm::instruction::Opcode;

const NOT_PENDING: Value = Value::Constant(0);
const NONE: Value = Value::Constant(0);

impl<'p> Lowering<'_, 'p> {
    pub fn goal(mut self, goal: &'p Invariant, deadline: &'p Deadline) -> Code {
        self.enter(&goal.body);
        let Some((variable, _)) = goal.each else {
            self.count_down(goal, deadline, |this| {
                _ = this.code.add(Opcode::FailInvariant, &[NONE])
            });
            return self.finish(Opcode::End);
        };
        // A run goes on after a `quirk goal` is missed, so the entities after the culprit must be counted too.
        let culprit = self.code.snapshot(NONE);
        // Those of other kinds are visited as well, to drop what was pending when their kind changed.
        self.entity_loop(variable, &Kinds::All, |this| {
            this.count_down(goal, deadline, |this| {
                let is_blamed = this.code.label();
                this.code.add(Opcode::IfNotEqual, &[culprit, NONE]).to(is_blamed);
                this.code.copy(culprit, this.locals[variable.0]);
                this.code.mark(is_blamed);
            });
        });
        self.code.add(Opcode::IfEqual, &[culprit, NONE]).to(self.exit);
        self.code.add(Opcode::FailInvariant, &[culprit]);
        self.finish(Opcode::End)
    }

    /// One frame's check, of the world or of one entity.
    fn count_down(
        &mut self,
        goal: &'p Invariant,
        deadline: &'p Deadline,
        miss: impl FnOnce(&mut Self),
    ) {
        let [is_pending, is_over, done] = [(); 3].map(|()| self.code.label());
        let countdown = self.address(&deadline.countdown);
        self.branch(&deadline.applies, false, is_over);
        let left = self.read(&countdown);
        self.code.add(Opcode::IfNotEqual, &[left, NOT_PENDING]).to(is_pending);
        self.branch(&deadline.trigger, false, done);
        // The check in the trigger's own frame is one of them.
        self.code.copy(left, Value::Constant((deadline.frames + 1) as i32));
        self.code.mark(is_pending);
        self.scope(|this| {
            goal.body.block.iter().for_each(|statement| this.statement(statement));
            this.branch(&goal.condition, true, is_over);
        });
        self.code.add(Opcode::Subtract, &[left, Value::Constant(1)]).writing(left);
        self.write(&countdown, left);
        self.code.add(Opcode::IfNotEqual, &[left, NOT_PENDING]).to(done);
        miss(self);
        self.code.mark(is_over);
        self.write(&countdown, NOT_PENDING);
        self.code.mark(done);
    }
}
