//! The search of a project's folder, which the formatter and the language server share.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// What a folder holds, down to a depth, in order of name. Links to folders are not followed.
pub fn search(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry))
}

/// What is hidden, other people's packages, and a build's output, which Cargo marks as a cache.
fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name.as_encoded_bytes().starts_with(b".")
        || name == "node_modules"
        || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists()
}
