//! Marks the calculations and stores whose wrapping is not meant. A mark changes no code.

use super::operators::result_type;
use super::types::Type;
use super::values::Value;
use super::{Checker, fold};
use crate::overflow::{Bounds, Calculation, Number, Operator, Risk};
use crate::source::Span;
use crate::tree::{BinaryOperator, Expression, UnaryOperator};

impl Checker<'_> {
    fn is_wrapping(&self, span: Span) -> bool {
        let begun =
            self.wrapping.partition_point(|it| (it.file, it.start) <= (span.file, span.start));
        self.wrapping[..begun].last().is_some_and(|it| it.file == span.file && span.start < it.end)
    }

    fn risk(&self, operator: Operator, operands: [Known; 2], span: Span) -> Option<Box<Risk>> {
        let types = operands.map(|(ty, _)| Number::of(ty.widened().stored_as));
        (!self.is_wrapping(span)).then(|| {
            Box::new(Risk {
                location: self.locate(span),
                calculation: Calculation(operator, types, types[0]),
                operands: operands.map(|(_, bounds)| bounds),
            })
        })
    }

    /// `-value` or `abs(value)`.
    pub(super) fn marked_unary(
        &self,
        operator: UnaryOperator,
        value: Value,
        span: Span,
    ) -> Expression {
        let written =
            if operator == UnaryOperator::Negate { Operator::Negate } else { Operator::Absolute };
        let risk = self.risk(written, [known(&value); 2], span);
        marked(fold::unary(operator, value.expression), risk)
    }

    pub(super) fn marked_binary(
        &self,
        operator: BinaryOperator,
        [mut left, mut right]: [Value; 2],
        span: Span,
    ) -> Expression {
        if operator == BinaryOperator::And {
            excuse(&mut left.expression);
            excuse(&mut right.expression);
        }
        let mut risk =
            written(operator).and_then(|it| self.risk(it, [known(&left), known(&right)], span));
        if let Some(risk) = &mut risk {
            risk.calculation.2 = Number::of(result_type(operator, left.ty, right.ty).stored_as);
        }
        marked(fold::binary(operator, left.expression, right.expression), risk)
    }

    /// That of `place op= right`.
    pub(super) fn update_risk(
        &self,
        place: Type,
        operator: BinaryOperator,
        right: &Value,
        span: Span,
    ) -> Option<Box<Risk>> {
        let mut risk =
            self.risk(written(operator)?, [(place, place.bounds()), known(right)], span)?;
        risk.calculation.2 = Number::of(place.stored_as);
        Some(risk)
    }

    /// A value as it is stored in a place of type `place`.
    pub(super) fn marked_store(&self, mut value: Value, place: Type, span: Span) -> Expression {
        // A cast from `fixed` is a shift only in the tree.
        let is_meant = is_bitwise(&value.expression) && self.last_scaling != Some(span);
        if is_meant || !value.ty.is_integer() || value.ty.always_fits(place) {
            return value.ty.wrap(value.expression, place);
        }
        let narrow = Number::of(place.stored_as);
        let mut risk = self.risk(Operator::Store, [known(&value); 2], span);
        if let Some(risk) = &mut risk {
            risk.calculation.2 = narrow;
            // The last calculation has the operands that explain the store.
            if let Expression::Binary(.., Some(last)) | Expression::Unary(.., Some(last)) =
                &mut value.expression
                && matches!(last.calculation, Calculation(_, _, result) if result == risk.calculation.1[0])
            {
                last.calculation.2 = narrow;
            }
        }
        marked(fold::wrap(place.stored_as, value.expression), risk)
    }
}

/// An operand's type, and what it lies within.
type Known = (Type, Bounds);

fn known(value: &Value) -> Known {
    (value.ty, bounds(&value.expression, value.ty))
}

fn bounds(expression: &Expression, ty: Type) -> Bounds {
    use BinaryOperator::{And, Maximum, Minimum};
    let found = match expression {
        &Expression::Constant(word) => Some((ty.number(word), ty.number(word))),
        Expression::Binary(.., Some(risk)) | Expression::Unary(.., Some(risk)) => {
            risk.safe_bounds()
        }
        Expression::Binary(And, _, mask, _) => {
            fold::constant(mask).filter(|&mask| mask >= 0).map(|mask| (0, mask.into()))
        }
        Expression::Binary(operator @ (Minimum | Maximum), left, right, _) => {
            let pick = if *operator == Minimum { i64::min } else { i64::max };
            let (left, right) = (bounds(left, Type::I32), bounds(right, Type::I32));
            Some((pick(left.0, right.0), pick(left.1, right.1)))
        }
        Expression::Random(count) => {
            fold::constant(count).filter(|&count| count > 0).map(|count| (0, i64::from(count) - 1))
        }
        _ => None,
    };
    // A cast between `i32` and `u32` leaves no trace in the tree.
    found.filter(|&(least, greatest)| ty.holds(least) && ty.holds(greatest)).unwrap_or(ty.bounds())
}

/// `None` for an operator that cannot wrap, or is meant to.
fn written(operator: BinaryOperator) -> Option<Operator> {
    use BinaryOperator as B;
    match operator {
        B::Add => Some(Operator::Add),
        B::Subtract => Some(Operator::Subtract),
        B::Multiply | B::MultiplyFixed => Some(Operator::Multiply),
        B::Divide | B::DivideUnsigned | B::DivideFixed => Some(Operator::Divide),
        _ => None,
    }
}

fn marked(mut expression: Expression, risk: Option<Box<Risk>>) -> Expression {
    if let Expression::Unary(.., mark) | Expression::Binary(.., mark) = &mut expression {
        *mark = risk;
    }
    expression
}

fn is_bitwise(expression: &Expression) -> bool {
    use BinaryOperator::{And, Or, ShiftLeft, ShiftRight, ShiftRightUnsigned, Xor};
    match expression {
        Expression::Binary(And | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned, ..) => {
            true
        }
        Expression::Choose(_, one, other) => is_bitwise(one) || is_bitwise(other),
        Expression::Match(_, arms, last) => {
            is_bitwise(last) || arms.iter().any(|(_, arm)| is_bitwise(arm))
        }
        Expression::Sequence(_, value) => is_bitwise(value),
        _ => false,
    }
}

/// Unmarks the arithmetic of a value of which only the low bits are wanted, since wrapping leaves those right.
pub fn excuse(expression: &mut Expression) {
    use BinaryOperator::{Add, Multiply, Or, ShiftLeft, Subtract, Xor};
    match expression {
        Expression::Binary(Add | Subtract | Multiply | Or | Xor, left, right, risk) => {
            *risk = None;
            excuse(left);
            excuse(right);
        }
        Expression::Unary(UnaryOperator::Negate, operand, risk) => {
            *risk = None;
            excuse(operand);
        }
        Expression::Unary(UnaryOperator::Absolute, _, risk) => *risk = None,
        Expression::Binary(ShiftLeft, value, ..) | Expression::Sequence(_, value) => excuse(value),
        Expression::Choose(_, one, other) => {
            excuse(one);
            excuse(other);
        }
        Expression::Match(_, arms, last) => {
            arms.iter_mut().for_each(|(_, arm)| excuse(arm));
            excuse(last);
        }
        _ => {}
    }
}
