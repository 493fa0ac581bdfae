//! Generates places, the refs and indices that reach them, and the values that fit them.

use std::rc::Rc;

use super::Generator;
use crate::generated::tree::{Expression, FIRST_FIELD, Form, Home, Place, Promise, Type, Variable};

impl Generator<'_, '_> {
    /// A place with `rank` dimensions left, in a variable that `fits`.
    pub(super) fn place(
        &mut self,
        rank: usize,
        depth: usize,
        fits: impl Fn(&Variable) -> bool,
    ) -> Option<Place> {
        let (program, locals) = (&self.program, &self.scope.locals);
        let has_entity =
            self.scope.has_self || locals.iter().any(|it| it.promise == Promise::NotNone);
        let fields = program.fields.iter().chain(program.aliases.iter().map(|alias| &alias.0));
        let candidates: Vec<Rc<Variable>> = (program.globals.iter().chain(locals).chain(locals))
            .chain(fields.filter(|_| has_entity))
            .filter(|variable| variable.dimensions.len() >= rank && fits(variable))
            .cloned()
            .collect();
        let variable = self.pick_any(candidates)?;
        let owner =
            if variable.home == Home::Field { Some(Box::new(self.entity(depth)?)) } else { None };
        let lengths = &variable.dimensions[..variable.dimensions.len() - rank];
        let indices = lengths.iter().map(|&length| self.index(length, depth)).collect();
        Some(Place { owner, variable, indices })
    }

    /// A place to assign, other than an entity's kind or state.
    pub(super) fn target(&mut self, rank: usize, is_pure: bool) -> Option<Place> {
        self.place(rank, 2, |variable| match variable.home {
            Home::Local => variable.promise == Promise::Nothing,
            Home::Field => !is_pure && variable.offset >= FIRST_FIELD,
            home => !is_pure && home == Home::Global,
        })
    }

    fn takes_hazard(&mut self) -> bool {
        let takes = self.scope.has_hazard && self.chance(60);
        self.scope.has_hazard &= !takes;
        takes
    }

    fn local_with(&mut self, keeps: impl Fn(Promise) -> bool) -> Option<Expression> {
        let locals = self.scope.locals.clone().into_iter();
        self.pick_any(locals.filter(|local| keeps(local.promise))).as_ref().map(Expression::read)
    }

    /// A ref that may be stale, and is `none` only as the statement's hazard.
    pub(super) fn entity(&mut self, depth: usize) -> Option<Expression> {
        if self.takes_hazard() {
            return Some(self.variable(Type::Ref, 0));
        }
        let this = self.scope.has_self.then(|| Expression::new(Type::Ref, Form::This));
        let other = self.local_with(|promise| promise == Promise::NotNone);
        let known = if self.chance(50) { other.or(this) } else { this.or(other) }?;
        if depth == 0 || !self.chance(10) {
            return Some(known);
        }
        // A ref in a place, which the rest of the statement may overwrite.
        let stored = self.place(0, 0, |it| it.of == Type::Ref && it.dimensions.is_empty());
        let stored = Expression::new(Type::Ref, Form::Read(stored?));
        Some(Expression::new(
            Type::Ref,
            Form::If(Box::new([stored.clone().with("!=", 0), stored, known])),
        ))
    }

    fn index(&mut self, length: usize, depth: usize) -> Expression {
        let (last, inner) = (length as i32 - 1, depth.saturating_sub(1));
        if self.takes_hazard() {
            return self.unknown(inner).with("%", last + 2);
        }
        let counter =
            self.local_with(|promise| matches!(promise, Promise::Below(end) if end <= length));
        match counter {
            Some(counter) if self.chance(70) => counter,
            _ if depth == 0 || !self.chance(65) => {
                Expression::literal(Type::I32, self.between(0, length - 1) as i32)
            }
            _ if self.chance(50) => self.expression(Type::I32, inner).with("&", last),
            _ => self.typed(Type::U32, inner).with("%", last + 1),
        }
    }

    /// An `i32` that changes over time, so that no compiler can know it.
    pub(super) fn unknown(&mut self, depth: usize) -> Expression {
        self.typed(Type::I32, depth).binary("+", Expression::new(Type::I32, Form::Frame))
    }

    /// The value of a variable that is not a constant.
    pub(super) fn variable(&mut self, of: Type, depth: usize) -> Expression {
        match self.place(0, depth, |it| it.of.widened() == of && it.home != Home::Const) {
            Some(place) => Expression::new(of, Form::Read(place)),
            None if of == Type::Bool => self.variable(Type::I32, depth).with(">", 0),
            None => self.variable(Type::I32, depth).cast(of),
        }
    }

    /// What may be stored in a place of this type. Only what is computed at run time may be out of range.
    pub(super) fn value(&mut self, of: Type, depth: usize) -> Expression {
        if of == of.widened() {
            return self.expression(of, depth);
        }
        match self.between(0, 5) {
            0 => Expression::literal(of, self.word(of)),
            1 => self.typed(Type::I32, depth).cast(of),
            2 => self.variable(Type::I32, depth),
            _ => {
                let left = self.variable(Type::I32, depth);
                self.operation(left, depth.saturating_sub(1))
            }
        }
    }

    pub(super) fn values(&mut self, types: &[Type], depth: usize) -> Vec<Expression> {
        types.iter().map(|&of| self.value(of, depth)).collect()
    }

    /// A value, or an array of them.
    pub(super) fn shaped(&mut self, of: Type, dimensions: &[usize], depth: usize) -> Expression {
        let Some((&length, inner)) = dimensions.split_first() else { return self.value(of, depth) };
        let fits = |it: &Variable| it.of == of && it.dimensions.ends_with(dimensions);
        let form = match self.place(dimensions.len(), depth, fits) {
            Some(source) if self.chance(60) => Form::Read(source),
            _ if self.chance(25) => {
                Form::Repeat(Box::new(self.shaped(of, inner, depth.min(1))), length)
            }
            _ => Form::Array(self.several(length, length, |it| it.shaped(of, inner, depth.min(1)))),
        };
        Expression::new(of, form)
    }
}
