//! Finding a game's file in the folder that it was installed or copied to.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The shallowest file of this name, in any letter case, in a folder or within `deepest` levels of folders below it.
pub(crate) fn find_file(folder: &Path, name: &str, deepest: usize) -> Option<PathBuf> {
    let is_named = |path: &Path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let mut level = vec![folder.to_owned()];
    for _ in 0..=deepest {
        let listings = level.iter().filter_map(|folder| fs::read_dir(folder).ok());
        level = listings.flatten().flatten().map(|entry| entry.path()).collect();
        level.sort();
        if let Some(found) = level.iter().find(|path| is_named(path) && path.is_file()) {
            return Some(found.clone());
        }
    }
    None
}
