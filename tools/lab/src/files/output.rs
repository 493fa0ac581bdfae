//! Writing outputs whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{Kind, UntilClosed, destination::Destination, temporary::Temporary};
use crate::error::{Error, Result};

/// An output that is written piece by piece. Dropped before [`commit`](Self::commit), it leaves no trace.
pub struct OutputFile {
    /// As the user gave it, for messages.
    path: PathBuf,
    writer: BufWriter<UntilClosed<File>>,
    /// A device or pipe has none.
    temporary: Option<Temporary>,
}

impl OutputFile {
    /// Begins to write `path`. It may replace only a writable file that is empty or of this kind, and none of `inputs`.
    pub fn create(path: &Path, kind: Kind, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        Self::open(path, Destination::check(path, kind, inputs)?)
    }

    /// Begins each output that was asked for, unless one is refused or two of them are one file.
    pub fn create_each<const N: usize>(
        wanted: [(&Option<PathBuf>, Kind); N],
        inputs: &[PathBuf],
    ) -> Result<[Option<Self>; N]> {
        let mut outputs = [const { None }; N];
        let mut checked = Vec::new();
        for (output, (path, kind)) in outputs.iter_mut().zip(wanted) {
            let Some(path) = path else { continue };
            let destination = Destination::check(path, kind, inputs)?;
            if checked.iter().any(|(_, _, other)| destination.clashes_with(other)) {
                return Err(Error::file(
                    path,
                    "two outputs would be this one file; give each its own name",
                ));
            }
            checked.push((output, path, destination));
        }
        for (output, path, destination) in checked {
            *output = Some(Self::open(path, destination)?);
        }
        Ok(outputs)
    }

    fn open(path: &Path, destination: Destination) -> Result<Self> {
        let (file, temporary) = destination.open().map_err(|error| unwritable(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::new(UntilClosed::new(file)),
            temporary,
        })
    }

    /// Appends the last bytes, and commits.
    pub fn commit_with(mut self, bytes: &[u8]) -> Result {
        self.write(bytes)?;
        self.commit()
    }

    /// Appends bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        self.writer.write_all(bytes).map_err(|error| unwritable(&self.path, error))
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result {
        let Self { path, writer, temporary } = self;
        let file = writer.into_inner().map_err(|error| unwritable(&path, error.into_error()))?;
        let Some(temporary) = temporary else { return Ok(()) };
        let replaced = file.inner.sync_all().and_then(|()| temporary.persist());
        replaced.map_err(|error| unwritable(&path, error))
    }
}

/// The error for a file that cannot be written.
pub fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::file(path, format_args!("cannot write it: {error}"))
}
