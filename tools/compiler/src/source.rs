//! Source text, and where imports come from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use camwheel_vm::MAX_DATA_BYTES;

use crate::limits::MAX_FILE_BYTES;

/// One file of the controller language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it. For a file on disk, its path.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl Source {
    /// A source with this name and text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. A file over the size limit is refused with
    /// [`io::ErrorKind::FileTooLarge`].
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let Some(bytes) = crate::text::read(path.as_ref(), MAX_FILE_BYTES)? else {
            let message = format!("a source file may have at most {MAX_FILE_BYTES} bytes");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        };
        let text = String::from_utf8(bytes).map_err(|error| {
            io::Error::new(io::ErrorKind::InvalidData, format!("it is not UTF-8 text: {error}"))
        })?;
        Ok(Self::new(path.as_ref().to_string_lossy(), text))
    }

    /// The same source with plain line ends, and no byte-order mark.
    #[doc(hidden)]
    #[must_use]
    pub fn normalised(self) -> Self {
        Self {
            text: self
                .text
                .trim_start_matches('\u{FEFF}')
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
            ..self
        }
    }
}

/// Finds what `use` names.
pub trait Resolver {
    /// The module of `use name;`.
    fn module(&self, name: &str) -> Option<Source>;

    /// Every module's name, for suggestions.
    fn module_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The file of `use "path";`, relative to the source named `importer`.
    fn file(&self, importer: &str, path: &str) -> io::Result<Source>;

    /// The bytes of `data Name = "path";`, or a range of them, relative to the source named `importer`.
    fn data(
        &self,
        _importer: &str,
        _path: &str,
        _range: Option<Range<u64>>,
    ) -> io::Result<Vec<u8>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "no file of data can be included here"))
    }

    /// What all spellings of a source's name have in common, so that it is included once.
    fn identity(&self, name: &str) -> PathBuf {
        let mut identity = PathBuf::new();
        for component in Path::new(name).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if identity.file_name().is_some() => _ = identity.pop(),
                other => identity.push(other),
            }
        }
        identity
    }
}

/// Reads files from disk, and modules from a list.
#[derive(Clone, Debug, Default)]
pub struct FileResolver {
    modules: Vec<(String, String)>,
}

impl FileResolver {
    /// A resolver without modules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `use name;` import `text`.
    #[must_use]
    pub fn with_module(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.modules.push((name.into(), text.into()));
        self
    }
}

impl Resolver for FileResolver {
    fn module(&self, name: &str) -> Option<Source> {
        let (_, text) = self.modules.iter().rfind(|(module, _)| module == name)?;
        Some(Source::new(format!("<{name}>"), text))
    }

    fn module_names(&self) -> Vec<String> {
        self.modules.iter().map(|(name, _)| name.clone()).collect()
    }

    fn file(&self, importer: &str, path: &str) -> io::Result<Source> {
        Source::read(Path::new(importer).with_file_name(path).components().collect::<PathBuf>())
    }

    fn data(&self, importer: &str, path: &str, range: Option<Range<u64>>) -> io::Result<Vec<u8>> {
        read_data(&Path::new(importer).with_file_name(path), range)
    }

    fn identity(&self, name: &str) -> PathBuf {
        Path::new(name).canonicalize().unwrap_or_else(|_| name.into())
    }
}

/// A file, or just a range of it. More than a `data` may have is refused with [`io::ErrorKind::FileTooLarge`].
#[doc(hidden)]
pub fn read_data(path: &Path, range: Option<Range<u64>>) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let (metadata, mut bytes) = (file.metadata()?, Vec::new());
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a file"));
    }
    let Range { start, end } = range.unwrap_or(0..metadata.len());
    if end > metadata.len() {
        let message = format!("the range ends at {end:#X}, and the file at {:#X}", metadata.len());
        return Err(io::Error::new(io::ErrorKind::UnexpectedEof, message));
    }
    let length = end.saturating_sub(start);
    if length > MAX_DATA_BYTES as u64 {
        let message = format!("it has {length} bytes, and data may have at most {MAX_DATA_BYTES}");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A run of bytes in one of a program's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

#[allow(missing_docs, reason = "it is shared only with the games' own languages")]
impl Span {
    /// From this span's start to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.start), ..self }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
