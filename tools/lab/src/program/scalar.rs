//! One word with its type: read from the command line, and shown as text or JSON.

use std::{fmt, num::IntErrorKind};

use camwheel_runtime::{Fixed, Ref, Slot, ValueType, World};
use camwheel_vm::SlotMask;
use serde::{Serialize, Serializer};

/// A word and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    /// Its type.
    pub value_type: ValueType,
    /// As the state holds it.
    pub word: i32,
    /// Which of a ref's bits are its slot.
    pub slot_mask: SlotMask,
}

impl Scalar {
    /// A word of a world's state, or one that has passed through it.
    pub fn within(world: &World<'_>, value_type: ValueType, word: i32) -> Self {
        Self { value_type, word, slot_mask: world.pool().slot_mask() }
    }

    /// The slot that it names, if it is a ref and not none.
    pub fn slot(self) -> Option<Slot> {
        self.slot_mask.slot(Ref::from_word(self.word))
    }

    /// Reads a value of a type. The error says what the type allows.
    pub fn parse(value_type: ValueType, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let word = match (value_type, text) {
            (ValueType::Bool, "true" | "1") => Ok(1),
            (ValueType::Bool, "false" | "0") | (ValueType::Ref, "none") => Ok(0),
            (ValueType::Bool, _) => Err("is neither `true` nor `false`".to_owned()),
            (ValueType::Ref, _) => Err("is not `none`, the only ref that can be given".to_owned()),
            (ValueType::Fixed, _) => parse_fixed(text),
            (ValueType::I8, _) => parse_integer(text, i8::MIN, i8::MAX),
            (ValueType::U8, _) => parse_integer(text, u8::MIN, u8::MAX),
            (ValueType::I16, _) => parse_integer(text, i16::MIN, i16::MAX),
            (ValueType::U16, _) => parse_integer(text, u16::MIN, u16::MAX),
            (ValueType::I32, _) => parse_integer(text, i32::MIN, i32::MAX),
            (ValueType::U32, _) => parse_integer(text, u32::MIN, u32::MAX),
        };
        let scalar = |word| Self { value_type, word, slot_mask: SlotMask::WIDEST };
        word.map(scalar).map_err(|problem| format!("`{text}` {problem}"))
    }
}

fn parse_fixed(text: &str) -> Result<i32, String> {
    match Fixed::overflowing_from_str(text) {
        Ok((value, false)) => Ok(value.to_bits()),
        Ok((_, true)) => Err(format!("is out of range: {} to {}", Fixed::MIN, Fixed::MAX)),
        Err(_) => Err("is not a number such as `1.5`".to_owned()),
    }
}

fn parse_integer<T: Into<i64>>(text: &str, least: T, most: T) -> Result<i32, String> {
    let (least, most) = (least.into(), most.into());
    let plain = text.replace('_', "").to_ascii_lowercase();
    let (sign, magnitude) = plain.strip_prefix('-').map_or((1, &*plain), |rest| (-1, rest));
    let (radix, digits) = match magnitude.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, magnitude),
    };
    match u32::from_str_radix(digits, radix).map(|magnitude| sign * i64::from(magnitude)) {
        Ok(value) if (least..=most).contains(&value) => Ok(value as i32),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err("is not a whole number".to_owned())
        }
        _ => Err(format!("is out of range: {least} to {most}")),
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value_type {
            ValueType::Bool => write!(out, "{}", self.word != 0),
            ValueType::U32 => write!(out, "{}", self.word.cast_unsigned()),
            ValueType::Fixed => write!(out, "{}", Fixed::from_bits(self.word)),
            ValueType::Ref => match self.slot() {
                Some(slot) => write!(out, "slot {}", slot.0),
                None => out.write_str("none"),
            },
            _ => write!(out, "{}", self.word),
        }
    }
}

/// A `fixed` is its raw word, and a ref is its slot or null.
impl Serialize for Scalar {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.value_type {
            ValueType::Bool => out.serialize_bool(self.word != 0),
            ValueType::U32 => out.serialize_u32(self.word.cast_unsigned()),
            ValueType::Ref => self.slot().map(|slot| slot.0).serialize(out),
            _ => out.serialize_i32(self.word),
        }
    }
}
