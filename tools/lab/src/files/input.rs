//! Reading inputs within a limit.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::decoded;
use crate::error::{Error, Result};

const MEBIBYTE: usize = 1 << 20;

/// Reads a binary file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| unreadable(path, error);
    let file = File::open(path).map_err(unreadable)?;
    let stated_size = file.metadata().map_err(unreadable)?.len();
    if stated_size <= limit as u64 {
        // A pipe states no size, so the reading is limited too.
        let mut bytes = Vec::with_capacity(stated_size as usize);
        file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() <= limit {
            return Ok(bytes);
        }
    }
    Err(too_large(path, limit))
}

/// Reads a file that may be text, and is at most `limit` bytes once [`decoded`].
pub fn read_decoded(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes =
        camwheel_compiler::text::read(path, limit).map_err(|error| unreadable(path, error))?;
    bytes.ok_or_else(|| too_large(path, limit))
}

/// Reads a text file of at most `limit` bytes in UTF-8. Line ends are left as they are.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    text(path, read_decoded(path, limit)?)
}

/// The text in what [`read_decoded`] gave for `path`.
pub fn text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    if bytes.contains(&0) {
        return Err(Error::file(
            path,
            "it is not UTF-8 text, nor UTF-16 with a byte-order mark: it holds a zero byte",
        ));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        Error::file(path, format_args!("line {line} is not UTF-8 text"))
    })
}

/// Up to `length` [`decoded`] bytes from the start of an ordinary file. A pipe is left unread.
pub fn peek(path: &Path, length: u64) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    let read = || decoded(File::open(path)?).take(length).read_to_end(&mut start);
    path.is_file().then(read)?.ok()?;
    Some(start)
}

/// Whether a file's name has this extension, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// The error for a file that cannot be read.
pub fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::file(path, format_args!("cannot read it: {error}"))
}

/// The error for a file that passes a limit.
pub fn too_large(path: &Path, limit: usize) -> Error {
    let limit = if limit.is_multiple_of(MEBIBYTE) {
        format!("{} MiB", limit / MEBIBYTE)
    } else {
        format!("{limit} bytes")
    };
    Error::file(path, format_args!("too large: the limit is {limit}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(bytes: &[u8]) -> tempfile::TempPath {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    #[test]
    fn a_file_is_read_up_to_its_limit_and_refused_past_it() {
        let path = file_with(b"1234");
        assert_eq!(read(&path, 4).unwrap(), b"1234");
        assert!(read(&path, 3).unwrap_err().to_string().ends_with("the limit is 3 bytes"));
    }

    #[test]
    fn text_and_its_limit_are_the_same_in_every_encoding() {
        for bytes in
            [&b"a\r\n"[..], b"\xEF\xBB\xBFa\r\n", b"\xFF\xFEa\0\r\0\n\0", b"\xFE\xFF\0a\0\r\0\n"]
        {
            let path = file_with(bytes);
            assert_eq!(read_text(&path, 3).unwrap(), "a\r\n");
            assert!(read_text(&path, 2).unwrap_err().to_string().ends_with("the limit is 2 bytes"));
        }
        assert_eq!(read_text(&file_with(b"\xFF\xFE"), 3).unwrap(), "");
        let error = read_text(&file_with(b"one\ntw\xF6\n"), 99).unwrap_err();
        assert!(error.to_string().ends_with("line 2 is not UTF-8 text"));
    }
}
