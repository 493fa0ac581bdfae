//! Tasks, and the proof that every turn of a loop waits.

use super::Checker;
use super::cautions::Node;
use super::graph::{self, Edge};
use crate::source::Span;
use crate::syntax::ast::{self, Form, Initialised, Term};
use crate::tree::Block;

/// How many of the things around a point have surely waited since they began. The body is the first, and the present turn
/// of each loop is one more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waited(usize);

/// The least that has waited on the ways out of a loop's turn, if it has such ways.
#[derive(Clone, Copy, Default)]
pub struct TurnEnds {
    going_on: Option<Waited>,
    leaving: Option<Waited>,
}

#[derive(Default)]
pub struct Waiting {
    pub so_far: Waited,
    loops: Vec<TurnEnds>,
    /// Whether some way out of the body has not waited.
    may_end_at_once: bool,
    /// The latest term that is a statement to itself, and so may call a task.
    pub whole_statement: Option<Span>,
}

/// How often a loop runs, unless it is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    Any,
    AtLeastOne,
    Endless,
}

impl Waiting {
    pub fn wait(&mut self) {
        self.so_far = Waited(self.loops.len() + 1);
    }

    pub fn end_body(&mut self) {
        self.may_end_at_once |= self.so_far == Waited(0);
    }

    pub fn always_waits(&self) -> bool {
        !self.may_end_at_once
    }

    pub fn open_loop(&mut self) {
        self.loops.push(TurnEnds::default());
    }

    pub fn end_turn(&mut self) {
        if let Some(ends) = self.loops.last_mut() {
            ends.going_on = ends.going_on.into_iter().chain([self.so_far]).min();
        }
    }

    pub fn leave_loop(&mut self) {
        if let Some(ends) = self.loops.last_mut() {
            ends.leaving = ends.leaving.into_iter().chain([self.so_far]).min();
        }
    }

    /// Says whether every turn that goes on to another has waited, and whether anything follows the loop.
    pub fn close_loop(&mut self, before: Waited, turns: Turns) -> (bool, bool) {
        let TurnEnds { going_on, leaving } = self.loops.pop().unwrap_or_default();
        let outside = Waited(self.loops.len() + 1);
        let ending = match turns {
            Turns::Any => Some(before),
            Turns::AtLeastOne => going_on,
            Turns::Endless => None,
        };
        let after = ending.into_iter().chain(leaving).min();
        self.so_far = after.map_or(outside, |after| after.min(outside));
        (going_on.is_none_or(|waited| waited > outside), after.is_some())
    }
}

impl<'a> Checker<'a> {
    /// `what` is a `wait` or a task.
    pub(super) fn allow_wait(&mut self, what: &str, span: Span) -> Option<()> {
        let role = self.context.role;
        if !role.may_wait() {
            let help = "move it into a state's body, or into a `task`";
            return self.report.fail(
                span,
                format!("{what} cannot be used in {}", role.describe()),
                help,
            );
        }
        if let Some(barrier) = self.context.wait_barrier {
            let message = format!("{what} cannot be used inside {barrier}");
            self.report.error(span, message, "wait before or after it");
        }
        Some(())
    }

    fn task_called_by(&self, term: &Term) -> Option<usize> {
        let Form::Call(call) = &term.form else { return None };
        self.routine(&call.name).filter(|&routine| self.declared.routines[routine].is_task())
    }

    pub(super) fn is_task_call(&self, term: &Term) -> bool {
        self.task_called_by(term).is_some()
    }

    /// Checks where a task is called.
    pub(super) fn allow_task(&mut self, call: &ast::Call, span: Span) -> Option<()> {
        let name = &call.name.text;
        self.allow_wait(&format!("the task `{name}`"), call.name.span)?;
        if call.receiver.is_some() {
            let help =
                "only `self` can wait: set the other entity's state, and let it call the task";
            return self.report.fail(call.name.span, "a task is not called with a `.`", help);
        }
        if self.context.waiting.whole_statement != Some(span) {
            let help = format!("write `let result = {name}(…);` first");
            return self.report.fail(
                span,
                "a task may wait, so its call cannot be part of a value",
                help,
            );
        }
        Some(())
    }

    /// `let name = task(…);`
    pub(super) fn bind_task_result(&mut self, item: &'a Initialised, block: &mut Block) {
        let wanted = item.annotation.as_ref().map(|annotation| self.resolve_type(annotation));
        let result = self.results(&item.value, 1, block).and_then(|mut results| {
            let (local, found) = results.pop()?;
            let ty = wanted.unwrap_or(Some(found.widened()))?;
            let words =
                self.convert(self.held(Block::new(), local, found), found, ty, item.value.span)?;
            Some((self.hold(words, ty, block), ty))
        });
        self.bind(&item.name, result, false);
    }

    /// The routines, with each task after those that it calls, since a loop needs to know whether those always wait.
    pub(super) fn tasks_in_order(&self) -> Vec<usize> {
        let calls = |body: &ast::Block| {
            let (mut pending, mut edges) = (vec![Node::Block(body)], Vec::new());
            while let Some(node) = pending.pop() {
                if let Node::Term(term) = node {
                    edges.extend(
                        self.task_called_by(term).map(|target| Edge { target, span: term.span }),
                    );
                }
                pending.extend(node.parts());
            }
            edges
        };
        let tasks = self.declared.routines.iter().map(|it| it.body().filter(|_| it.is_task()));
        let edges: Vec<Vec<Edge>> = tasks.map(|body| body.map(calls).unwrap_or_default()).collect();
        graph::targets_first(&edges, 0..edges.len()).0
    }
}
