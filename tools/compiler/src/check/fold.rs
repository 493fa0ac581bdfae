//! Builds expressions, working out those whose operands are constant.

use camwheel_vm::{ValueType, arithmetic};

use crate::tree::Expression::{self, Constant};
use crate::tree::{BinaryOperator, Block, Comparison, UnaryOperator};

pub fn constant(expression: &Expression) -> Option<i32> {
    match *expression {
        Constant(word) => Some(word),
        _ => None,
    }
}

pub fn unary(operator: UnaryOperator, operand: Expression) -> Expression {
    let Constant(word) = operand else {
        return Expression::Unary(operator, Box::new(operand), None);
    };
    Constant(match operator {
        UnaryOperator::Negate => word.wrapping_neg(),
        UnaryOperator::Absolute => word.wrapping_abs(),
        UnaryOperator::Wrap(to) => to.wrap(word),
        UnaryOperator::Sine => arithmetic::sine(word),
        UnaryOperator::Cosine => arithmetic::cosine(word),
    })
}

pub fn wrap(to: ValueType, word: Expression) -> Expression {
    use ValueType::{I8, I16, U8, U16};
    if matches!(to, I8 | U8 | I16 | U16) { unary(UnaryOperator::Wrap(to), word) } else { word }
}

pub fn invert(word: Expression) -> Expression {
    binary(BinaryOperator::Xor, word, Constant(!0))
}

pub fn binary(operator: BinaryOperator, left: Expression, right: Expression) -> Expression {
    let words = constant(&left).zip(constant(&right));
    match words.and_then(|(left, right)| calculate(operator, left, right)) {
        Some(word) => Constant(word),
        None => Expression::Binary(operator, Box::new(left), Box::new(right), None),
    }
}

/// `None` for a zero divisor.
pub fn calculate(operator: BinaryOperator, left: i32, right: i32) -> Option<i32> {
    use BinaryOperator as B;
    let (unsigned_left, unsigned_right) = (left as u32, right as u32);
    Some(match operator {
        B::Add => left.wrapping_add(right),
        B::Subtract => left.wrapping_sub(right),
        B::Multiply => left.wrapping_mul(right),
        B::MultiplyFixed => arithmetic::multiply_fixed(left, right),
        B::Divide => arithmetic::divide(left, right)?,
        B::DivideUnsigned => unsigned_left.checked_div(unsigned_right)? as i32,
        B::DivideByUnsigned => i64::from(left).checked_div(unsigned_right.into())? as i32,
        B::DivideFixed => arithmetic::divide_fixed(left, right)?,
        B::Remainder => arithmetic::remainder(left, right)?,
        B::RemainderUnsigned => unsigned_left.checked_rem(unsigned_right)? as i32,
        B::And => left & right,
        B::Or => left | right,
        B::Xor => left ^ right,
        B::ShiftLeft => left.wrapping_shl(unsigned_right),
        B::ShiftRight => left.wrapping_shr(unsigned_right),
        B::ShiftRightUnsigned => unsigned_left.wrapping_shr(unsigned_right) as i32,
        B::Minimum => left.min(right),
        B::MinimumUnsigned => unsigned_left.min(unsigned_right) as i32,
        B::Maximum => left.max(right),
        B::MaximumUnsigned => unsigned_left.max(unsigned_right) as i32,
        B::Angle => arithmetic::angle(left, right),
        B::Length => arithmetic::length(left, right),
        B::Root => arithmetic::root(left, right),
    })
}

pub fn compare(comparison: Comparison, left: Expression, right: Expression) -> Expression {
    use Comparison as C;
    let Some((left, right)) = constant(&left).zip(constant(&right)) else {
        return Expression::Compare(comparison, Box::new(left), Box::new(right));
    };
    let (signed, unsigned) = (left.cmp(&right), (left as u32).cmp(&(right as u32)));
    Constant(i32::from(match comparison {
        C::Equal | C::SameSlot => signed.is_eq(),
        C::NotEqual | C::OtherSlot => signed.is_ne(),
        C::Less => signed.is_lt(),
        C::LessOrEqual => signed.is_le(),
        C::Greater => signed.is_gt(),
        C::GreaterOrEqual => signed.is_ge(),
        C::LessUnsigned => unsigned.is_lt(),
        C::LessOrEqualUnsigned => unsigned.is_le(),
        C::GreaterUnsigned => unsigned.is_gt(),
        C::GreaterOrEqualUnsigned => unsigned.is_ge(),
    }))
}

pub fn not(condition: Expression) -> Expression {
    match condition {
        Constant(word) => Constant(i32::from(word == 0)),
        other => Expression::Not(Box::new(other)),
    }
}

pub fn both(left: Expression, right: Expression) -> Expression {
    match left {
        Constant(0) => left,
        Constant(_) => right,
        _ => Expression::Both(Box::new(left), Box::new(right)),
    }
}

pub fn either(left: Expression, right: Expression) -> Expression {
    match left {
        Constant(0) => right,
        Constant(_) => left,
        _ => Expression::Either(Box::new(left), Box::new(right)),
    }
}

pub fn sequence(setup: Block, value: Expression) -> Expression {
    if setup.is_empty() { value } else { Expression::Sequence(setup, Box::new(value)) }
}
