//! Reads single instructions of a declared format.

use std::fmt;

use camwheel_compiler::debug::DebugData;
use camwheel_compiler::script_format::{
    Entries, Format, Layout, Length, Number, Op, Operand, Target,
};
use camwheel_compiler::vocabulary::Vocabulary;
use camwheel_vm::{Data, Program};

use super::record::{Found, Record, Reference};
use super::{Map, number, spelling};

/// A format, the data that its scripts lie in, and the names of its values.
#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    format: &'a Format,
    pub(super) vocabulary: &'a Vocabulary,
    bytes: &'a [u8],
    start: u32,
    pub(super) is_big_endian: bool,
}

/// An instruction of a script. It displays as a line of a listing, with addresses in place of labels.
#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    /// Where it is.
    pub address: u32,
    /// What sort it is.
    pub op: &'a Op,
    /// Its opcode, before any mask.
    pub opcode: i64,
    /// How many bytes on the next instruction is.
    pub length: u32,
    pub(super) record: Record<'a>,
}

/// Why there is no instruction at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undecodable {
    /// The address is outside the data.
    Outside,
    /// No `op` fits this opcode.
    UnknownOpcode(i64),
    /// The data ends before the instruction does.
    Truncated,
    /// A count or a size is negative or cannot be worked out, or a list does not end within its `max`.
    BadLength,
}

impl<'a> Decoder<'a> {
    /// For a format and its data. Data that has not been supplied has no bytes.
    pub fn new(format: &'a Format, data: Data<'a>, vocabulary: &'a Vocabulary) -> Self {
        let Data { start, is_big_endian, bytes, .. } = data;
        Self { format, vocabulary, bytes: bytes.unwrap_or_default(), start, is_big_endian }
    }

