//! Generates branches, loops and the statements that leave them.

use std::mem::replace;

use super::{Generator, MAX_COST, MAX_LOCAL_WORDS};
use crate::generated::tree::{Block, Each, Expression, Form, Header, Place, Promise, Statement};
use crate::generated::types::{Group, Type};

const MAX_NESTED_LOOPS: usize = 3;

impl Generator<'_, '_> {
    pub(super) fn control(&mut self, depth: usize) -> Option<Statement> {
        let can_loop = self.scope.loops < MAX_NESTED_LOOPS && self.scope.turns * 8 < MAX_COST;
        self.choose(&[
            (8, &|it| {
                let most = it.pick(&[1, 1, 3]);
                let arms =
                    it.several(1, most, |it| (it.expression(Type::Bool, 2), it.branch(depth)));
                Some(Statement::If(
                    arms,
                    if it.chance(40) { it.block(2, depth) } else { Block::new() },
                ))
            }),
            (2, &|it| {
                let (subject, patterns) = it.cases(1);
                let arms = patterns.into_iter().map(|arm| (arm, it.branch(depth.min(1)))).collect();
                Some(Statement::Match(subject, arms, it.block(1, depth)))
            }),
            (2, &|it| it.repeated_tests()),
            (4, &|it| it.binding()),
            (3, &|it| can_loop.then(|| it.scoped(|it| it.counted_loop(depth)))),
            (2, &|it| can_loop.then(|| it.scoped(|it| it.range_loop(depth)))),
            (2, &|it| can_loop.then(|| it.scoped(|it| it.while_loop(depth)))),
            (3, &|it| {
                (can_loop && it.scope.can_wait).then(|| it.scoped(|it| it.while_loop(depth)))
            }),
            (1, &|it| (can_loop && it.has_room()).then(|| it.scoped(|it| it.literal_loop(depth)))),
            (3, &|it| can_loop.then(|| it.scoped(|it| it.array_loop(depth)))?),
            (3, &|it| {
                can_loop.then(|| {
                    it.scoped(|it| {
                        it.scope.can_wait = false;
                        let header = Header::Each(it.each());
                        Statement::Loop(header, it.loop_body(it.program.capacity(), depth))
                    })
                })
            }),
            (1, &|it| Some(Statement::Scope { is_quirk: it.chance(50), body: it.block(3, depth) })),
        ])
    }

    /// Tests of one variable, of which the earlier may decide the later unless it changes between them.
    fn repeated_tests(&mut self) -> Option<Statement> {
        let is_plain = |place: &Place| {
            place.variable.of == Type::I32 && place.steps.is_empty() && place.owner.is_none()
        };
        let tested = self.target(0, self.scope.is_pure).filter(is_plain)?;
        let other = self.target(0, self.scope.is_pure).filter(is_plain).unwrap_or(tested.clone());
        let subject = Expression::new(Type::I32, Form::Read(tested.clone()));
        let change = |it: &mut Self| {
            let place = if it.chance(25) { tested.clone() } else { other.clone() };
            let value = Expression::literal(Type::I32, it.between(0, 2) as i32);
            if it.chance(40) {
                Statement::Assign(place, value)
            } else {
                Statement::Update(place, "^", value)
            }
        };
        self.scope.cost += 4 * self.scope.turns;
        let operators = self.pick(&[["==", "!="], ["<", ">="], ["==", ">"]]);
        let body = self.several(2, 4, |it| {
            let test = subject.clone().with(it.pick(&operators), it.pick(&[0, 0, 0, 1]));
            Statement::If(vec![(test, it.several(1, 2, change))], it.several(0, 1, change))
        });
        Some(Statement::Scope { is_quirk: false, body })
    }

    fn branch(&mut self, depth: usize) -> Block {
        self.scoped(|it| {
            let mut block = if it.chance(20) { Block::new() } else { it.statements(3, depth) };
            if block.is_empty() || it.chance(25) {
                block.extend(it.leave());
            }
            block
        })
    }

    pub(super) fn leave(&mut self) -> Option<Statement> {
        self.choose(&[
            (1, &|it| Some(Statement::Return(it.values(&it.scope.results.clone()?, 2)))),
            (4, &|it| it.scope.can_break.then_some(Statement::Break)),
            (4, &|it| it.scope.can_continue.then_some(Statement::Continue)),
            (2, &|it| it.pick_any(it.scope.goto_states.clone()).map(Statement::Goto)),
            (2, &|it| it.pick_any(it.scope.become_states.clone()).map(Statement::Become)),
        ])
    }

    /// `let e = … else { … };`
    fn binding(&mut self) -> Option<Statement> {
        let leave = self.has_room().then(|| self.leave())??;
        let value = match self.between(0, 9) {
            0..=4 if !self.scope.is_pure => self.spawn(Group::Everyone, 1)?,
            5..=7 => self.narrowing(Group::Everyone, 1)?,
            8 => Expression::at(self.place(0, 1, |_, shape| matches!(shape.of, Type::RefTo(_)))?),
            _ => self.typed(Type::Ref, 2),
        };
        let mut otherwise = self.scoped(|it| {
            it.scope.can_wait = false;
            if it.chance(30) { it.statements(1, 0) } else { Block::new() }
        });
        otherwise.push(leave);
        Some(Statement::LetElse(
            self.declare(value.of, Vec::new(), Promise::NotNone),
            value,
            otherwise,
        ))
    }

