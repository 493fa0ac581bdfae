//! A file of a game's own, which a replay names and never holds.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    error::{Error, Result},
    files,
};

/// A cartridge or an archive. Stored, it is only a hash, a size and the name that it had.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Original {
    #[serde(with = "hex")]
    sha256: [u8; 32],
    size: usize,
    /// Without its folder, which would say something of the machine and nothing of the run.
    name: String,
    /// Empty until it has been [found](Originals::find).
    #[serde(skip)]
    bytes: Arc<[u8]>,
}

impl Original {
    /// The bytes that were read from `path`.
    pub fn new(path: &Path, bytes: Vec<u8>) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { sha256: Sha256::digest(&bytes).into(), size: bytes.len(), name, bytes: bytes.into() }
    }

    /// Its name, without a folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its SHA-256, in hexadecimal.
    pub fn sha256(&self) -> String {
        hex::encode(self.sha256)
    }

    /// How many bytes it has, even before it has been found.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The files of its name in these folders.
    pub(crate) fn namesakes(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let name = Path::new(&self.name).file_name().unwrap_or_default();
        folders.iter().map(|folder| folder.join(name)).filter(|path| path.is_file()).collect()
    }

    /// A copy may have another name, and this keeps its own.
    pub(crate) fn take_bytes_of(&mut self, copy: Self) {
        self.bytes = copy.bytes;
    }

    /// Reads it from whichever of `given` has its hash or, if none is given, from its name in one of `folders`.
    fn find(&mut self, given: &[PathBuf], folders: &[PathBuf]) -> Result<PathBuf> {
        let candidates = if given.is_empty() { self.namesakes(folders) } else { given.to_vec() };
        for path in &candidates {
            let size = path.metadata().map_err(|error| files::unreadable(path, error))?.len();
            if size == self.size as u64 {
                let found = Self::new(path, files::read(path, self.size)?);
                if found.sha256 == self.sha256 {
                    self.take_bytes_of(found);
                    return Ok(path.clone());
                }
            }
        }
        Err(match candidates.first() {
            Some(path) => Error::file(
                path,
                format_args!("wrong cartridge or game file: the replay was recorded with {self:?}"),
            ),
            None => Error::unable(format_args!(
                "the replay needs the cartridge or game file {self:?}; name your copy with --rom"
            )),
        })
    }
}

/// Where to look for the files that a replay names.
#[derive(Debug)]
pub struct Originals {
    pub(crate) given: Vec<PathBuf>,
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) found: Vec<PathBuf>,
}

impl Originals {
    /// Reads a file that a replay has named, from the user's own copy.
    pub fn find(&mut self, file: &mut Original) -> Result {
        self.found.push(file.find(&self.given, &self.folders)?);
        Ok(())
    }
}

impl fmt::Debug for Original {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?} ({} bytes, SHA-256 {})", self.name, self.size, self.sha256())
    }
}