    /// One for each of a program's formats, in the order declared.
    pub fn all(program: &Program<'a>, debug: &'a DebugData) -> Vec<Self> {
        let decoder = |format: &'a Format| {
            let data = program.data().find(|data| data.name == format.data)?;
            Some(Self::new(format, data, &debug.vocabulary))
        };
        debug.formats.iter().filter_map(decoder).collect()
    }

    /// The same format, over other bytes.
    #[must_use]
    pub fn over(self, bytes: &'a [u8]) -> Self {
        Self { bytes, ..self }
    }

    /// Its format.
    pub fn format(&self) -> &'a Format {
        self.format
    }

    /// Its data.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The address of its data's first byte.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// How far into the data an address is, if it is inside.
    pub fn offset(&self, address: u32) -> Option<usize> {
        Some(address.wrapping_sub(self.start) as usize).filter(|&offset| offset < self.bytes.len())
    }

    pub(super) fn address(&self, offset: usize) -> u32 {
        self.start.wrapping_add(offset as u32)
    }

    /// The instruction at an address.
    pub fn decode(&self, address: u32) -> Result<Instruction<'a>, Undecodable> {
        let mut record = self.header(address)?;
        let opcode = record.value(self.format.opcode).ok_or(Undecodable::BadLength)?;
        let op = self.op(opcode).ok_or(Undecodable::UnknownOpcode(opcode))?;
        if self.format.size.is_some() && record.length.is_none() {
            return Err(Undecodable::BadLength);
        }
        record.own = &op.operands;
        record.read()?;
        record.finish();
        self.slice(address, record.extent()).ok_or(Undecodable::Truncated)?;
        Ok(Instruction { address, op, opcode, length: record.length.unwrap_or(0), record })
    }

    /// The instruction at an address as text, or why there is none.
    pub fn describe(&self, address: u32) -> String {
        self.decode(address).map_or_else(|why| why.to_string(), |found| found.to_string())
    }

    /// Where the declaration says that scripts begin, in its order.
    pub fn entries(&self) -> Vec<u32> {
        if self.format.entries.is_empty() {
            return if self.bytes.is_empty() { Vec::new() } else { vec![self.start] };
        }
        let of_part = |part: &'a Entries| match part {
            Entries::Address(address) => vec![*address],
            _ => {
                let table = self.table_of(part).and_then(|(_, table)| table.ok());
                let targets = table.iter().flat_map(Record::references);
                targets.filter(|it| it.sort == Target::Entry).map(|it| it.address).collect()
            }
        };
        self.format.entries.iter().flat_map(of_part).collect()
    }

    /// Fails with the address of a table of entries that cannot be read, and why.
    pub fn check_entries(&self) -> Result<(), (u32, Undecodable)> {
        self.entry_tables().try_for_each(|(at, table)| table.map(drop).map_err(|why| (at, why)))
    }

    /// The addresses of the instructions that can be reached from [`entries`](Self::entries), ascending.
    pub fn reachable(&self) -> Vec<u32> {
        Map::new(*self, &[]).reachable().collect()
    }

    pub(super) fn op(&self, opcode: i64) -> Option<&'a Op> {
        self.format.ops.iter().find(|op| op.fits(opcode))
    }

    /// Only the header of the instruction at an address, which is all that `before` sees.
    pub(super) fn header(&self, address: u32) -> Result<Record<'a>, Undecodable> {
        self.offset(address).ok_or(Undecodable::Outside)?;
        let mut record = Record::new(*self, address, &self.format.header);
        record.read()?;
        let size = self.format.size.as_ref().and_then(|size| record.evaluate(size, None));
        record.length = size.and_then(|size| u32::try_from(size).ok());
        Ok(record)
    }

    /// The entries that the declaration gives as plain addresses.
    pub(super) fn fixed_entries(&self) -> impl Iterator<Item = u32> + use<'a> {
        self.format.entries.iter().filter_map(|part| match part {
            Entries::Address(address) => Some(*address),
            Entries::Table(..) | Entries::Pointed { .. } => None,
        })
    }

    /// The declared tables of entries, with their addresses.
    pub(super) fn entry_tables(
        &self,
    ) -> impl Iterator<Item = (u32, Result<Record<'a>, Undecodable>)> {
        self.format.entries.iter().filter_map(|part| self.table_of(part))
    }

    /// `None` for a part that is no table, or whose pointer cannot be read.
    fn table_of(&self, part: &'a Entries) -> Option<(u32, Result<Record<'a>, Undecodable>)> {
        let (address, operands) = match part {
            Entries::Address(_) => return None,
            Entries::Table(address, operands) => (*address, operands),
            Entries::Pointed { table, pointer, operands } => {
                let Entries::Table(at, holder) = self.format.entries.get(*table)? else {
                    return None;
                };
                (self.entry_table(*at, holder).ok()?.value(*pointer)? as u32, operands)
            }
        };
        Some((address, self.entry_table(address, operands)))
    }

    pub(super) fn entry_table_at(&self, address: u32) -> Option<Record<'a>> {
        self.entry_tables().find(|(at, _)| *at == address)?.1.ok()
    }

    fn entry_table(
        &self,
        address: u32,
        operands: &'a [Operand],
    ) -> Result<Record<'a>, Undecodable> {
        let mut record = Record::new(*self, address, operands);
        record.read()?;
        record.finish();
        Ok(record)
    }

    /// The most work that decoding this can have taken, with going through its lists.
    pub(super) fn cost(&self, decoded: &Result<Instruction<'_>, Undecodable>) -> u64 {
        let longest_search = || {
            let operands = self.format.ops.iter().flat_map(|op| &op.operands);
            let searches = operands.filter_map(|operand| match operand.layout {
                Layout::List { length: Length::Until(_, most), .. } => Some(most),
                _ => None,
            });
            u64::from(searches.max().unwrap_or(0)).min(self.bytes.len() as u64)
        };
        1 + match decoded {
            Ok(Instruction { record, .. }) if record.tables().all(|(_, at)| at.is_some()) => {
                record.elements()
            }
            Ok(Instruction { record, .. }) => record.elements() + longest_search(),
            Err(Undecodable::Truncated | Undecodable::BadLength) => longest_search(),
            Err(_) => 0,
        }
    }

    /// The same format, over other bytes at another address.
    pub(super) fn placed(self, bytes: &'a [u8], start: u32) -> Self {
        Self { bytes, start, ..self }
    }

    pub(super) fn slice(&self, address: u32, length: u32) -> Option<&'a [u8]> {
        self.bytes.get(address.wrapping_sub(self.start) as usize..)?.get(..length as usize)
    }

    pub(super) fn stored(&self, number: &Number, address: u32) -> Option<i64> {
        let bytes = self.slice(address, number::bytes(number))?.iter();
        let append = |bits: i64, &byte: &u8| bits << u8::BITS | i64::from(byte);
        let bits = if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) };
        Some(number::stored(number, bits))
    }
}

impl Instruction<'_> {
    /// The address of the following instruction.
    pub fn next(&self) -> u32 {
        self.address.wrapping_add(self.length)
    }

    /// Every address that its operands hold, in order.
    pub fn targets(&self) -> impl Iterator<Item = Reference> {
        self.record.references()
    }

    /// The value of the operand with this name, or a list's length. `None` if it has no such operand here.
    pub fn operand(&self, name: &str) -> Option<i64> {
        let index = self.record.operands().position(|operand| operand.name == name)?;
        self.record.value(index).filter(|_| self.record.found[index] != Found::Absent)
    }

    /// The values in the list with this name, element by element and member by member.
    pub fn list(&self, name: &str) -> Vec<i64> {
        let index = self.record.operands().position(|operand| operand.name == name);
        let values = index.into_iter().flat_map(|index| {
            let numbers = self.record.numbers(index);
            numbers.filter_map(move |(it, at, stored)| self.record.value_of(index, it, at, stored))
        });
        values.collect()
    }
}

impl fmt::Display for Instruction<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&spelling::brief(self))
    }
}

impl fmt::Display for Undecodable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => formatter.write_str("outside the data"),
            Self::UnknownOpcode(opcode) => write!(formatter, "unknown opcode {opcode:#04x}"),
            Self::Truncated => formatter.write_str("cut short by the end of the data"),
            Self::BadLength => formatter.write_str("a count or a size that cannot be"),
        }
    }
}

/// Without its data, which may be long.
impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Decoder({}, {} bytes)", self.format.name, self.bytes.len())
    }
}
