//! The files that a program's `data` declarations include.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::Report;
use crate::syntax::ast::{Contents, Declaration};
use crate::syntax::parse;

/// One `data Name = "path";`.
pub(crate) struct Inclusion {
    pub name: String,
    pub path: String,
    pub range: Option<Range<u64>>,
}

/// Those of a source that has compiled.
pub(crate) fn inclusions(text: &str) -> impl Iterator<Item = Inclusion> + use<> {
    let file = text.contains("data").then(|| parse(0, text, &mut Report::default()));
    file.unwrap_or_default().declarations.into_iter().filter_map(|declaration| {
        let Declaration::Data(data) = declaration else { return None };
        let Contents::File { path, range, .. } = data.contents else { return None };
        let range = range.map(|range| range.start.into()..range.end.into());
        Some(Inclusion { name: data.name.text, path: path.text, range })
    })
}

/// A source's own file, unless it is a module, and each that it includes.
pub(crate) fn files_of(name: &str, text: &str, has_data: bool) -> Vec<PathBuf> {
    let own = (!name.starts_with('<')).then(|| PathBuf::from(name));
    let included = has_data.then(|| inclusions(text)).into_iter().flatten();
    let included = included.map(|inclusion| Path::new(name).with_file_name(inclusion.path));
    own.into_iter().chain(included).collect()
}
