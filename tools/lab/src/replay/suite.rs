//! A folder of replays, as a regression suite.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{Replay, is_recording, is_replay};
use crate::{
    Lab,
    error::Result,
    files,
    program::Legend,
    run::{Checker, Finding, Run, Storage},
};

/// What a folder holds, in order of name. Hidden files are left out, since unfinished outputs are among them.
#[derive(Debug)]
pub struct Folder {
    /// All that is named or begins as a replay or a recording. One that cannot be played must not let a suite pass.
    pub replays: Vec<PathBuf>,
    /// The other files, and the folders.
    pub others: Vec<PathBuf>,
}

impl Folder {
    /// Lists it.
    pub fn read(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut paths: Vec<PathBuf> = entries
            .map_err(|error| files::unreadable(folder, error))?
            .iter()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(fs::DirEntry::path)
            .collect();
        paths.sort();
        // Reading a pipe may wait for ever. A broken link is a replay that cannot be read.
        let (replays, others) = paths.into_iter().partition(|path| {
            (path.is_file() || !path.exists()) && (is_replay(path) || is_recording(path))
        });
        Ok(Self { replays, others })
    }
}

impl Replay {
    /// Plays its inputs on `edited`, or else on its own program, whose hashes must then be the recorded ones.
    /// Gives the findings that fail it: a quirk or a suspicion does so only if the replay was made for it.
    pub fn retry(&self, lab: &Lab, edited: Option<&[u8]>) -> Result<Vec<Finding>> {
        let plan = edited.map(|image| self.plan_with(lab, image.to_vec())).transpose()?;
        let mut storage = Storage::default();
        let mut run = Run::new(plan.as_ref().unwrap_or(&self.plan), &mut storage)?;
        let legend = Legend::of(run.program())?;
        let mut checker = Checker::new(&legend, *run.program());
        run.play_out(&mut checker, |run, checker| {
            checker.end_frame(run);
            if edited.is_none() { Ok(self.check_frame(run)?) } else { Ok(()) }
        })?;
        Ok(self.judge(&run, &mut checker)?.0)
    }
}
