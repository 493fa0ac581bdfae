//! The stored form of a program: little-endian, checksummed, and read in place at any alignment.
//!
//! [`Image`] only finds the sections. Nothing in them is trusted until the verifier has made a
//! [`Program`](crate::Program) of it.

mod checksum;
mod pools;
mod records;
mod signature;
mod symbol;

pub use checksum::Checksum;
pub use pools::{
    ControllerRecord, Home, KindRecord, MAX_POOLS, PoolSize, PoolTable, PoolTotals, Reach,
};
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
    /// A [`PoolTable`], if it has one. An empty one is not stored.
    pub pools: &'a [u8],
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

    /// Finds the sections of an image whose length and checksum are known to be right.
    pub(crate) const fn parse_unchecked(bytes: &'a [u8]) -> Option<Self> {
        match bytes.split_first_chunk::<PREAMBLE_BYTES>() {
            Some((&[_, _, _, _, version @ 1..=VERSION, ..], body)) => Self::sections(body, version),
            _ => None,
        }
    }

    const fn sections(body: &'a [u8], version: u8) -> Option<Self> {
        let (sizes, schedule, has_pools, mut unread) = match (version, body.split_first_chunk()) {
            (1, Some((&sizes, rest))) => (sizes, Schedule::SwapLast as u8, false, rest),
            (_, Some((&sizes, [schedule, has_pools @ (0 | 1), 0, 0, rest @ ..]))) => {
                (sizes, *schedule, *has_pools != 0, rest)
            }
            _ => return None,
        };
        let Some(schedule) = Schedule::from_byte(schedule) else { return None };
        let mut sections: [&[u8]; 9] = [&[]; _];
        let mut unfilled = sections.split_at_mut(!has_pools as usize).1;
        while let [section, later @ ..] = unfilled {
            let Some((&length, rest)) = unread.split_first_chunk() else { return None };
            let length = u32::from_le_bytes(length) as usize;
            let Some(parts) = rest.split_at_checked(length) else { return None };
            ((*section, unread), unfilled) = (parts, later);
        }
        let [pools, code, routines, labels, entries, tables, globals, symbols, debug] = sections;
        let (code, []) = code.as_chunks() else { return None };
        let (routines, []) = routines.as_chunks() else { return None };
        let (labels, []) = labels.as_chunks() else { return None };
        let (entries, []) = entries.as_chunks() else { return None };
        let (tables, []) = tables.as_chunks() else { return None };
        let (initial_globals, []) = globals.as_chunks() else { return None };
        let [] = unread else { return None };
        let mut shape = Shape::decode(sizes, schedule, version);
        if has_pools {
            let Some(totals) = PoolTable::of(pools).totals(&shape) else { return None };
            shape.totals = totals;
        }
        Some(Self {
            shape,
            pools,
            code,
            routines,
            labels,
            entries,
            tables,
            initial_globals,
            symbols,
            debug,
        })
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
        let has_pools = !self.pools.is_empty();
        if self.shape.version > 1 {
            write(&[self.shape.schedule as u8, has_pools.into(), 0, 0]);
        }
        let sections = [
            self.pools,
            self.code.as_flattened(),
            self.routines.as_flattened(),
            self.labels.as_flattened(),
            self.entries.as_flattened(),
            self.tables.as_flattened(),
            self.initial_globals.as_flattened(),
            self.symbols,
            self.debug,
        ];
        for section in sections.into_iter().skip((!has_pools).into()) {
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

    /// Its pools, and which kinds go in each.
    pub const fn pool_table(&self) -> PoolTable<'a> {
        PoolTable::of(self.pools)
    }

    /// Its routines, in code order.
    pub fn routines(&self) -> impl DoubleEndedIterator<Item = Routine> + use<'a> {
        self.routines.iter().map(Routine::decode)
    }

    /// The routine that begins at `start`.
    pub fn routine(&self, start: CodeIndex) -> Option<Routine> {
        record_at(self.routines, start).map(Routine::decode)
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

/// The instruction that a routine's or a label's record is about.
#[inline(always)]
pub(crate) fn position_of(&[low, high, ..]: &CostRecord) -> CodeIndex {
    CodeIndex(u16::from_le_bytes([low, high]))
}

pub(crate) fn record_at(records: &[CostRecord], position: CodeIndex) -> Option<&CostRecord> {
    records.get(records.binary_search_by_key(&position, position_of).ok()?)
}
