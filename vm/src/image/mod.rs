//! The stored form of a program: little-endian, checksummed, and read in place at any alignment.
//!
//! [`Image`] only finds the sections. Nothing in them is trusted until the verifier has made a
//! [`Program`](crate::Program) of it.

mod checksum;
mod records;
mod symbol;

pub use checksum::Checksum;
pub use records::{
    Cost, CostRecord, Entry, EntryRecord, Label, Occasion, Routine, Schedule, Shape,
};
pub use symbol::{Symbol, SymbolClass, Symbols};

use crate::instruction::Encoded;
use crate::{CodeIndex, LoadError};

/// The first four bytes of every image.
pub const MAGIC: [u8; 4] = *b"CAMW";
/// The newest format that this crate reads, and the one that it describes.
pub const VERSION: u8 = 2;
/// Bytes before the shape: magic, version, length and checksum.
const PREAMBLE_BYTES: usize = 16;
/// A length of zero.
const EMPTY_SECTION: [u8; 4] = [0; _];

/// The sections of an image, in their stored order. Each is stored after its length in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    /// The sizes of its state.
    pub shape: Shape,
    /// Its instructions.
    pub code: &'a [Encoded],
    /// [`Routine`]s, in code order.
    pub routines: &'a [CostRecord],
    /// [`Label`]s, in code order.
    pub labels: &'a [CostRecord],
    /// [`Entry`] records.
    pub entries: &'a [EntryRecord],
    /// The words of constant arrays.
    pub tables: &'a [[u8; 4]],
    /// The first words of the globals at load; the rest are zero.
    pub initial_globals: &'a [[u8; 4]],
    /// [`Symbol`]s.
    pub symbols: &'a [u8],
    /// Lines and names for tools. It may be empty, and means nothing to this crate.
    pub debug: &'a [u8],
}

