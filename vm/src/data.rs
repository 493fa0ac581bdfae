//! Bytes that a program reads: a game's own scripts and tables.

use crate::instruction::{Encoded, Instruction, Opcode, Operand};
use crate::{Fault, Program, ScriptProblem, SymbolClass};

/// The most bytes in one `data`.
pub const MAX_DATA_BYTES: usize = 32 << 20;

/// How `read_data` takes bytes as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Reading(pub u8);

impl Reading {
    /// No bytes: the data's length.
    pub const LENGTH: Self = Self(0);
    const BYTES: u8 = 0b111;
    const SIGNED: u8 = 0b1000;
    const BIG_ENDIAN: u8 = 0b1_0000;

    /// A number of 1 to 4 bytes.
    pub const fn new(bytes: u8, is_signed: bool, is_big_endian: bool) -> Self {
        Self(bytes | (is_signed as u8 * Self::SIGNED) | (is_big_endian as u8 * Self::BIG_ENDIAN))
    }

    /// How many bytes it takes.
    #[inline(always)]
    pub const fn bytes(self) -> u8 {
        self.0 & Self::BYTES
    }

    /// Whether their highest bit is a sign.
    #[inline(always)]
    pub const fn is_signed(self) -> bool {
        self.0 & Self::SIGNED != 0
    }

    /// The word at `address` of `bytes`, whose first is at `start`.
    #[inline(always)]
    pub fn of(self, bytes: &[u8], start: u32, address: u32) -> Result<i32, Fault> {
        if self.bytes() == 0 {
            return Ok(bytes.len() as i32);
        }
        let first = address.wrapping_sub(start) as usize;
        let (little, big) = match bytes.get(first..first.wrapping_add(self.bytes().into())) {
            Some(&[a]) => ([0, 0, 0, a], [a, 0, 0, 0]),
            Some(&[a, b]) => ([0, 0, a, b], [a, b, 0, 0]),
            Some(&[a, b, c]) => ([0, a, b, c], [a, b, c, 0]),
            Some(&[a, b, c, d]) => ([a, b, c, d], [a, b, c, d]),
            _ => return Err(Fault::OutsideData { address }),
        };
        let is_big_endian = self.0 & Self::BIG_ENDIAN != 0;
        let high = if is_big_endian { i32::from_be_bytes(big) } else { i32::from_le_bytes(little) };
        let unused = u32::BITS - u8::BITS * u32::from(self.bytes());
        Ok(if self.is_signed() { high >> unused } else { (high as u32 >> unused) as i32 })
    }
}

/// Three words of the tables that say where a `data` is. Its symbol's index is that of the first.
///
/// Nothing in one is trusted. If it is cut short or points outside the tables, its data has no bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct DataRecord {
    /// The address of its first byte.
    pub start: u32,
    /// The word of the tables at which its bytes begin. If negative, its bits inverted are its place among the supplied.
    pub source: i32,
    /// How many bytes the tables hold for it.
    pub length: u32,
}

impl DataRecord {
    /// How many words it takes.
    pub const WORDS: usize = 3;

    /// As stored.
    pub const fn words(self) -> [i32; Self::WORDS] {
        [self.start as i32, self.source, self.length as i32]
    }

    /// The one at a word of the tables.
    #[inline(always)]
    pub fn at(tables: &[[u8; 4]], word: usize) -> Option<Self> {
        let &[start, source, length] = tables.get(word..)?.first_chunk()?;
        Some(Self {
            start: u32::from_le_bytes(start),
            source: i32::from_le_bytes(source),
            length: u32::from_le_bytes(length),
        })
    }

    /// Its bytes. `None` if they have not been supplied.
    #[inline(always)]
    pub fn bytes<'a>(self, tables: &'a [[u8; 4]], supplied: &[&'a [u8]]) -> Option<&'a [u8]> {
        match usize::try_from(self.source) {
            Ok(word) => tables.get(word..)?.as_flattened().get(..self.length as usize),
            Err(_) => supplied.get(!self.source as usize).copied(),
        }
    }
}

/// What `read_data` gives, when its `b` is `base`.
#[inline(always)]
pub(crate) fn read(program: &Program<'_>, encoded: &Encoded, base: i32) -> Result<i32, Fault> {
    let tables = program.image().tables;
    let record = DataRecord::at(tables, Operand::Table.read(encoded) as usize).unwrap_or_default();
    let bytes = record.bytes(tables, program.supplied()).unwrap_or_default();
    let address = base.wrapping_add(Operand::Offset.read(encoded)) as u32;
    Reading(Operand::Reading.read(encoded) as u8).of(bytes, record.start, address)
}

/// The type of [`run_data_instruction`].
#[doc(hidden)]
pub type DataInstructions = fn(&Program<'_>, &Encoded, i32, i32) -> Result<i32, Fault>;

/// `read_data` or `fail_script`, given its `a` and `b`. Bare metal calls this through a pointer, and may leave it out.
#[doc(hidden)]
pub fn run_data_instruction(
    program: &Program<'_>,
    encoded: &Encoded,
    a: i32,
    b: i32,
) -> Result<i32, Fault> {
    if Instruction(*encoded).without_probes().0[0] == Opcode::FailScript as u8 {
        return Err(ScriptProblem::fault(Operand::Word.read(encoded) as u8, a as u32));
    }
    read(program, encoded, b)
}

/// One of a program's `data` declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Data<'a> {
    /// As declared.
    pub name: &'a str,
    /// The address of its first byte.
    pub start: u32,
    /// Whether a number's highest byte comes first.
    pub is_big_endian: bool,
    /// Whether the host supplies it. Otherwise the image holds it.
    pub is_supplied: bool,
    /// `None` until it has been supplied.
    pub bytes: Option<&'a [u8]>,
}

impl Data<'_> {
    /// The most bytes that it can have: [`MAX_DATA_BYTES`], or fewer if the address after its last would not be a `u32`.
    pub fn most_bytes(&self) -> usize {
        MAX_DATA_BYTES.min((u32::MAX - self.start) as usize)
    }
}

impl<'a> Program<'a> {
    /// Its `data` declarations, in order.
    pub fn data(&self) -> impl Iterator<Item = Data<'a>> + use<'a> {
        let (tables, supplied) = (self.image().tables, self.supplied());
        let symbols = self.symbols().filter(|symbol| symbol.class == SymbolClass::Data);
        symbols.filter_map(move |symbol| {
            let record = DataRecord::at(tables, symbol.index.into())?;
            Some(Data {
                name: symbol.name(),
                start: record.start,
                is_big_endian: symbol.is_big_endian(),
                is_supplied: record.source < 0,
                bytes: record.bytes(tables, supplied),
            })
        })
    }
}
