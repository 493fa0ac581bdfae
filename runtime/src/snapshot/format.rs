//! The stored form. `docs/saves.md` lists its words.

use super::SnapshotError;
use super::geometry::Geometry;
use super::saved::Saved;
use crate::World;
use camwheel_vm::image::{Checksum, SymbolClass, Symbols};
use camwheel_vm::{MessageId, Program};

const MAGIC: [u8; 4] = *b"CAMS";
pub const VERSION: u32 = 2;
pub const WORD_BYTES: usize = size_of::<i32>();
const PREAMBLE_BYTES: usize = 4 * WORD_BYTES;
const TOO_SHORT: SnapshotError = SnapshotError::Impossible("it has too few words for the program");

pub type Words<'a> = &'a [[u8; WORD_BYTES]];

pub fn word(words: Words<'_>, index: usize) -> i32 {
    words.get(index).copied().map_or(0, i32::from_le_bytes)
}

/// The stored form of each symbol that a snapshot needs. Of the messages, those are the goals' names and the outcome.
pub fn layout_symbols<'a>(
    mut symbols: Symbols<'a>,
    outcome: Option<MessageId>,
) -> impl Iterator<Item = &'a [u8]> {
    let each = core::iter::from_fn(move || {
        let (before, symbol) = (symbols.as_bytes(), symbols.next()?);
        let is_needed = match symbol.class {
            SymbolClass::Event
            | SymbolClass::Intrinsic
            | SymbolClass::Export
            | SymbolClass::Module => false,
            SymbolClass::Message => {
                symbol.names_a_goal() || outcome == Some(MessageId(symbol.index))
            }
            _ => true,
        };
        Some(before.get(..before.len() - symbols.as_bytes().len()).filter(|_| is_needed))
    });
    each.flatten()
}

/// Hands `write` all that lies between the preamble and the state.
pub fn write_header(
    program: &Program<'_>,
    world: &World<'_>,
    fingerprints: [i32; 2],
    write: &mut dyn FnMut(&[u8]),
) {
    write(fingerprints.map(i32::to_le_bytes).as_flattened());
    Geometry::of(program).write(write);
    let symbols = || layout_symbols(program.image().symbols(), world.outcome());
    let length: usize = symbols().map(<[u8]>::len).sum();
    write(&(length as u32).to_le_bytes());
    symbols().for_each(&mut *write);
    write([0; WORD_BYTES].get(..length.wrapping_neg() % WORD_BYTES).unwrap_or_default());
}

/// The size of a snapshot with this much after its preamble.
pub const fn total_bytes(body_bytes: usize) -> usize {
    PREAMBLE_BYTES + body_bytes
}

/// Has `fill` write the body of a snapshot that is as long as `bytes`, and puts the preamble before it.
pub fn seal(bytes: &mut [u8], fill: impl FnOnce(&mut [u8])) {
    let length = bytes.len() as u32;
    let Some((preamble, body)) = bytes.as_chunks_mut().0.split_first_chunk_mut() else { return };
    fill(body.as_flattened_mut());
    let checksum = Checksum::of(body.as_flattened()).0;
    *preamble = [MAGIC, VERSION.to_le_bytes(), length.to_le_bytes(), checksum.to_le_bytes()];
}

/// A snapshot whose length and checksum are right.
#[derive(Clone, Copy)]
pub struct Opened<'a> {
    pub program: u32,
    pub game_data: u32,
    /// Its geometry and its symbols, unless it has version 1.
    pub layout: Option<(Words<'a>, &'a [u8])>,
    rest: Words<'a>,
}

impl<'a> Opened<'a> {
    pub fn new(snapshot: &'a [u8]) -> Result<Self, SnapshotError> {
        if snapshot.is_empty()
            || !snapshot.iter().zip(MAGIC).all(|(&found, expected)| found == expected)
        {
            return Err(SnapshotError::NotASnapshot);
        }
        let (found, (words, left_over)) = (snapshot.len(), snapshot.as_chunks());
        let (preamble, body) = words
            .split_first_chunk()
            .ok_or(SnapshotError::WrongLength { expected: PREAMBLE_BYTES, found })?;
        let [_, version, length, checksum] = preamble.map(u32::from_le_bytes);
        match length as usize {
            _ if !(1..=VERSION).contains(&version) => Err(SnapshotError::UnknownVersion(version)),
            expected if expected != found => Err(SnapshotError::WrongLength { expected, found }),
            _ if Checksum::of(body.as_flattened()).0 != checksum || !left_over.is_empty() => {
                Err(SnapshotError::WrongChecksum)
            }
            _ => Self::parts(body, version).ok_or(TOO_SHORT),
        }
    }

    fn parts(body: Words<'a>, version: u32) -> Option<Self> {
        let (fingerprints, mut rest) = body.split_first_chunk()?;
        let [program, game_data] = fingerprints.map(u32::from_le_bytes);
        let mut layout = None;
        if version > 1 {
            let geometry = rest.split_off(..Geometry::stored_words(rest))?;
            let length = u32::from_le_bytes(*rest.split_off_first()?) as usize;
            let symbols = rest.split_off(..length.div_ceil(WORD_BYTES))?;
            layout = Some((geometry, symbols.as_flattened().get(..length)?));
        }
        Some(Self { program, game_data, layout, rest })
    }

    /// Its state, if that lies as `geometry` says.
    pub fn state(&self, geometry: Geometry) -> Result<Saved<'a>, SnapshotError> {
        let saved = Saved::new(geometry, self.rest).ok_or(TOO_SHORT)?;
        saved.check().map_err(SnapshotError::Impossible)?;
        Ok(saved)
    }
}
