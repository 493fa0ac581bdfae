//! What a fuzzed program may import.

use std::{io, ops::Range};

use camwheel_compiler::{Resolver, Source};

/// Fuzzed text must not choose files to read.
pub struct NoDisk;

impl Resolver for NoDisk {
    fn module(&self, name: &str) -> Option<Source> {
        (name == "shapes").then(|| Source::new("<shapes>", "const SIDES = 4;"))
    }

    fn file(&self, _: &str, _: &str) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// A file holds its own name.
    fn data(&self, _: &str, path: &str, range: Option<Range<u64>>) -> io::Result<Vec<u8>> {
        let range = range.map_or(0..path.len(), |range| range.start as usize..range.end as usize);
        path.as_bytes().get(range).map(<[u8]>::to_vec).ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}
