//! The layouts of programs that were released before a snapshot carried its own.
//!
//! A layout is text. Its line `program` gives the fingerprints of the images that had it. Lines that begin with a dot
//! are assembly, and all others but comments are the notes of a `layout` symbol.

use camwheel_compiler::{Source, assemble};
use camwheel_runtime::snapshot_program;

use crate::{Lab, error::Result};

impl Lab {
    /// Gives it the layouts by which version 1 snapshots of its bundled programs are opened.
    #[doc(hidden)]
    #[must_use]
    pub fn with_released_layouts(mut self, layouts: &'static [&'static str]) -> Self {
        self.released_layouts = layouts;
        self
    }

    /// For a version 1 snapshot of a bundled program, an image with that program's layout and no code.
    pub fn saved_by(&self, snapshot: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some((1, fingerprint)) = snapshot_program(snapshot) else { return Ok(None) };
        let fingerprint = format!("{fingerprint:08x}");
        let is_its = |layout: &&&str| {
            let mut listed = layout.lines().filter_map(|line| line.strip_prefix("program "));
            listed.any(|line| line.starts_with(&fingerprint))
        };
        self.released_layouts.iter().find(is_its).map(|layout| image_of(layout)).transpose()
    }
}

fn image_of(layout: &str) -> Result<Vec<u8>> {
    let lines = layout
        .lines()
        .filter(|line| !["program ", "//"].iter().any(|start| line.starts_with(start)));
    let (assembly, notes): (Vec<_>, Vec<_>) =
        lines.filter(|line| !line.is_empty()).partition(|line| line.starts_with('.'));
    let (assembly, notes) = (assembly.join("\n"), serde_json::Value::from(notes.join("\n")));
    let text = format!("{assembly}\n.symbol layout \"\", 0, bool, 0, {notes}\n");
    Ok(assemble(Source::new("a released layout", text))?)
}