    pub(super) fn each(&mut self) -> Each {
        let group = self.group();
        Each { group, variable: self.declare(group.ref_type(), Vec::new(), Promise::NotNone) }
    }

    /// Makes the expressions of a loop's header or a wait, which neither wait nor break.
    pub(super) fn sealed<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|it| {
            (it.scope.can_wait, it.scope.can_break, it.scope.can_continue) = (false, false, false);
            make(it)
        })
    }

    fn enter_loop(&mut self, turns: usize) {
        self.scope.loops += 1;
        self.scope.turns *= turns.max(1);
        (self.scope.can_break, self.scope.can_continue) = (true, true);
    }

    fn loop_body(&mut self, turns: usize, depth: usize) -> Block {
        self.enter_loop(turns);
        let mut body = self.statements(4, depth);
        if self.chance(5) {
            body.extend(self.leave());
        }
        body
    }

    /// A loop's `max` and its body. The `max` is one that `turns` reaches exactly, or on a dare passes. Where every
    /// turn waits, there is none.
    fn limit_and_body(&mut self, turns: usize, depth: usize) -> (Option<usize>, Block) {
        if !self.scope.can_wait || !self.chance(50) {
            let limit = if self.dares() { turns - 1 } else { turns + self.pick(&[0, 0, 1]) };
            return (Some(limit), self.loop_body(turns, depth));
        }
        self.enter_loop(1);
        self.scope.can_continue = false;
        let mut body = if self.chance(50) { self.statements(2, depth) } else { Block::new() };
        body.push(self.sure_wait());
        self.scope.can_continue = true;
        body.extend(self.statements(2, depth));
        (None, body)
    }

    fn array_loop(&mut self, depth: usize) -> Option<Statement> {
        let rank = self.pick(&[1, 1, 1, 2]);
        let array = self.sealed(|it| it.place(rank, 2, |_, shape| shape.elements() < 10))?;
        let (turns, element) = (array.shape().dimensions[0], array.shape().element());
        if self.scope.local_words + element.words() > 2 * MAX_LOCAL_WORDS {
            return None;
        }
        let variable = self.declare(element.of, element.dimensions.to_vec(), Promise::Untouched);
        let mut body = Vec::from_iter(self.reveal(&variable));
        body.extend(self.loop_body(turns, depth));
        Some(Statement::Loop(Header::Elements(variable, array), body))
    }

    fn literal_loop(&mut self, depth: usize) -> Statement {
        // Nothing would say which kind typed refs are meant to be.
        let of = self.type_that(|of| of.words() <= 4 && !matches!(of, Type::RefTo(_))).widened();
        let values = self.sealed(|it| it.several(1, 3, |it| it.typed(of, 1)));
        let variable = self.declare(of, Vec::new(), Promise::Untouched);
        let mut body = Vec::from_iter(self.reveal(&variable));
        body.extend(self.loop_body(values.len(), depth));
        Statement::Loop(Header::Values(variable, values), body)
    }

    fn counted_loop(&mut self, depth: usize) -> Statement {
        let first = if self.chance(25) { self.word(Type::I32) } else { 0 };
        let (span, inclusive) = (self.pick(&[2, 3, 4, 1, 0]), self.chance(25));
        let bounds =
            [first, first.saturating_add(span)].map(|it| Expression::literal(Type::I32, it));
        let turns = span as usize + usize::from(inclusive);
        let promise = if first == 0 { Promise::Below(turns) } else { Promise::Untouched };
        let variable = self.declare(Type::I32, Vec::new(), promise);
        let header = Header::Range { variable, bounds, inclusive, limit: None };
        Statement::Loop(header, self.loop_body(turns, depth))
    }

    fn range_loop(&mut self, depth: usize) -> Statement {
        let (of, inclusive) = (self.pick(&[Type::I32, Type::I32, Type::U32]), self.chance(40));
        // Both bounds are among four values in a row, which may end at the type's last.
        let base = if self.chance(40) { self.word(of) & !3 } else { 0 };
        let bounds = self
            .sealed(|it| [1, 3].map(|mask| it.unknown(1).with("&", mask).cast(of).with("|", base)));
        let variable = self.declare(of, Vec::new(), Promise::Untouched);
        let (limit, body) = self.limit_and_body(3 + usize::from(inclusive), depth);
        Statement::Loop(Header::Range { variable, bounds, inclusive, limit }, body)
    }

    fn while_loop(&mut self, depth: usize) -> Statement {
        let turns = self.between(2, 4);
        let counter = self.declare(Type::I32, Vec::new(), Promise::Untouched);
        let mut condition = Expression::read(&counter).with("<", turns as i32);
        if self.chance(50) {
            condition = self.sealed(|it| it.typed(Type::Bool, 2)).binary("&&", condition);
        }
        let [zero, one] = [0, 1].map(|word| Expression::literal(Type::I32, word));
        let (limit, mut body) = self.limit_and_body(turns, depth);
        body.insert(0, Statement::Update(Place::whole(&counter), "+", one));
        if limit.is_none() && self.chance(50) {
            let test = replace(&mut condition, Expression::literal(Type::Bool, 1));
            body.insert(0, Statement::If(vec![(test, Block::new())], vec![Statement::Break]));
        }
        let header = Header::While(condition, limit);
        Statement::Scope {
            is_quirk: false,
            body: vec![Statement::Let(counter, zero), Statement::Loop(header, body)],
        }
    }
}
