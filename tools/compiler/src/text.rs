//! From a text file's bytes to UTF-8.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte-order mark, and gives UTF-16 that has one as UTF-8. All other bytes pass unchanged.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// A file, [`decoded`], or `None` if that is more than `limit` bytes. So a limit is the same in every encoding.
pub fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(2).read_to_end(&mut start)?;
    // The fewest bytes that it can come to: a mark is dropped, and UTF-16 may halve.
    let least = match (&start[..], file.metadata()?.len()) {
        ([0xFF, 0xFE] | [0xFE, 0xFF], length) => length.saturating_sub(2) / 2,
        (_, length) => length.saturating_sub(3),
    };
    if least > limit as u64 {
        return Ok(None);
    }
    // A pipe states no length, so the reading is bounded too.
    let (mut bytes, most) = (Vec::new(), (limit as u64).saturating_add(1));
    decoded(start.chain(file)).take(most).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// "1 frame" or "2 frames".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
