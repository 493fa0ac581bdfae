//! An expression over an instruction's operands, which a tool can work out from its bytes alone.

use camwheel_vm::ValueType;
use serde::{Deserialize, Serialize};

use super::Operator;

/// What a formula may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variable {
    /// The value of the operand with this number, or a list's length.
    Operand(usize),
    /// The instruction's address.
    Here,
    /// The following instruction's.
    Next,
    /// That of the number whose origin this is. For bits, it is that of the operand which holds them.
    Own,
    /// How many values the stack with this number holds. Only an [`Effect`](super::Effect) reads it.
    Depth(usize),
}

/// A truth is 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    /// A constant.
    Number(i64),
    /// Something of the instruction's.
    Read(Variable),
    /// An operator.
    Binary(Operator, Box<[Formula; 2]>),
    /// The second if the first holds, and otherwise the third.
    Choose(Box<[Formula; 3]>),
    /// The lesser of two.
    Least(Box<[Formula; 2]>),
    /// The greater.
    Greatest(Box<[Formula; 2]>),
    /// An element of a constant array.
    Element(Vec<i64>, Box<Formula>),
    /// A cast to the integer type with this name.
    Cast(String, Box<Formula>),
}

impl Formula {
    /// `None` if it divides by zero, an index is out of range, or `read` lacks something.
    pub fn evaluate(&self, read: &dyn Fn(Variable) -> Option<i64>) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Read(variable) => read(*variable),
            Self::Binary(operator, operands) => match (operator, operands[0].evaluate(read)?) {
                (Operator::Both, 0) => Some(0),
                (Operator::Either, 1) => Some(1),
                (_, left) => apply(*operator, left, operands[1].evaluate(read)?),
            },
            Self::Choose(parts) => {
                parts[if parts[0].evaluate(read)? != 0 { 1 } else { 2 }].evaluate(read)
            }
            Self::Least(both) => Some(both[0].evaluate(read)?.min(both[1].evaluate(read)?)),
            Self::Greatest(both) => Some(both[0].evaluate(read)?.max(both[1].evaluate(read)?)),
            Self::Element(elements, index) => {
                elements.get(usize::try_from(index.evaluate(read)?).ok()?).copied()
            }
            Self::Cast(name, number) => {
                let target = ValueType::ALL.iter().find(|target| target.name() == name)?;
                let word = target.wrap(number.evaluate(read)? as i32);
                Some(if *target == ValueType::U32 { (word as u32).into() } else { word.into() })
            }
        }
    }

    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }
}

fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let shift = right.rem_euclid(32);
    Some(match operator {
        Operator::Either | Operator::Or => left | right,
        Operator::Both | Operator::And => left & right,
        Operator::Xor => left ^ right,
        Operator::Equal => (left == right).into(),
        Operator::NotEqual => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::LessOrEqual => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::GreaterOrEqual => (left >= right).into(),
        Operator::ShiftLeft => left << shift,
        Operator::ShiftRight => left >> shift,
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left.checked_div(right)?,
        Operator::Remainder => left.checked_rem(right)?,
    })
}
