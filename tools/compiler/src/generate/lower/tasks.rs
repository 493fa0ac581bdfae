//! Tasks. Each call is a copy of the task's body, so its waits are those of whatever called it.

use super::{Lowering, Returning};
use crate::generate::code::Value;
use crate::generate::{Excess, MOST_DEPTH};
use crate::tree::{Action, Block, Call, Callee, Function, LocalId, Program};
use std::mem::replace;

/// Which blocks of a program can wait.
pub struct Waiting {
    /// For each function, whether a call of it can.
    functions: Vec<bool>,
}

impl Waiting {
    pub fn of(program: &Program) -> Self {
        let mut waiting = Self { functions: Vec::new() };
        for function in &program.functions {
            waiting.functions.push(function.is_task && waiting.waits(&function.body.block));
        }
        waiting
    }

    /// Whether a block can wait, itself or in a task.
    pub fn waits(&self, block: &Block) -> bool {
        block.iter().any(|statement| match &statement.action {
            Action::Wait { .. } | Action::WaitUntil(_) => true,
            Action::Call(_, Call { callee: Callee::Function(callee), .. }) => {
                self.functions[callee.0]
            }
            Action::Block(inner) | Action::Quirk(_, inner) | Action::Loop(_, inner) => {
                self.waits(inner)
            }
            Action::If(arms, otherwise) => {
                arms.iter().any(|(_, _, arm)| self.waits(arm)) || self.waits(otherwise)
            }
            Action::Match(_, arms, otherwise) => {
                arms.iter().any(|(_, arm)| self.waits(arm)) || self.waits(otherwise)
            }
            _ => false,
        })
    }
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn waits(&self, block: &Block) -> bool {
        self.unit.waiting.waits(block)
    }

    /// Adds a copy of a task's body, and gives its results.
    pub(super) fn expand_task(&mut self, task: &'p Function, arguments: &[Value]) -> Vec<Value> {
        let results: Vec<Value> = (0..task.result_words).map(|_| self.code.temporary()).collect();
        if self.depth > MOST_DEPTH {
            self.unit.refusal.get_or_insert(Excess::TaskDepth.at(self.code.origin.location));
            return results;
        }
        let done = self.code.label();
        let returning = self.returning.replace(Returning { results: results.clone(), to: done });
        let body = self.body.replace(&task.body);
        let locals = replace(&mut self.locals, vec![Value::Constant(0); task.body.locals.len()]);
        self.scope(|this| {
            // A debugger shows the task's variables, and not the caller's.
            this.code.origin.scope = None;
            this.code.origin.is_in_task = true;
            let mut arguments = arguments.iter().copied();
            (0..task.parameters)
                .for_each(|parameter| this.declare(LocalId(parameter), &mut arguments));
            this.block(&task.body.block);
        });
        (self.returning, self.body, self.locals) = (returning, body, locals);
        self.code.mark(done);
        results
    }
}
