//! The language's operators, worked out exactly and then cut to 32 bits.

use super::pool::slot_of;
use crate::generated::snapshot::Fault;
use crate::generated::types::Type;

const ONE: i64 = 1 << 16;

pub fn binary(operator: &str, types: [Type; 2], words: [i32; 2]) -> Result<i32, Fault> {
    exact(operator, types, words).map(|exact| exact as i32)
}

/// The result before it is cut.
pub fn exact(operator: &str, types: [Type; 2], words: [i32; 2]) -> Result<i128, Fault> {
    let [left, right] = [0, 1].map(|side| match types[side] {
        Type::Ref | Type::RefTo(_) => slot_of(words[side]).map_or(-1, |slot| slot as i64),
        of => of.number(words[side]),
    });
    let (left, right) = (i128::from(left), i128::from(right));
    let scale = if types == [Type::Fixed; 2] { ONE.into() } else { 1 };
    Ok(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => (left * right).div_euclid(scale),
        "/" => (left * scale).checked_div(right).ok_or(Fault::DivisionByZero)?,
        "%" => left.checked_rem(right).ok_or(Fault::DivisionByZero)?,
        "&" => left & right,
        "|" | "set" => left | right,
        "^" => left ^ right,
        "clear" => left & !right,
        "has" => (left & right != 0).into(),
        "<<" => left << right.rem_euclid(32),
        ">>" => left >> right.rem_euclid(32),
        "min" => left.min(right),
        "max" => left.max(right),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        _ => unreachable!("no operator is spelt {operator}"),
    })
}

pub fn cast(word: i32, from: Type, to: Type) -> i32 {
    match (from, to) {
        (Type::Fixed, Type::Fixed) => word,
        (Type::Fixed, _) => to.wrap(i64::from(word).div_euclid(ONE) as i32),
        (_, Type::Fixed) => (from.number(word) * ONE) as i32,
        _ => to.wrap(word),
    }
}

pub fn random(state: &mut u32, count: i32) -> Result<i32, Fault> {
    if count <= 0 {
        return Err(Fault::EmptyRandomRange(count));
    }
    *state = (u64::from(*state) * 1_664_525 + 1_013_904_223) as u32;
    Ok(((i64::from(*state) * i64::from(count)) >> 32) as i32)
}
