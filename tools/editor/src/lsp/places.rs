//! Between the protocol's places and the compiler's: URIs and paths, and lines of UTF-16 units and bytes.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// A buffer that has no file goes by its URI.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(path) = uri.strip_prefix("file://") else { return uri.into() };
    let path = percent_decode_str(path.trim_start_matches("localhost")).decode_utf8_lossy();
    // There a path begins with its drive, or else with a server.
    match path.strip_prefix('/') {
        Some(rest) if cfg!(windows) => rest.into(),
        None if cfg!(windows) => format!("//{path}").into(),
        _ => (*path).into(),
    }
}

pub fn uri_of(path: &Path) -> String {
    let text =
        path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(text.trim_start_matches('/'), ESCAPED))
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    /// In UTF-16 units.
    pub character: u32,
}

/// Its end is not part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Extent {
    pub start: Position,
    pub end: Position,
}

/// A text whose lines end in `\n`. Its positions are also those of the same text with any other line ends.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The last position that was asked for and its offset, so that many along one long line take one pass.
    last: std::cell::Cell<(usize, Position)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, starts: [0].into_iter().chain(later).collect(), last: Default::default() }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (known, at) = Some(self.last.get())
            .filter(|(_, at)| at.line as usize == line)
            .unwrap_or((self.starts[line], Position { line: line as u32, character: 0 }));
        let units = self.text[known.min(offset)..known.max(offset)].encode_utf16().count() as u32;
        let character = if offset < known { at.character - units } else { at.character + units };
        self.last.set((offset, Position { character, ..at }));
        self.last.get().1
    }

    pub fn extent(&self, bytes: Range<usize>) -> Extent {
        Extent { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position beyond its line is that line's end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_beyond = |letter: char| {
            units += letter.len_utf16();
            letter == '\n' || units > character as usize
        };
        self.text[start..].find(is_beyond).map_or(self.text.len(), |length| start + length)
    }
}
