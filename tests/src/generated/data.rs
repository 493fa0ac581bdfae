//! The data that every generated program declares, and what reading it gives.

use super::snapshot::Fault;
use super::types::Type;

const BYTES: [u8; 11] = [0x80, 0x01, 0xFE, 0x7F, 0x00, 0xC3, 0x5A, 0xFF, 0x10, 0x99, 0x42];
/// The first address of each.
pub const START: i32 = 250;
/// Any number can be read this far from the start.
pub const SAFE_OFFSET: i32 = 7;

/// Each way to read, and the type that it gives.
pub const READINGS: [(&str, Type); 16] = [
    ("Little.u8", Type::I32),
    ("Little.i16", Type::I32),
    ("Little.u16", Type::I32),
    ("Little.i24", Type::I32),
    ("Little.u24", Type::I32),
    ("Little.i32", Type::I32),
    ("Little.u32", Type::U32),
    ("Little.fixed", Type::Fixed),
    ("Big.i8", Type::I32),
    ("Big.i16", Type::I32),
    ("Big.u16", Type::I32),
    ("Big.i24", Type::I32),
    ("Big.u24", Type::I32),
    ("Big.i32", Type::I32),
    ("Big.u32", Type::U32),
    ("Big.fixed", Type::Fixed),
];

pub fn declarations() -> String {
    format!("data Little = {BYTES:?} at {START};\ndata Big = {BYTES:?} at {START} big_endian;")
}

pub fn read(data: &str, number: &str, address: i32) -> Result<i32, Fault> {
    let bits: usize = number[1..].parse().unwrap_or(32);
    let first = address.wrapping_sub(START) as u32 as usize;
    let mut bytes = BYTES.get(first..first + bits / 8).ok_or(Fault::OutsideData(address))?.to_vec();
    if data == "Little" {
        bytes.reverse();
    }
    let value = bytes.iter().fold(0, |value, &byte| value * 256 + i64::from(byte));
    let is_negative = number.starts_with('i') && bytes[0] >= 0x80;
    Ok((value - (i64::from(is_negative) << bits)) as i32)
}
