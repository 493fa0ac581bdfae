//! Where a scenario's files come from.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use camwheel_compiler::{Resolver, Source};

use crate::{
    Lab,
    error::{Error, Result},
    files, suggestion,
};

/// What messages call the folder of the bundled files.
const BUNDLE: &str = "<corpus>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Disk,
    Bundle,
}

impl Shelf {
    /// The path of one of the lab's bundled files.
    pub fn bundled(name: &str) -> PathBuf {
        Path::new(BUNDLE).join(name)
    }

    /// A file's text, with plain line ends and no byte-order mark.
    pub fn read(self, lab: &Lab, path: &Path, limit: usize) -> Result<Source> {
        let source = match self {
            Self::Disk => Source::new(path.to_string_lossy(), files::read_text(path, limit)?),
            Self::Bundle => Bundle(lab).read(path).map_err(|error| Error::file(path, error))?,
        };
        Ok(source.normalised())
    }

    pub fn resolver(self, lab: &Lab) -> Box<dyn Resolver + '_> {
        match self {
            Self::Disk => Box::new(lab.resolver()),
            Self::Bundle => Box::new(Bundle(lab)),
        }
    }
}

/// The nearest name among the files beside one that is missing.
pub fn neighbour(path: &Path) -> Option<String> {
    if path.exists() {
        return None;
    }
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let alike = entries.filter(|entry| entry.path().extension() == path.extension());
    let mut names: Vec<_> =
        alike.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    suggestion::hint(path.file_name()?.to_str()?, names.iter().map(String::as_str))
}

struct Bundle<'a>(&'a Lab);

impl Bundle<'_> {
    fn read(&self, path: &Path) -> io::Result<Source> {
        let path = self.identity(&path.to_string_lossy());
        let found = self.0.bundle().files.iter().find(|(name, _)| Shelf::bundled(name) == path);
        let (_, text) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(Source::new(path.to_string_lossy(), *text))
    }
}

impl Resolver for Bundle<'_> {
    fn module(&self, name: &str) -> Option<Source> {
        self.0.resolver().module(name)
    }

    fn file(&self, importer: &str, path: &str) -> io::Result<Source> {
        self.read(&Path::new(importer).with_file_name(path))
    }
}
