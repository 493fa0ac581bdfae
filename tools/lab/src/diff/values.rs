//! Whether two JSON values say the same, when one may come from another program.

use serde_json::Value;

use super::json::Json;

/// A whole number, and the bits that its spelling has room for.
#[derive(Clone, Copy)]
struct Number {
    value: i128,
    bits: u32,
}

impl Number {
    fn of(value: &Value) -> Option<Self> {
        let word = |value: i128| Self { value, bits: u32::BITS };
        match value {
            Value::Bool(flag) => Some(word((*flag).into())),
            Value::Number(number) => {
                // A cast would make one number of all that are too large for it.
                let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < i128::MAX as f64;
                let whole = number.as_f64().filter(is_whole).map(|float| float as i128);
                number.as_i128().or(whole).map(word)
            }
            Value::String(text) => {
                let text = text.trim().to_ascii_lowercase();
                let (sign, magnitude) =
                    text.strip_prefix('-').map_or((1, &*text), |rest| (-1, rest));
                let digits = magnitude.strip_prefix("0x").unwrap_or(magnitude);
                let bits = match digits.len() {
                    2 if sign > 0 => u8::BITS,
                    4 if sign > 0 => u16::BITS,
                    _ => u32::BITS,
                };
                Some(Self { value: sign * i128::from(u64::from_str_radix(digits, 16).ok()?), bits })
            }
            _ => None,
        }
    }

    /// Whether it is the unsigned spelling of a negative number: `0xFFFE` of -2.
    fn spells(self, other: Self) -> bool {
        (-(1 << (self.bits - 1))..0).contains(&other.value)
            && self.value == other.value + (1 << self.bits)
    }
}

/// An array or an object has none.
fn scalar(value: Json<'_>) -> Option<Value> {
    (!value.is_array() && !value.is_object()).then(|| serde_json::from_str(value.0).ok())?
}

/// A frame or slot number.
pub fn count(value: Json<'_>) -> Option<u64> {
    whole(value)?.try_into().ok()
}

/// A whole number in any spelling.
pub fn whole(value: Json<'_>) -> Option<i128> {
    if let Ok(plain) = value.0.parse() {
        return Some(plain);
    }
    let value = scalar(value).filter(|value| !value.is_boolean())?;
    Some(Number::of(&value)?.value)
}

/// Whether they are the same text, or spellings of one scalar.
pub fn agree(one: Json<'_>, other: Json<'_>) -> bool {
    one == other
        || scalar(one).zip(scalar(other)).is_some_and(|(one, other)| {
            one == other
                || Number::of(&one).zip(Number::of(&other)).is_some_and(|(one, other)| {
                    one.value == other.value || one.spells(other) || other.spells(one)
                })
        })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Json;

    fn agree(one: &Value, other: &Value) -> bool {
        super::agree(Json(&one.to_string()), Json(&other.to_string()))
    }

    #[test]
    fn numbers_agree_in_any_spelling_and_only_then() {
        for same in [
            json!([255, "0xFF"]),
            json!([-1, "ff"]),
            json!([-2, "0xFFFE"]),
            json!([-2, "0XFFFFFFFE"]),
            json!([-2, 4294967294u32]),
            json!([-16, "-0x10"]),
            json!([true, 1]),
            json!([3, 3.0]),
        ] {
            assert!(agree(&same[0], &same[1]) && agree(&same[1], &same[0]), "{same}");
        }
        for different in [
            json!([-1, "0x00FF"]),
            json!([-1, 255]),
            json!([-129, "0x7F"]),
            json!([0, null]),
            json!([10, "10"]),
            json!([3, 3.5]),
            json!([1e300, 2e300]),
            json!([[1], [1, 2]]),
        ] {
            assert!(!agree(&different[0], &different[1]), "{different}");
        }
    }
}
