//! Text that is to be written back in the form in which its author saved it.

use std::{io::Read, path::Path};

use super::{decoded, text, too_large, unreadable};
use crate::error::{Error, Result};

/// A text file's contents, with its encoding and its line ends.
pub struct SavedText {
    /// The file as it was read.
    pub bytes: Vec<u8>,
    /// Without a byte-order mark, and with its own line ends.
    pub text: String,
}

impl SavedText {
    /// Reads text of at most `limit` bytes in UTF-8. Messages call it `name`.
    pub fn read(name: &Path, input: impl Read, limit: usize) -> Result<Self> {
        // UTF-16 takes up to twice the room, and a mark three bytes more.
        let most = 2 * limit + 3;
        let (mut bytes, mut plain) = (Vec::new(), Vec::new());
        let read = input.take(most as u64 + 1).read_to_end(&mut bytes);
        read.and_then(|_| decoded(&bytes[..]).read_to_end(&mut plain))
            .map_err(|error| unreadable(name, error))?;
        if bytes.len() > most || plain.len() > limit {
            return Err(too_large(name, limit));
        }
        let saved = Self { text: text(name, plain)?, bytes };
        // Decoding replaces what is not UTF-16, which must not then be written over the original.
        if saved.encoded(&saved.text) != saved.bytes {
            return Err(Error::file(
                name,
                "it is not valid in the encoding that its byte-order mark gives",
            ));
        }
        Ok(saved)
    }

    /// `text`, whose lines end with `\n`, with the line end that this file's first line has.
    pub fn with_line_ends(&self, text: &str) -> String {
        let from_end = self.text.trim_start_matches(|character| !matches!(character, '\r' | '\n'));
        let line_end = ["\r\n", "\r"].into_iter().find(|end| from_end.starts_with(end));
        text.replace('\n', line_end.unwrap_or("\n"))
    }

    /// `text` in this file's encoding, with a byte-order mark if it has one.
    pub fn encoded(&self, text: &str) -> Vec<u8> {
        let marked = || format!("\u{FEFF}{text}");
        match self.bytes[..] {
            [0xFF, 0xFE, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xEF, 0xBB, 0xBF, ..] => marked().into(),
            _ => text.into(),
        }
    }
}
