//! Generates blocks and the statements that hold no others. `depth` is how many more blocks may nest.

use super::structs::is_vector;
use super::{Generator, MAX_COST, MAX_LOCAL_WORDS};
use crate::generated::tree::{
    Block, Expression, Form, KIND, Place, Promise, STATE, Statement, Variable,
};
use crate::generated::types::{Shape, Type};

impl Generator<'_, '_> {
    pub(super) fn block(&mut self, most: usize, depth: usize) -> Block {
        self.scoped(|it| it.statements(most, depth))
    }

    /// Statements whose variables stay in scope.
    pub(super) fn statements(&mut self, most: usize, depth: usize) -> Block {
        let mut block = Block::new();
        for _ in 0..self.between(1, most.min(self.size.statements)) {
            self.operators_left = self.pick(&[1, 2, 3, 6, 12]);
            self.scope.cost += self.scope.turns;
            if self.scope.cost > MAX_COST {
                break;
            }
            let declared = self.scope.locals.len();
            block.extend(self.statement(depth));
            // A variable that nothing reads would hide a wrong value.
            if let Some(local) = self.scope.locals.get(declared).cloned()
                && self.chance(30)
            {
                block.extend(self.reveal(&local));
            }
        }
        block
    }

    fn statement(&mut self, depth: usize) -> Option<Statement> {
        self.choose(&[
            (10, &|it| it.assignment()),
            (5, &|it| it.declaration()),
            (4, &|it| it.call(None, 2).map(|call| it.call_statement(call))),
            (5, &|it| it.task_call(false)),
            (10, &|it| if it.scope.is_pure { None } else { it.effect() }),
            (16, &|it| it.control(depth.checked_sub(1)?)),
            (5, &|it| it.wait()),
        ])
    }

    fn declaration(&mut self) -> Option<Statement> {
        self.has_room().then(|| {
            let of = self.any_type();
            let dimensions = self.dimensions(of, 20, 8);
            let value = self.shaped(Shape { of, dimensions: &dimensions }, 3);
            Statement::Let(self.declare(of, dimensions, Promise::Nothing), value)
        })
    }

    fn assignment(&mut self) -> Option<Statement> {
        let (is_pure, has_hazard) = (self.scope.is_pure, self.dares());
        self.scoped(|it| {
            it.scope.is_pure |= has_hazard;
            it.scope.has_hazard |= has_hazard;
            let rank = if it.chance(12) { it.between(1, 2) } else { 0 };
            let target = it.target(rank, is_pure)?;
            let (shape, depth) = (target.shape(), it.between(1, 3));
            if shape.words() > MAX_LOCAL_WORDS {
                return None;
            }
            let of = shape.of;
            let has_operators = is_vector(of)
                || matches!(
                    of.widened(),
                    Type::I32 | Type::U32 | Type::Fixed | Type::Bool | Type::Flags
                );
            if rank > 0 || !has_operators || it.chance(50) {
                let value = it.shaped(shape, depth);
                return Some(Statement::Assign(target, value));
            }
            let (operator, value) = match of {
                Type::Flags => (it.pick(&["set", "clear", "^"]), it.expression(of, 1)),
                Type::Bool => (it.pick(&["|", "&", "^"]), it.expression(of, depth)),
                _ => it.right_side(of.widened(), depth),
            };
            Some(Statement::Update(target, operator, value))
        })
    }

    /// Folds a word of a variable into the first global.
    pub(super) fn reveal(&mut self, local: &Variable) -> Option<Statement> {
        let value =
            Expression::at(self.place(0, 1, |it, shape| it == local && !shape.of.is_struct())?);
        let word = match value.of {
            Type::Ref | Type::RefTo(_) => {
                Expression::builtin(Type::Bool, "alive", [value]).cast(Type::I32)
            }
            Type::Function(_) => value.with("!=", 0).cast(Type::I32),
            Type::Fixed => Expression::builtin(Type::I32, "bits", [value]),
            _ => value.cast(Type::I32),
        };
        let first = Place::whole(&self.program.globals[0]);
        (!self.scope.is_pure).then_some(Statement::Update(first, "+", word))
    }

