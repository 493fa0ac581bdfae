//! A trace, read a line at a time.

use std::{
    fmt::Display,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use serde_json::{Map, Value};

use super::values::count;
use crate::{
    error::{Error, Result},
    files,
};

/// The longest line. A full pool of the largest entities takes less.
pub const MAX_LINE_BYTES: usize = 256 << 20;

/// That of a line with no `version`, too.
const VERSION: u64 = 1;

pub type Object = Map<String, Value>;

/// One line of a trace. Whatever it leaves out is not compared.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub(super) number: u64,
    pub(super) hash: Option<Value>,
    pub(super) events: Option<Vec<Value>>,
    pub(super) globals: Option<Object>,
    /// In the order given, each with its slot.
    pub(super) entities: Option<Vec<(u64, Object)>>,
}

impl Frame {
    /// Reads a line. The error says what is wrong with it.
    pub fn parse(line: &[u8]) -> std::result::Result<Self, String> {
        let mut object: Object =
            serde_json::from_slice(line).map_err(|error| match error.classify() {
                serde_json::error::Category::Eof => "it is cut short".to_owned(),
                serde_json::error::Category::Data => "it is not a JSON object".to_owned(),
                _ => format!("it is not JSON, from column {}", error.column()),
            })?;
        if let Some(version) =
            object.get("version").filter(|&version| count(version) != Some(VERSION))
        {
            return Err(format!(
                "the trace has format version {version}; this Camwheel reads version {VERSION}"
            ));
        }
        let number = object.get("frame").and_then(count).ok_or("it has no `frame` number")?;
        let mut take = |key: &str| object.swap_remove(key).filter(|value| !value.is_null());
        let list = |value: Option<Value>, key: &str| match value {
            None => Ok(None),
            Some(Value::Array(list)) => Ok(Some(list)),
            Some(_) => Err(format!("`{key}` is not an array")),
        };
        let as_object =
            |value: Value| if let Value::Object(object) = value { Some(object) } else { None };
        let entity = |value: Value| {
            let mut fields = as_object(value)?;
            Some((count(&fields.shift_remove("slot")?)?, fields))
        };
        let entities = list(take("entities"), "entities")?
            .map(|entities| entities.into_iter().map(entity).collect::<Option<Vec<_>>>());
        Ok(Self {
            number,
            hash: take("hash"),
            events: list(take("events"), "events")?,
            globals: take("globals")
                .map(|globals| as_object(globals).ok_or("`globals` is not an object"))
                .transpose()?,
            entities: entities
                .map(|entities| entities.ok_or("an entity has no `slot` number"))
                .transpose()?,
        })
    }
}

/// The frames of a trace file.
pub struct TraceFile {
    path: PathBuf,
    reader: BufReader<File>,
    line: Vec<u8>,
    line_number: usize,
    last_frame: Option<u64>,
}

impl TraceFile {
    /// Opens the file, and reads nothing yet.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| files::unreadable(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            reader: BufReader::new(file),
            line: Vec::new(),
            line_number: 0,
            last_frame: None,
        })
    }

    fn refuse(&self, problem: impl Display) -> Error {
        Error::file(&self.path, format_args!("line {}: {problem}", self.line_number))
    }

    fn next_frame(&mut self) -> Result<Option<Frame>> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read = self
                .reader
                .by_ref()
                .take(MAX_LINE_BYTES as u64 + 1)
                .read_until(b'\n', &mut self.line);
            match read.map_err(|error| files::unreadable(&self.path, error))? {
                0 if self.last_frame.is_none() => {
                    return Err(Error::file(
                        &self.path,
                        "it is empty: a trace has a line for each frame",
                    ));
                }
                0 => return Ok(None),
                length if length > MAX_LINE_BYTES => {
                    return Err(
                        self.refuse(format_args!("it is longer than {MAX_LINE_BYTES} bytes"))
                    );
                }
                _ => {}
            }
            let line = self
                .line
                .strip_prefix(files::BYTE_ORDER_MARK.as_bytes())
                .unwrap_or(&self.line)
                .trim_ascii_end();
            if line.is_empty() {
                continue;
            }
            let frame = Frame::parse(line).map_err(|problem| self.refuse(problem))?;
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
