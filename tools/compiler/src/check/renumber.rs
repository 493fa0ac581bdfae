//! Rewrites calls and `become` once their targets have been put in order.

use crate::tree::{Action, Base, Block, Call, Callee, Expression, Loop, Place};

/// New numbers by old.
#[derive(Clone, Copy)]
pub enum Renumbering<'a> {
    Functions(&'a [usize]),
    States(&'a [usize]),
}

impl Renumbering<'_> {
    pub fn block(self, block: &mut Block) {
        block.iter_mut().for_each(|statement| self.action(&mut statement.action));
    }

    fn action(self, action: &mut Action) {
        match action {
            Action::Become(state) => {
                if let Self::States(numbers) = self {
                    *state = numbers[*state];
                }
            }
            Action::Let(_, words)
            | Action::Return(words)
            | Action::Emit(_, words)
            | Action::Log(_, words) => self.all(words),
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
            Action::If(arms, last) => {
                for (_, condition, block) in arms {
                    self.expression(condition);
                    self.block(block);
                }
                self.block(last);
            }
            Action::Match(subject, arms, last) => {
                self.expression(subject);
                arms.iter_mut().for_each(|(_, block)| self.block(block));
                self.block(last);
            }
            Action::Loop(driver, block) => {
                match driver {
                    Loop::Range { first, last, .. } => self.all([first, last]),
                    Loop::While { condition, .. } => self.expression(condition),
                    Loop::Counted { .. } | Loop::Entities(..) => {}
                }
                self.block(block);
            }
            Action::Break | Action::Continue | Action::Goto(_) | Action::Stop(_) => {}
        }
    }

    fn expression(self, expression: &mut Expression) {
        use Expression as E;
        match expression {
            E::Constant(_) | E::This | E::Frame | E::Count(None) => {}
            E::Read(place) => self.place(place),
            E::Call(call) => self.call(call),
            E::Unary(_, operand, _)
            | E::Not(operand)
            | E::Spawn(operand)
            | E::Alive(operand)
            | E::Count(Some(operand))
            | E::Data(_, operand)
            | E::Random(operand) => self.expression(operand),
            E::Binary(_, left, right, _)
            | E::Compare(_, left, right)
            | E::Both(left, right)
            | E::Either(left, right) => self.all([&mut **left, right]),
            E::Choose(condition, first, second) => self.all([&mut **condition, first, second]),
            E::Match(subject, arms, last) => {
                self.all(arms.iter_mut().map(|(_, value)| value).chain([&mut **subject, last]));
            }
            E::Otherwise(value, block) | E::Sequence(block, value) => {
                self.expression(value);
                self.block(block);
            }
        }
    }

    fn all<'e>(self, expressions: impl IntoIterator<Item = &'e mut Expression>) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn place(self, place: &mut Place) {
        if let Base::Entity(entity) = &mut place.base {
            self.expression(entity);
        }
        self.all(place.indices.iter_mut().map(|index| &mut index.value));
    }

    fn call(self, call: &mut Call) {
        if let (Self::Functions(numbers), Callee::Function(function)) = (self, &mut call.callee) {
            function.0 = numbers[function.0];
        }
        self.all(call.receiver.as_deref_mut().into_iter().chain(&mut call.arguments));
    }
}
