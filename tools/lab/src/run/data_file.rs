//! A file or a range of one, as `--data` and a scenario write it.

use std::{ops::Range, path::PathBuf, str::FromStr};

use crate::{
    error::{Error, Result},
    files,
};

/// The end of a range that runs to the end of its file.
const OPEN_END: u64 = u64::MAX;

/// Where the bytes of a `data` are: `FILE`, or `FILE@0x100..0x200`. Either end of the range may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// The file.
    pub path: PathBuf,
    /// Its bytes that are meant, if not all. An end of `u64::MAX` is the file's own.
    pub range: Option<Range<u64>>,
}

impl DataFile {
    /// Reads those bytes, and no others.
    pub(super) fn read(&self) -> Result<Vec<u8>> {
        let unreadable = |error| files::unreadable(&self.path, error);
        let length = self.path.metadata().map_err(unreadable)?.len();
        let range = match self.range.clone() {
            Some(Range { start, end: OPEN_END }) if start > length => {
                let cause =
                    format!("the range begins at {start:#X}, and the file ends at {length:#X}");
                return Err(Error::file(&self.path, cause));
            }
            Some(Range { start, end: OPEN_END }) => Some(start..length),
            Some(Range { start, end }) if start > end => {
                let cause = format!("the range {start:#X}..{end:#X} ends before it begins");
                return Err(Error::file(&self.path, cause));
            }
            range => range,
        };
        camwheel_compiler::read_data(&self.path, range).map_err(|error| match error.kind() {
            std::io::ErrorKind::FileTooLarge if self.range.is_none() => Error::file(
                &self.path,
                format_args!("{error}; name a range of it, as in FILE@0x100..0x200"),
            ),
            std::io::ErrorKind::FileTooLarge | std::io::ErrorKind::UnexpectedEof => {
                Error::file(&self.path, error)
            }
            _ => unreadable(error),
        })
    }
}

impl FromStr for DataFile {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        // An `@` may be part of a name, as in `icons@2x.bin`.
        let is_range = |(_, tail): &(&str, &str)| {
            !tail.contains(['/', '\\'])
                && (tail.contains("..") || tail.split('-').all(|it| offset(it).is_ok()))
        };
        let (path, range) = match text.rsplit_once('@').filter(is_range) {
            None => (text, None),
            Some((path, tail)) => {
                let (start, end) =
                    tail.split_once("..").ok_or("write a range as FILE@START..END")?;
                let or = |text: &str, open| if text.is_empty() { Ok(open) } else { offset(text) };
                (path, Some(or(start, 0)?..or(end, OPEN_END)?))
            }
        };
        if path.is_empty() {
            return Err("it names no file".to_owned());
        }
        Ok(Self { path: path.into(), range })
    }
}

fn offset(text: &str) -> std::result::Result<u64, String> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = plain.strip_prefix("0x").map_or((10, &*plain), |digits| (16, digits));
    u64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{text}` is not an offset such as 256 or 0x100"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_follows_the_last_at_sign_unless_that_is_part_of_a_name() {
        for (text, path, range) in [
            ("a.bin", "a.bin", None),
            ("a@2x.bin", "a@2x.bin", None),
            ("me@home/../a.bin", "me@home/../a.bin", None),
            ("a@b.bin@0x1_00..512", "a@b.bin", Some(256..512)),
            ("a.bin@..4", "a.bin", Some(0..4)),
            ("a.iso@0X100000000..", "a.iso", Some(1 << 32..OPEN_END)),
        ] {
            assert_eq!(text.parse(), Ok(DataFile { path: path.into(), range }));
        }
        for text in
            ["", "@1..2", "a.bin@0x100", "a.bin@0-7", "a.bin@x..2", "a.bin@1..=2", "a.bin@-1..2"]
        {
            assert!(text.parse::<DataFile>().is_err(), "{text}");
        }
    }
}
