//! Generates places, the indices that reach them, and the values that fit them.

use std::rc::Rc;

use super::Generator;
use crate::generated::tree::{Expression, FIRST_FIELD, Form, Home, Place, Promise, Step, Variable};
use crate::generated::types::{MODE, Shape, Type};

/// Visits a shape and every member within it, with the members that lead there.
fn parts(shape: Shape<'_>, way: &mut Vec<usize>, visit: &mut impl FnMut(Shape<'_>, &[usize])) {
    visit(shape, way);
    for (index, member) in shape.of.members().iter().enumerate() {
        way.push(index);
        parts(member.shape, way, visit);
        way.pop();
    }
}

impl Generator<'_, '_> {
    /// A place with `rank` dimensions left, in a variable or a member whose whole shape `fits`.
    pub(super) fn place(
        &mut self,
        rank: usize,
        depth: usize,
        fits: impl Fn(&Variable, Shape<'_>) -> bool,
    ) -> Option<Place> {
        let (program, locals) = (&self.program, &self.scope.locals);
        let fields = program.fields.iter().chain(program.aliases.iter().map(|alias| &alias.0));
        let fields = fields.filter(|field| self.reaches(field.owner));
        let mut candidates: Vec<(Rc<Variable>, Vec<usize>)> = Vec::new();
        for variable in program.globals.iter().chain(locals).chain(locals).chain(fields) {
            parts(variable.shape(), &mut Vec::new(), &mut |shape, members| {
                if shape.dimensions.len() >= rank && fits(variable, shape) {
                    candidates.push((variable.clone(), members.to_vec()));
                }
            });
        }
        let (variable, members) = self.pick_any(candidates)?;
        let mut place = Place::whole(&variable);
        if variable.home == Home::Field {
            place.owner = Some(Box::new(self.entity_of(variable.owner, depth)?));
        }
        for member in members {
            self.index_down_to(&mut place, 0, depth);
            place.steps.push(Step::Member(member));
        }
        self.index_down_to(&mut place, rank, depth);
        Some(place)
    }

    fn index_down_to(&mut self, place: &mut Place, rank: usize, depth: usize) {
        while place.shape().dimensions.len() > rank {
            let index = self.index(place.shape().dimensions[0], depth);
            place.steps.push(Step::Index(index));
        }
    }

    /// A place to assign, other than an entity's kind or state.
    pub(super) fn target(&mut self, rank: usize, is_pure: bool) -> Option<Place> {
        self.place(rank, 2, |variable, _| match variable.home {
            _ if variable.promise != Promise::Nothing => false,
            Home::Local => true,
            Home::Field => !is_pure && variable.offset >= FIRST_FIELD,
            home => !is_pure && home == Home::Global,
        })
    }

    pub(super) fn takes_hazard(&mut self) -> bool {
        let takes = self.scope.has_hazard && self.chance(60);
        self.scope.has_hazard &= !takes;
        takes
    }

    fn index(&mut self, length: usize, depth: usize) -> Expression {
        let (last, inner) = (length as i32 - 1, depth.saturating_sub(1));
        if self.takes_hazard() {
            return self.unknown(inner).with("%", last + 2);
        }
        let fits = |it: &&Rc<Variable>| matches!(it.promise, Promise::Below(end) if end <= length);
        let counters = self.scope.locals.iter().filter(fits).map(Expression::read);
        let counter = self.pick_any(Vec::from_iter(counters));
        match counter {
            Some(counter) if self.chance(70) => counter,
            _ if depth == 0 || !self.chance(65) => {
                Expression::literal(Type::I32, self.between(0, length - 1) as i32)
            }
            _ if length >= 3 && self.own_types.contains(&MODE) && self.chance(25) => {
                self.typed(MODE, inner)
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
        let place =
            self.place(0, depth, |it, shape| shape.of.widened() == of && it.home != Home::Const);
        match (place, of) {
            (Some(place), _) => Expression::at(place),
            (None, Type::Bool) => self.variable(Type::I32, depth).with(">", 0),
            (None, Type::RefTo(_)) => self.variable(Type::Ref, depth).cast(of),
            (None, Type::Enum(_)) => self.cast_to_enum(of, 0),
            (None, Type::Struct(_)) => self.record(of, 0),
            (None, Type::Function(_)) => {
                let word = self.scoped(|it| {
                    it.scope.is_pure = true;
                    it.word(of)
                });
                Expression::literal(of, word)
            }
            (None, _) => self.variable(Type::I32, depth).cast(of),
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
    pub(super) fn shaped(&mut self, shape: Shape<'_>, depth: usize) -> Expression {
        let Shape { of, dimensions } = shape;
        let Some(&length) = dimensions.first() else { return self.value(of, depth) };
        let fits = |_: &Variable, it: Shape<'_>| it.of == of && it.dimensions.ends_with(dimensions);
        let element = |it: &mut Self| it.shaped(shape.element(), depth.min(1));
        let form = match self.place(dimensions.len(), depth, fits) {
            Some(source) if self.chance(60) => Form::Read(source),
            _ if length > 4 || self.chance(25) => Form::Repeat(Box::new(element(self)), length),
            _ => Form::Array(self.several(length, length, element)),
        };
        Expression::new(of, form)
    }
}
