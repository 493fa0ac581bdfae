//! The runs that are kept between campaigns: a folder of replays, each named for its bytes.
//!
//! A file is written whole or not at all, and is never changed or removed. So any number of campaigns may share the
//! folder, and copying two folders together merges them.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use camwheel_vm::image::Checksum;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{case::Case, rig::Rig, saving::make_folder};
use crate::{
    error::{Error, Result},
    files::{Kind, OutputFile},
    replay::{Folder, Recorder},
    run::Plan,
};

/// How many bytes of its SHA-256 an entry's name has.
const NAME_BYTES: usize = 10;

/// A corpus folder, and what one campaign knows of it.
#[derive(Debug)]
pub struct Corpus {
    folder: PathBuf,
    /// What has been listed or written, and need not be looked at again.
    known: HashSet<PathBuf>,
    is_empty: bool,
    pub(super) account: Account,
}

/// What a campaign did with its corpus.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Account {
    /// Entries that it played.
    pub loaded: u32,
    /// Entries that it wrote.
    pub added: u32,
    /// Files that it could not use, and left alone.
    pub ignored: Vec<String>,
    /// The inputs and exports that entries use and the campaign does not. The entries were played without them.
    pub lost_names: BTreeSet<String>,
}

impl Corpus {
    /// Makes the folder, if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        if folder.exists() && !folder.is_dir() {
            return Err(Error::file(folder, "it is not a folder"));
        }
        make_folder(folder)?;
        let is_empty = Folder::read(folder)?.replays.is_empty();
        Ok(Self {
            folder: folder.to_owned(),
            known: HashSet::new(),
            is_empty,
            account: Account::default(),
        })
    }

    /// A seed for a campaign that was given none. One that follows another must not repeat it, even if that added nothing.
    pub fn fresh_seed(&self) -> u32 {
        if self.is_empty { 0 } else { fastrand::u32(..) }
    }

    /// The files that have come since the last call.
    pub(super) fn arrivals(&mut self) -> Result<Folder> {
        let mut folder = Folder::read(&self.folder)?;
        for paths in [&mut folder.replays, &mut folder.others] {
            paths.retain(|path| self.known.insert(path.clone()));
        }
        Ok(folder)
    }

    /// Writes an entry, unless something has its name already.
    pub(super) fn add(&mut self, entry: &[u8]) -> Result {
        let name = hex::encode(&Sha256::digest(entry)[..NAME_BYTES]);
        let path = self.folder.join(name + ".replay");
        if path.symlink_metadata().is_err() {
            OutputFile::create(&path, Kind::Replay, &[] as &[PathBuf])?.commit_with(entry)?;
            self.account.added += 1;
        }
        self.known.insert(path);
        Ok(())
    }
}

/// A number that changes with the entries, and is 0 if there are none.
pub(super) fn fingerprint(entries: &[PathBuf]) -> u32 {
    let names = entries.iter().filter_map(|path| path.file_name());
    names.fold(0, |sum, name| sum.wrapping_add(Checksum::of(name.as_encoded_bytes()).0))
}

/// A case as a file. Its program is stripped, since the source would be most of each entry.
pub(super) fn entry_of(rig: &Rig<'_>, case: &Case) -> Result<Vec<u8>> {
    let image = camwheel_compiler::strip(&rig.legend.program);
    let mut recorder = Recorder::new(&Plan { image, ..rig.plan_of(case) })?;
    rig.check(case, |run| recorder.end_frame(run))?;
    recorder.finish().to_bytes()
}
