//! A program's `data` in its image: a record for each at the start of the tables, and the bytes that it holds at their end.

use camwheel_vm::{DataRecord, SymbolClass};

use crate::object::OwnedSymbol;
use crate::tree::Data;

/// The word of the tables at which a record lies.
pub fn record_of(data: usize) -> usize {
    data * DataRecord::WORDS
}

pub fn tables_with(data: &[Data], mut tables: Vec<i32>) -> Vec<i32> {
    let mut supplied = 0..;
    for (index, Data { start, bytes, .. }) in data.iter().enumerate() {
        let source = match bytes {
            Some(_) => tables.len() as i32,
            None => !supplied.next().unwrap_or_default(),
        };
        let bytes = bytes.as_deref().unwrap_or_default();
        let record = DataRecord { start: *start, source, length: bytes.len() as u32 };
        tables[record_of(index)..record_of(index + 1)].copy_from_slice(&record.words());
        let (words, rest) = bytes.as_chunks();
        tables.extend(words.iter().copied().map(i32::from_le_bytes));
        if !rest.is_empty() {
            tables
                .push(rest.iter().rev().fold(0, |word, &byte| word << u8::BITS | i32::from(byte)));
        }
    }
    tables
}

pub fn symbols(data: &[Data]) -> impl Iterator<Item = OwnedSymbol> {
    data.iter().enumerate().map(|(index, data)| {
        let order = if data.is_big_endian { "big_endian" } else { "little_endian" };
        OwnedSymbol::item(SymbolClass::Data, record_of(index) as u16, &data.name, order.to_owned())
    })
}
