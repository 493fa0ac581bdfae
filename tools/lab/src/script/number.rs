//! Between a number's bits and its value.

use camwheel_compiler::script_format::{Length, Number, Storage};
use camwheel_compiler::vocabulary::Group;
use camwheel_vm::ValueType;

/// 1.0 in 16.16.
pub const ONE: i64 = 1 << 16;

/// How many bytes it takes of its own.
pub fn bytes(number: &Number) -> u32 {
    match number.storage {
        Storage::Bytes(count) => count.min(4).into(),
        Storage::Bits { .. } => 0,
    }
}

/// How many bytes a list's element takes.
pub fn stride(members: &[(String, Number)]) -> u32 {
    members.iter().map(|(_, member)| bytes(member)).sum()
}

/// How many bits it has.
pub fn width(number: &Number) -> u32 {
    match number.storage {
        Storage::Bytes(_) => bytes(number) * u8::BITS,
        Storage::Bits { count, .. } => count.into(),
    }
    .clamp(1, u32::BITS)
}

/// The lowest bits of `bits`, as the number stores them.
pub fn stored(number: &Number, bits: i64) -> i64 {
    let unused = i64::BITS - width(number);
    let high = bits << unused;
    if number.is_signed { high >> unused } else { (high as u64 >> unused) as i64 }
}

/// Its value, short of any origin.
pub fn scaled(number: &Number, stored: i64) -> i64 {
    stored.wrapping_mul(number.multiplier.into()) / i64::from(number.divisor.max(1))
}

/// What to store for a value, if the number can hold exactly that.
pub fn unscaled(number: &Number, value: i64) -> Option<i64> {
    let product = value.checked_mul(number.divisor.into())?;
    let multiplier = i64::from(number.multiplier.max(1));
    // Rounded away from zero, since reading it rounds towards zero.
    let bits = product / multiplier + (product % multiplier).signum();
    (stored(number, bits) == bits && scaled(number, bits) == value).then_some(bits)
}

/// What to store for a target. Addresses wrap, so the distance may be counted either way round.
pub fn aimed(number: &Number, origin: i64, address: u32) -> Option<i64> {
    let distance = address.wrapping_sub(origin as u32);
    unscaled(number, (distance as i32).into()).or_else(|| unscaled(number, distance.into()))
}

/// The value of a member of an enum or a flag set.
pub fn member(group: &Group, word: i32) -> i64 {
    if group.value_type == ValueType::U32 { (word as u32).into() } else { word.into() }
}

/// How many bytes a list takes, with its end if it has one.
pub fn list_bytes(members: &[(String, Number)], length: &Length, count: u32) -> u32 {
    let ending = match (length, members.first()) {
        (Length::Until(..), Some((_, first))) => bytes(first),
        _ => 0,
    };
    count.saturating_mul(stride(members)).saturating_add(ending)
}

/// The least and the most that it can store.
pub fn range(number: &Number) -> (i64, i64) {
    let values = 1 << width(number);
    if number.is_signed { (-values / 2, values / 2 - 1) } else { (0, values - 1) }
}

/// A value in decimal. 16.16 has the fewest places that give it back.
pub fn shown(number: &Number, value: i64) -> String {
    if !number.is_fixed {
        return value.to_string();
    }
    let exact = value as f64 / ONE as f64;
    let is_enough =
        |text: &String| text.parse().is_ok_and(|it: f64| (it * ONE as f64).round() as i64 == value);
    let mut texts = (1..=6).map(|places| format!("{exact:.places$}"));
    texts.find(is_enough).unwrap_or_else(|| exact.to_string())
}
