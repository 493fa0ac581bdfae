//! A trace, read a line at a time.

use std::{
    fmt::Display,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use super::frame::{Frame, MAX_LINE_BYTES};
use crate::{
    error::{Error, Result},
    files,
};

/// The frames of a trace file.
pub struct TraceFile {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
    key_field: Option<String>,
    line_number: usize,
    last_frame: Option<u64>,
}

impl TraceFile {
    /// Opens the file, and reads nothing yet. Its entities are known by `key_field`, or else by their slots.
    pub fn open(path: &Path, key_field: Option<&str>) -> Result<Self> {
        let file = File::open(path).map_err(|error| files::unreadable(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            reader: BufReader::new(Box::new(files::decoded(file))),
            key_field: key_field.map(str::to_owned),
            line_number: 0,
            last_frame: None,
        })
    }

    /// The error for the line that was read last.
    pub(crate) fn refuse(&self, problem: impl Display) -> Error {
        Error::file(&self.path, format_args!("line {}: {problem}", self.line_number))
    }

    fn next_frame(&mut self) -> Result<Option<Frame>> {
        loop {
            let mut line = Vec::new();
            self.line_number += 1;
            let read =
                self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
            match read.map_err(|error| files::unreadable(&self.path, error))? {
                0 if self.last_frame.is_none() => {
                    return Err(Error::file(
                        &self.path,
                        "it is empty: a trace has a line for each frame",
                    ));
                }
                0 => return Ok(None),
                length if length <= MAX_LINE_BYTES && line.trim_ascii().is_empty() => continue,
                _ => {}
            }
            let frame = Frame::parse_with_key(line, self.key_field.as_deref())
                .map_err(|problem| self.refuse(problem))?;
            if let Some(last) =
                self.last_frame.replace(frame.number).filter(|&last| last >= frame.number)
            {
                return Err(
                    self.refuse(format_args!("frame {} comes after frame {last}", frame.number))
                );
            }
            return Ok(Some(frame));
        }
    }
}

impl Iterator for TraceFile {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        self.next_frame().transpose()
    }
}
