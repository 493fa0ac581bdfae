//! The calls of functions that a piece of the tree holds.

use crate::tree::{Action, Base, Block, Call, Callee, Expression, FunctionId, Loop, Place};

/// In no particular order, with each call's function.
#[derive(Default)]
pub struct Calls<'p>(pub Vec<(FunctionId, &'p Call)>);

impl<'p> Calls<'p> {
    pub fn of(block: &'p Block) -> Self {
        let mut calls = Self::default();
        calls.block(block);
        calls
    }

    /// Those that each turn of a loop may make.
    pub fn of_turn(driver: &'p Loop, body: &'p Block) -> Self {
        let mut calls = Self::of(body);
        if let Loop::While { condition, .. } = driver {
            calls.expression(condition);
        }
        calls
    }

    fn block(&mut self, block: &'p Block) {
        block.iter().for_each(|statement| self.action(&statement.action));
    }

    fn action(&mut self, action: &'p Action) {
        match action {
            Action::Let(_, words)
            | Action::Return(words)
            | Action::Emit(_, words)
            | Action::Log(_, words) => self.expressions(words),
            Action::Call(_, call) => self.call(call),
            Action::Assign(place, value) | Action::Update(place, _, value, ..) => {
                self.place(place);
                self.expression(value);
            }
            Action::Discard(value)
            | Action::Wait { updates: value, .. }
            | Action::WaitUntil(value)
            | Action::Release(value)
            | Action::Fail(_, value)
            | Action::Assert(value, _) => self.expression(value),
            Action::Block(block) | Action::Quirk(_, block) => self.block(block),
            Action::If(arms, otherwise) => {
                self.expressions(arms.iter().map(|arm| &arm.1));
                arms.iter().map(|arm| &arm.2).chain([otherwise]).for_each(|arm| self.block(arm));
            }
            Action::Match(subject, arms, otherwise) => {
                self.expression(subject);
                arms.iter().map(|arm| &arm.1).chain([otherwise]).for_each(|arm| self.block(arm));
            }
            Action::Loop(driver, body) => {
                match driver {
                    Loop::Range { first, last, .. } => self.expressions([first, last]),
                    Loop::While { condition, .. } => self.expression(condition),
                    Loop::Counted { .. } | Loop::Entities(..) => {}
                }
                self.block(body);
            }
            Action::Break
            | Action::Continue
            | Action::Goto(_)
            | Action::Become(_)
            | Action::Stop(_) => {}
        }
    }

    fn expressions(&mut self, expressions: impl IntoIterator<Item = &'p Expression>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &'p Expression) {
        match expression {
            Expression::Constant(_)
            | Expression::This
            | Expression::Frame
            | Expression::Count(None) => {}
            Expression::Read(place) => self.place(place),
            Expression::Unary(_, inner, _)
            | Expression::Not(inner)
            | Expression::Spawn(inner)
            | Expression::Alive(inner)
            | Expression::Count(Some(inner))
            | Expression::Data(_, inner)
            | Expression::Random(inner) => self.expression(inner),
            Expression::Binary(_, left, right, _)
            | Expression::Compare(_, left, right)
            | Expression::Both(left, right)
            | Expression::Either(left, right) => self.expressions([&**left, right]),
            Expression::Choose(condition, when_true, when_false) => {
                self.expressions([&**condition, when_true, when_false])
            }
            Expression::Match(subject, arms, otherwise) => {
                self.expressions(arms.iter().map(|arm| &arm.1).chain([&**subject, otherwise]))
            }
            Expression::Call(call) => self.call(call),
            Expression::Otherwise(value, block) | Expression::Sequence(block, value) => {
                self.expression(value);
                self.block(block);
            }
        }
    }

    fn place(&mut self, place: &'p Place) {
        if let Base::Entity(entity) = &place.base {
            self.expression(entity);
        }
        self.expressions(place.indices.iter().map(|index| &index.value));
    }

    fn call(&mut self, call: &'p Call) {
        self.expressions(call.receiver.as_deref().into_iter().chain(&call.arguments));
        if let Callee::Function(function) = call.callee {
            self.0.push((function, call));
        }
    }
}
