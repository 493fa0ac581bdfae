//! A finding's replay, as a file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use camwheel_vm::image::Checksum;

use crate::{
    error::{Error, Result},
    files::{Kind, OutputFile},
    replay::Replay,
    run::Finding,
};

/// Named for what it is, so that shards which share a folder keep one copy.
pub fn path_of(Finding { signature, .. }: &Finding, folder: &Path) -> PathBuf {
    let identity = Checksum::of(signature.what.as_bytes()).then(signature.place.as_bytes());
    folder.join(format!("{}-{:08x}.replay", signature.class.name(), identity.0))
}

/// Writes it, making its folder if need be. It replaces none of `inputs`.
pub fn save(replay: &Replay, path: &Path, inputs: &[PathBuf]) -> Result {
    make_folder(path.parent().unwrap_or(path))?;
    OutputFile::create(path, Kind::Replay, inputs)?.commit_with(&replay.to_bytes()?)
}

/// Saves it in a folder, and gives the report of its finding.
pub(crate) fn save_and_describe(
    finding: &Finding,
    replay: &Replay,
    folder: &Path,
) -> Result<String> {
    let path = path_of(finding, folder);
    save(replay, &path, &[])?;
    Ok(format!("{finding}{}\n  its replay is {}", replay.needs_text(), path.display()))
}

pub(super) fn make_folder(folder: &Path) -> Result {
    fs::create_dir_all(folder)
        .map_err(|error| Error::file(folder, format_args!("cannot make it: {error}")))
}
