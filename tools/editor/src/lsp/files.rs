//! The files as the editor has them: its buffers, and the disk for the rest.

use std::{
    collections::BTreeMap,
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use camwheel_compiler::{FileResolver, Resolver, Source};

use super::places::{path_of, uri_of};
use crate::sources;

/// An open document.
#[derive(Clone, Debug)]
pub struct Buffer {
    /// As the editor spells it.
    pub uri: String,
    pub version: i64,
    /// As the editor has it.
    pub raw: String,
}

/// A source's name is its file's whole path with links followed, or `<module>`.
#[derive(Clone)]
pub struct Files {
    disk: FileResolver,
    /// By name.
    pub buffers: BTreeMap<String, Buffer>,
    /// For a module, the file that has been found to hold it. That is read in its place, so that an edit of it counts.
    homes: BTreeMap<String, String>,
}

/// The name of a file, which need not exist yet.
pub fn name_of(path: &Path) -> String {
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let whole = path.canonicalize().ok().or_else(in_folder);
    whole.as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

pub fn name_of_uri(uri: &str) -> String {
    name_of(&path_of(uri))
}

impl Files {
    pub fn new(disk: FileResolver) -> Self {
        Self { disk, buffers: BTreeMap::new(), homes: BTreeMap::new() }
    }

    /// With plain line ends.
    pub fn read(&self, name: &str) -> io::Result<Source> {
        let source = match self.buffers.get(name) {
            // An editor that sends a byte-order mark counts it as a column.
            Some(Buffer { raw, .. }) => match raw.strip_prefix('\u{FEFF}') {
                Some(rest) => Source::new(name, format!(" {rest}")),
                None => Source::new(name, raw),
            },
            None => self.bundled(name).map_or_else(|| Source::read(name), Ok)?,
        };
        Ok(source.normalised())
    }

    fn bundled(&self, name: &str) -> Option<Source> {
        self.disk.module(name.strip_prefix('<')?.strip_suffix('>')?)
    }

    /// Text for an open file, with the line ends that it has.
    pub fn with_line_ends_of(&self, name: &str, text: &str) -> String {
        let is_crlf = self.buffers.get(name).is_some_and(|buffer| buffer.raw.contains("\r\n"));
        text.replace('\n', if is_crlf { "\r\n" } else { "\n" })
    }

    /// The same files, but for one's text.
    pub fn with_text(mut self, name: &str, raw: String) -> Self {
        self.buffers.insert(name.to_owned(), Buffer { uri: String::new(), version: 0, raw });
        self
    }

    /// The name of the source that a module is read from.
    pub fn name_of_module(&self, module: &str) -> String {
        self.homes.get(module).cloned().unwrap_or_else(|| format!("<{module}>"))
    }

    pub fn is_home(&self, name: &str) -> bool {
        self.homes.values().any(|home| home == name)
    }

    /// Makes each of these files that has a module's very text that module's home. An open one comes before any other.
    pub fn find_homes<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        let modules = self.disk.module_names().into_iter();
        let modules =
            modules.filter_map(|name| Some((self.disk.module(&name)?.normalised().text, name)));
        let modules = BTreeMap::from_iter(modules.filter(|(text, _)| !text.is_empty()));
        for name in names {
            let module =
                Source::read(name).ok().and_then(|file| modules.get(&file.normalised().text));
            if let Some(module) =
                module.filter(|&it| !self.homes.contains_key(it) || self.buffers.contains_key(name))
            {
                self.homes.insert(module.clone(), name.clone());
            }
        }
        self.homes.retain(|_, home| Path::new(home).exists());
    }

    /// `None` for a module that has no file.
    pub fn uri(&self, name: &str) -> Option<String> {
        match self.buffers.get(name) {
            Some(buffer) => Some(buffer.uri.clone()),
            None => (!name.starts_with('<')).then(|| uri_of(Path::new(name))),
        }
    }

    /// The same, but a module gets a copy for the editor to open.
    pub fn uri_to_show(&self, source: &Source) -> io::Result<String> {
        let copy = || sources::copy_of(&source.name, &source.text).map(|path| uri_of(&path));
        self.uri(&source.name).map_or_else(copy, Ok)
    }
}

/// The name of the file that `use "path";` means.
pub fn imported(importer: &str, path: &str) -> String {
    name_of(&Path::new(importer).with_file_name(path))
}

impl Resolver for Files {
    fn module(&self, name: &str) -> Option<Source> {
        self.read(&self.name_of_module(name)).ok()
    }

    fn module_names(&self) -> Vec<String> {
        self.disk.module_names()
    }

    fn file(&self, importer: &str, path: &str) -> io::Result<Source> {
        self.read(&imported(importer, path))
    }

    fn data(&self, importer: &str, path: &str, range: Option<Range<u64>>) -> io::Result<Vec<u8>> {
        self.disk.data(importer, path, range)
    }

    fn identity(&self, name: &str) -> PathBuf {
        name.into()
    }
}
