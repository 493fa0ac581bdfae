//! Reads a recording as far as it goes.

use super::format::{BLANKS, MAGIC, Record, Unread, VERSION, check_byte};
use camwheel_vm::image::Checksum;
use core::fmt;

/// Why nothing of a recording can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The bytes do not begin as a recording does.
    NotARecording,
    /// It has this format version, which this crate does not read.
    UnknownVersion(u32),
    /// It ends inside its header.
    Truncated,
    /// Its header was changed after it was written.
    Corrupt,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecording => out.write_str("not a Camwheel recording"),
            Self::UnknownVersion(version) => write!(
                out,
                "the recording has format version {version}; this Camwheel reads version {VERSION}"
            ),
            Self::Truncated => out.write_str("the recording is truncated: it ends in its header"),
            Self::Corrupt => out.write_str("the recording is corrupt: its header is damaged"),
        }
    }
}

impl core::error::Error for ReadError {}

/// What follows the last whole record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remainder {
    /// Nothing but blank memory.
    Nothing,
    /// The beginning of a record, as a crash or a power loss leaves it.
    Torn,
    /// This many bytes that no recorder wrote there.
    Damaged(usize),
}

/// A recording's records, in order. It stops before the first that is not whole.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    /// The fingerprint of the image that made it.
    pub program: Checksum,
    /// That of the game's data.
    pub game_data: u32,
    unread: &'a [u8],
    checksum: Checksum,
}

impl<'a> Reader<'a> {
    /// Reads the header.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(&found, wanted)| found == wanted) {
            return Err(ReadError::NotARecording);
        }
        let length =
            bytes.iter().rposition(|byte| !BLANKS.contains(byte)).map_or(0, |last| last + 1);
        let bytes = bytes.get(..length).unwrap_or_default();
        let mut header = Unread(bytes);
        let mut word = || header.word().ok_or(ReadError::Truncated);
        let (_, version) = (word()?, word()?);
        if version != VERSION {
            return Err(ReadError::UnknownVersion(version));
        }
        let (program, game_data) = (Checksum(word()?), word()?);
        if header.0.is_empty() {
            return Err(ReadError::Truncated);
        }
        let mut reader = Self { program, game_data, unread: bytes, checksum: Checksum::default() };
        reader.accept(header).map(|()| reader).ok_or(ReadError::Corrupt)
    }

    /// What is left, once it has given its last record.
    pub fn remainder(&self) -> Remainder {
        let mut after = Unread(self.unread);
        after.record();
        match (self.unread, after.0) {
            ([], _) => Remainder::Nothing,
            (_, []) => Remainder::Torn,
            (unread, _) => Remainder::Damaged(unread.len()),
        }
    }

    /// Moves past the bytes before `after`, if their check byte follows them.
    fn accept(&mut self, mut after: Unread<'a>) -> Option<()> {
        let checksum = self.checksum.then(self.unread.get(..self.unread.len() - after.0.len())?);
        (after.byte()? == check_byte(checksum))
            .then(|| (self.unread, self.checksum) = (after.0, checksum))
    }
}

impl Iterator for Reader<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut after = Unread(self.unread);
        let record = after.record()?;
        self.accept(after).map(|()| record)
    }
}
