//! Generates the values of structs and enums.

use super::Generator;
use crate::generated::tree::{Expression, Form, Patterns};
use crate::generated::types::{Enum, MODE, Type, VECTOR};

/// Whether it is a struct of signed numbers, which is a vector.
pub fn is_vector(of: Type) -> bool {
    of.is_struct() && !of.holds(|word| !matches!(word.widened(), Type::I32 | Type::Fixed))
}

impl Generator<'_, '_> {
    pub(super) fn structure(&mut self, of: Type, depth: usize) -> Expression {
        match if is_vector(of) { self.between(0, 9) } else { 0 } {
            0..=2 => self.record(of, depth),
            3..=6 => {
                let left = self.typed(of, depth);
                self.operation(left, depth)
            }
            7 => {
                let factor = self.factor_type(of);
                self.typed(factor, depth).binary("*", self.typed(of, depth))
            }
            8 => Expression::new(of, Form::Unary("-", Box::new(self.typed(of, depth)))),
            _ => self.interpolation(of, depth),
        }
    }

    /// A literal with some of its members, in any order.
    pub(super) fn record(&mut self, of: Type, depth: usize) -> Expression {
        let mut members = Vec::from_iter(of.members().iter().enumerate());
        self.shuffle(&mut members);
        // A function that was left out could not be called.
        if !of.holds(|word| matches!(word, Type::Function(_))) && self.chance(40) {
            members.truncate(self.between(1, members.len()));
        }
        let given = members.into_iter().map(|(index, it)| (index, self.shaped(it.shape, depth)));
        Expression::new(of, Form::Record(given.collect()))
    }

    /// The type of a number by which a vector may be multiplied or divided.
    pub(super) fn factor_type(&mut self, of: Type) -> Type {
        if of == VECTOR { self.pick(&[Type::Fixed, Type::I32, Type::Fixed]) } else { Type::I32 }
    }

    pub(super) fn interpolation(&mut self, of: Type, depth: usize) -> Expression {
        let ends = [self.typed(of, depth), self.expression(of, depth)];
        let arguments = ends.into_iter().chain([self.expression(Type::Fixed, depth)]);
        Expression::builtin(of, "lerp", Vec::from_iter(arguments))
    }

    /// A member of a struct that need not be a place.
    pub(super) fn member(&mut self, of: Type, depth: usize) -> Option<Expression> {
        let members = self.own_types.iter().flat_map(|&whole| {
            let members = whole.members().iter().enumerate();
            let fitting = members
                .filter(|(_, it)| it.shape.of.widened() == of && it.shape.dimensions.is_empty());
            fitting.map(move |(member, _)| (whole, member))
        });
        let (whole, member) = self.pick_any(Vec::from_iter(members))?;
        Some(Expression::new(of, Form::Member(Box::new(self.typed(whole, depth)), member)))
    }

    /// An integer cast to an enum: a member's number, but on a dare.
    pub(super) fn cast_to_enum(&mut self, of: Type, depth: usize) -> Expression {
        let number = match of {
            _ if self.dares() => self.unknown(depth).with("%", 7),
            MODE => self.unknown(depth).cast(Type::U32).with("%", 3),
            _ => self.unknown(depth).with("&", 1).with("*", self.pick(&[5, 6, -1, -2, 300])),
        };
        number.cast(of)
    }

    /// The patterns of a `match` on an enum. They leave some members to the last arm.
    pub(super) fn member_patterns(&mut self, declared: &Enum) -> Vec<Patterns> {
        let mut numbers = Vec::from_iter(declared.members.iter().map(|member| i64::from(member.1)));
        self.shuffle(&mut numbers);
        numbers.truncate(self.between(1, numbers.len() - 1));
        let arms = numbers.chunks(self.between(1, 2));
        arms.map(|arm| arm.iter().map(|&number| (number, number)).collect()).collect()
    }
}