    fn effect(&mut self) -> Option<Statement> {
        self.choose(&[
            (8, &|it| {
                let event = it.between(0, it.program.events.len() - 1);
                Some(Statement::Emit(event, it.values(&it.program.events[event].clone(), 2)))
            }),
            (8, &|it| {
                let local = it.pick_any(it.scope.locals.clone())?;
                it.reveal(&local)
            }),
            (4, &|it| it.release()),
            (3, &|it| {
                let state = it.built_in_field(STATE)?;
                Some(match it.between(0, 4) {
                    0 => Statement::Update(state, "^", Expression::literal(Type::I32, 1)),
                    1 => Statement::Assign(state, it.unknown(1).with("&", 0x103)),
                    _ => Statement::Assign(
                        state,
                        Expression::literal(Type::U8, it.between(0, 3) as i32),
                    ),
                })
            }),
            (1, &|it| Some(Statement::Assign(it.built_in_field(KIND)?, it.kind_value(1)))),
            (1, &|it| {
                let holds_until = it.pick(&[1000, 1000, 10]);
                let excuse = Expression::new(Type::I32, Form::Frame).with("<", holds_until);
                let condition = it.typed(Type::Bool, 2).binary("||", excuse);
                Some(Statement::Assert(condition, it.pick(&["first", "second"])))
            }),
            (1, &|it| Some(Statement::Stop(it.pick(&["won", "lost"])))),
        ])
    }

    pub(super) fn built_in_field(&mut self, offset: usize) -> Option<Place> {
        let owner = Some(Box::new(self.entity(1)?));
        Some(Place { owner, ..Place::whole(&self.program.fields[offset]) })
    }

    fn release(&mut self) -> Option<Statement> {
        if self.dares() {
            return Some(Statement::Release(self.typed(Type::Ref, 1)));
        }
        let kind = self.scoped(|it| {
            it.scope.is_pure = true;
            it.built_in_field(KIND)
        })?;
        let entity = *kind.owner.clone()?;
        // Testing the kind lets a stale ref release its slot's next occupant.
        let guard = if self.chance(30) {
            Expression::new(Type::U16, Form::Read(kind)).with("!=", 0)
        } else {
            Expression::builtin(Type::Bool, "alive", [entity.clone()])
        };
        let guard = self.typed(Type::Bool, 1).binary("&&", guard);
        Some(Statement::If(vec![(guard, vec![Statement::Release(entity)])], Block::new()))
    }

    fn wait(&mut self) -> Option<Statement> {
        self.scope.can_wait.then(|| {
            if !self.chance(30) {
                return self.timed_wait();
            }
            let soon = Expression::new(Type::I32, Form::Frame).with("%", 3).with("==", 0);
            Statement::WaitUntil(self.sealed(|it| it.typed(Type::Bool, 2)).binary("||", soon))
        })
    }

    /// A statement that cannot end without waiting.
    pub(super) fn sure_wait(&mut self) -> Statement {
        let call = if self.chance(60) { self.task_call(true) } else { None };
        call.unwrap_or_else(|| self.timed_wait())
    }

    fn timed_wait(&mut self) -> Statement {
        Statement::Wait(self.sealed(|it| {
            match it.between(0, 19) {
                0..=12 => Expression::literal(Type::I32, it.pick(&[1, 1, 1, 2, 3, 0])),
                13..=16 => it.unknown(1).with("%", 4),
                17 | 18 => it.unknown(1).with("%", 4).cast(Type::U32),
                _ => Expression::literal(Type::U32, it.pick(&[-1, i32::MIN, i32::MIN + 1, 0, 2]))
                    .cast(Type::U32),
            }
        }))
    }
}
