//! Operators on structs, which go field by field. That makes a vector of any struct of numbers.

use super::arrays::Words;
use super::places::Located;
use super::types::Type;
use super::values::{Operand, Value};
use super::{Checker, fold};
use crate::source::Span;
use crate::syntax::ast::{Operator, Term};
use crate::tree::{Action, Block, Expression};

/// The words of two operands, in pairs. A number is paired with every word of a struct.
struct Pairs {
    setup: Block,
    values: Vec<[Value; 2]>,
}

impl<'a> Checker<'a> {
    fn pairs(&mut self, operands: [(Words, Type); 2], ty: Type) -> Option<Pairs> {
        let [(left, left_type), (right, right_type)] = operands;
        let mut words = self.join(vec![Some(left), Some(right)])?;
        self.pin_all(&mut words);
        let (left, right) = words.words.split_at(left_type.words());
        let values = |words: &[Expression], ty: Type| {
            let all = Vec::from_iter(words.iter().cloned().zip(self.word_types(ty)));
            all.into_iter().cycle().map(|(expression, ty)| Value { expression, ty })
        };
        let pairs = values(left, left_type).zip(values(right, right_type)).take(ty.words());
        Some(Pairs { values: pairs.map(Into::into).collect(), setup: words.setup })
    }

    /// `left operator right`, where one of them is a struct.
    #[expect(clippy::boxed_local, reason = "the operands stay out of the recursing caller's frame")]
    pub(super) fn fieldwise(
        &mut self,
        operator: Operator,
        terms: [&Term; 2],
        operands: Box<[Operand; 2]>,
    ) -> Option<Operand> {
        use Operator::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
        let ([left, right], span) = (*operands, terms[0].span.to(terms[1].span));
        let operands = [self.spread(left, terms[0].span)?, self.spread(right, terms[1].span)?];
        let (left, right) = (operands[0].1, operands[1].1);
        let ty = match operator {
            Add | Subtract | Equal | NotEqual if left == right => left,
            Multiply | Divide if right.is_number() => left,
            Multiply if left.is_number() => right,
            _ => return self.inapplicable(operator.spelling(), left, right, span),
        };
        self.copyable(ty, span)?;
        let Pairs { setup, values } = self.pairs(operands, ty)?;
        if matches!(operator, Equal | NotEqual) {
            let tests = values.into_iter().map(|values| self.compared(Equal, values, span));
            let all = tests.collect::<Option<Vec<_>>>()?.into_iter().reduce(fold::both)?;
            let answer = if operator == Equal { all } else { fold::not(all) };
            return Some(Operand::word(fold::sequence(setup, answer), Type::BOOL));
        }
        let mut words = Vec::new();
        for (values, field) in values.into_iter().zip(self.word_types(ty)) {
            let value = self.calculated(operator, values, [terms[0].span, terms[1].span])?;
            words.extend(self.convert(Words::one(value.expression), value.ty, field, span)?.words);
        }
        Some(Words { setup, words, ..Words::default() }.into_operand(ty))
    }

    /// `-value`.
    pub(super) fn negate_fieldwise(&mut self, operand: Operand, span: Span) -> Option<Operand> {
        let (Words { setup, words, .. }, ty) = self.spread(operand, span)?;
        let mut negated = Vec::new();
        for (expression, field) in words.into_iter().zip(self.word_types(ty)) {
            let value = self.negated(Value { expression, ty: field }, span)?;
            negated.push(self.marked_store(value, field, span));
        }
        Some(Words { setup, words: negated, ..Words::default() }.into_operand(ty))
    }

    /// `target operator= value`.
    pub(super) fn update_fieldwise(
        &mut self,
        mut located: Located,
        operator: Operator,
        terms: [&'a Term; 2],
    ) -> Option<Action> {
        let (right, ty) = (self.operand(terms[1], None)?, located.ty);
        let mut steps = Block::new();
        self.pin_places(&mut located.places, &mut steps);
        let left = Located::new(located.places.clone(), ty, None).into();
        let result = self.fieldwise(operator, terms, Box::new([left, right]))?;
        // The words read only what has been pinned, so they can be written one by one.
        let (words, _) = self.spread(result, terms[1].span)?;
        self.write_words(&located, words, &mut steps);
        Some(Action::Block(steps))
    }
}
