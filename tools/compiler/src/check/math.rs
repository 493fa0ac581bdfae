//! `sign`, `sqrt`, `lerp`, and the vectors of `math`. Each is made of the operators that the tree has already.

use super::arrays::Words;
use super::declarations::Symbol;
use super::types::Type;
use super::values::{FRACTION_BITS, Operand, Value};
use super::{Checker, fold};
use crate::syntax::ast::{Operator, Term};
use crate::tree::{BinaryOperator, Expression};

const VECTOR: &str = "Vec2";

impl<'a> Checker<'a> {
    /// Comes after the program's own structs.
    pub(super) fn declare_vector(&mut self) {
        if self.has_math {
            self.declare_built_in_struct(VECTOR, &[("x", Type::FIXED), ("y", Type::FIXED)]);
        }
    }

    /// What a name means if the program does not declare it.
    pub(super) fn vector_symbol(&self, name: &str) -> Option<Symbol> {
        let last = self.declared.structs.len().checked_sub(1)?;
        (name == VECTOR && self.declared.structs[last].name == VECTOR)
            .then_some(Symbol::Struct(last))
    }

    fn number(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Value> {
        let Value { expression, ty } = self.word(term, hint)?;
        if !ty.is_number() {
            return self.mismatch(term.span, Type::I32, ty);
        }
        Some(Value { expression, ty: ty.widened() })
    }

    pub(super) fn sign(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        use BinaryOperator::{Maximum, Minimum, MinimumUnsigned, ShiftLeft};
        let Value { expression, ty } = self.number(term, hint)?;
        let sign = match ty {
            Type::U32 => with(MinimumUnsigned, expression, 1),
            _ => with(Minimum, with(Maximum, expression, -1), 1),
        };
        Some(Operand::word(
            if ty == Type::FIXED { with(ShiftLeft, sign, FRACTION_BITS) } else { sign },
            ty,
        ))
    }

    pub(super) fn square_root(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        let Value { expression, ty } = self.number(term, hint)?;
        let area =
            if ty == Type::U32 { expression } else { with(BinaryOperator::Maximum, expression, 0) };
        let shift = if ty == Type::FIXED { FRACTION_BITS } else { 0 };
        Some(Operand::word(with(BinaryOperator::Root, area, shift), ty))
    }

    /// `lerp(from, to, fraction)`, of two numbers or field by field.
    pub(super) fn interpolate(
        &mut self,
        terms: [&'a Term; 2],
        fraction: &'a Term,
        hint: Option<Type>,
    ) -> Option<Operand> {
        let ends = self.operands(Operator::Subtract, terms[0], terms[1], hint);
        let fraction = self.stored(fraction, Type::FIXED);
        let ([from, to], span) = (*ends?, terms[0].span.to(terms[1].span));
        let ((from, ty), (to, other)) = (self.spread(from, span)?, self.spread(to, span)?);
        let types = self.word_types(ty.widened());
        let is_signed = |ty: &Type| ty.is_number() && *ty != Type::U32;
        if ty.widened() != other.widened() || ty.is_array() || !types.iter().all(is_signed) {
            return self.inapplicable("lerp", ty, other, span);
        }
        let mut words = self.join(vec![Some(from), Some(to), fraction])?;
        self.pin_all(&mut words);
        let Words { setup, words, .. } = words;
        let results = types.iter().enumerate().map(|(index, &ty)| {
            let word = |index: usize, ty: Type| Value { expression: words[index].clone(), ty };
            let calculate = |operator, values| Value {
                expression: self.marked_binary(operator, values, span),
                ty: ty.widened(),
            };
            let distance = calculate(
                BinaryOperator::Subtract,
                [word(types.len() + index, ty), word(index, ty)],
            );
            let step = calculate(
                BinaryOperator::MultiplyFixed,
                [distance, word(2 * types.len(), Type::FIXED)],
            );
            self.marked_store(calculate(BinaryOperator::Add, [word(index, ty), step]), ty, span)
        });
        Some(
            Words { setup, words: results.collect(), ..Words::default() }
                .into_operand(ty.widened()),
        )
    }

    /// The parts of vectors, one vector after another.
    fn vectors(&mut self, terms: &[&'a Term]) -> Option<Words> {
        let Symbol::Struct(index) = self.vector_symbol(VECTOR)? else { return None };
        let ty = self.struct_type(index, terms[0].span)?;
        let parts = terms.iter().map(|term| self.stored(term, ty)).collect();
        self.join(parts)
    }

    pub(super) fn length_of_vector(&mut self, term: &'a Term) -> Option<Operand> {
        let Words { setup, words, .. } = self.vectors(&[term])?;
        let [x, y] = words.try_into().ok()?;
        Some(Operand::word(
            fold::sequence(setup, fold::binary(BinaryOperator::Length, x, y)),
            Type::FIXED,
        ))
    }

    pub(super) fn dot_product(&mut self, terms: [&'a Term; 2]) -> Option<Operand> {
        let words = self.vectors(&terms)?;
        let Words { setup, words, .. } = self.rearranged(words, &[0, 2, 1, 3]);
        let [x, other_x, y, other_y] = words.try_into().ok()?;
        let calculate = |operator, words: [Expression; 2]| {
            self.marked_binary(
                operator,
                words.map(|expression| Value { expression, ty: Type::FIXED }),
                terms[1].span,
            )
        };
        let products = [[x, other_x], [y, other_y]]
            .map(|factors| calculate(BinaryOperator::MultiplyFixed, factors));
        Some(Operand::word(
            fold::sequence(setup, calculate(BinaryOperator::Add, products)),
            Type::FIXED,
        ))
    }
}

fn with(operator: BinaryOperator, left: Expression, right: i32) -> Expression {
    fold::binary(operator, left, Expression::Constant(right))
}