impl<'a> Image<'a> {
    /// Checks the magic, version, length and checksum, and finds the sections.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, LoadError> {
        Self::parse_with_fingerprint(bytes).map(|(image, _)| image)
    }

    /// The same, with the [`fingerprint`](Self::fingerprint) from the same pass over the bytes.
    pub(crate) fn parse_with_fingerprint(bytes: &'a [u8]) -> Result<(Self, Checksum), LoadError> {
        if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(&found, expected)| found == expected)
        {
            return Err(LoadError::NotAnImage);
        }
        let found = bytes.len();
        let truncated = LoadError::WrongLength { expected: PREAMBLE_BYTES, found };
        let (&[_, version, length, checksum], _) =
            bytes.as_chunks().0.split_first_chunk().ok_or(truncated)?;
        let [version, length, checksum] =
            [u32::from_le_bytes(version), u32::from_le_bytes(length), u32::from_le_bytes(checksum)];
        if !(1..=VERSION.into()).contains(&version) {
            return Err(LoadError::UnknownVersion(version));
        }
        if length as usize != found {
            return Err(LoadError::WrongLength { expected: length as usize, found });
        }
        let body = bytes.get(PREAMBLE_BYTES..).unwrap_or_default();
        let image = Self::sections(body, version as u8);
        let debug_bytes = image.map_or(0, |image| EMPTY_SECTION.len() + image.debug.len());
        let (program, debug) = body.split_at_checked(body.len() - debug_bytes).unwrap_or_default();
        let so_far = Checksum::of(program);
        if so_far.then(debug).0 != checksum {
            return Err(LoadError::WrongChecksum);
        }
        Ok((image.ok_or(LoadError::BadSections)?, so_far.then(&EMPTY_SECTION)))
    }

    fn sections(body: &'a [u8], version: u8) -> Option<Self> {
        let (&sizes, mut unread) = body.split_first_chunk()?;
        let mut schedule = Schedule::SwapLast;
        if version > 1 {
            let (&[stored, 0, 0, 0], rest) = unread.split_first_chunk()? else { return None };
            (schedule, unread) = (Schedule::from_byte(stored)?, rest);
        }
        let image = Self {
            shape: Shape::decode(sizes, schedule, version),
            code: records(section(&mut unread)?)?,
            routines: records(section(&mut unread)?)?,
            labels: records(section(&mut unread)?)?,
            entries: records(section(&mut unread)?)?,
            tables: records(section(&mut unread)?)?,
            initial_globals: records(section(&mut unread)?)?,
            symbols: section(&mut unread)?,
            debug: section(&mut unread)?,
        };
        unread.is_empty().then_some(image)
    }

    /// Hands `write` the stored form, piece by piece. The whole must be under 4 GiB.
    pub fn write(&self, mut write: impl FnMut(&[u8])) {
        let (mut length, mut checksum) = (PREAMBLE_BYTES, Checksum::default());
        self.write_body(&mut |piece| {
            (length, checksum) = (length + piece.len(), checksum.then(piece))
        });
        let version = u32::from(self.shape.version);
        write(
            [MAGIC, version.to_le_bytes(), (length as u32).to_le_bytes(), checksum.0.to_le_bytes()]
                .as_flattened(),
        );
        self.write_body(&mut write);
    }

    fn write_body(&self, write: &mut dyn FnMut(&[u8])) {
        write(&self.shape.encode());
        if self.shape.version > 1 {
            write(&[self.shape.schedule as u8, 0, 0, 0]);
        }
        for section in [
            self.code.as_flattened(),
            self.routines.as_flattened(),
            self.labels.as_flattened(),
            self.entries.as_flattened(),
            self.tables.as_flattened(),
            self.initial_globals.as_flattened(),
            self.symbols,
            self.debug,
        ] {
            write(&(section.len() as u32).to_le_bytes());
            write(section);
        }
    }

    /// The checksum that it would have without debug data, which identifies the program.
    pub fn fingerprint(&self) -> Checksum {
        let mut checksum = Checksum::default();
        Self { debug: &[], ..*self }.write_body(&mut |piece| checksum = checksum.then(piece));
        checksum
    }

    /// Its routines, in code order.
    pub fn routines(&self) -> impl DoubleEndedIterator<Item = Routine> + use<'a> {
        self.routines.iter().map(Routine::decode)
    }

    /// The routine that begins at `start`.
    pub fn routine(&self, start: CodeIndex) -> Option<Routine> {
        record_at(self.routines, start).map(Routine::decode)
    }

    pub(crate) fn label(&self, at: CodeIndex) -> Option<Label> {
        record_at(self.labels, at).map(Label::decode)
    }

    /// Its entries, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<'a> {
        self.entries.iter().map_while(Entry::decode)
    }

    /// The entries of one occasion from `key` on.
    pub fn entries_from(
        &self,
        occasion: Occasion,
        key: u16,
    ) -> impl Iterator<Item = Entry> + use<'a> {
        let before = |&[stored, low, high, ..]: &EntryRecord| {
            (stored, u16::from_le_bytes([low, high])) < (occasion as u8, key)
        };
        let rest = self.entries.get(self.entries.partition_point(before)..).unwrap_or_default();
        rest.iter().map_while(move |record| {
            Entry::decode(record).filter(|entry| entry.occasion == occasion)
        })
    }

    /// Its symbols, in order.
    pub fn symbols(&self) -> Symbols<'a> {
        Symbols { unread: self.symbols }
    }
}

fn section<'a>(unread: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (&length, rest) = unread.split_first_chunk()?;
    let (section, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
    *unread = rest;
    Some(section)
}

fn records<const SIZE: usize>(section: &[u8]) -> Option<&[[u8; SIZE]]> {
    let (whole, left_over) = section.as_chunks();
    left_over.is_empty().then_some(whole)
}

fn record_at(records: &[CostRecord], position: CodeIndex) -> Option<&CostRecord> {
    records.get(
        records
            .binary_search_by_key(&position.0, |&[low, high, ..]| u16::from_le_bytes([low, high]))
            .ok()?,
    )
}
