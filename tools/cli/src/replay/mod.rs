//! A run in one file: its plan, with the inputs that it really had, and the hash of every frame.

mod divergence;
mod edited;
mod file;
mod recorder;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    run::{Plan, Run, Signature, Storage},
};
pub use divergence::Divergence;
pub use edited::Trial;
pub use file::is_replay;
pub use recorder::Recorder;

/// A recorded run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// What the fuzzer found in it, if the fuzzer made it.
    pub finding: Option<Signature>,
    /// It has no autopilot, and ends where the run did.
    pub plan: Plan,
    /// After `start`, and after each frame.
    hashes: Vec<String>,
}

impl Replay {
    /// Plays a plan to its end.
    pub fn record(plan: &Plan) -> Result<Self> {
        let (mut storage, mut recorder) = (Storage::default(), Recorder::new(plan)?);
        let mut run = Run::new(plan, &mut storage)?;
        loop {
            let ending = run.advance(&mut ());
            run.check_limit()?;
            recorder.end_frame(run.engine());
            if ending.is_some() {
                return Ok(recorder.finish());
            }
        }
    }

    /// Reads a replay, and the games' own files that it names: from `originals`, or else from beside it or the working
    /// folder. It also gives every path that was read.
    pub fn open(path: &Path, originals: &[PathBuf]) -> Result<(Self, Vec<PathBuf>)> {
        let mut replay = Self::read(path)?;
        let folders = [path.parent().unwrap_or(Path::new("")), Path::new("")];
        let mut files = vec![path.to_owned()];
        if let Some(unused) = originals.first().filter(|_| replay.plan.game.originals().is_empty())
        {
            return Err(Error::file(
                unused,
                "the replay names no cartridge or game file, so --rom has no use",
            ));
        }
        for original in replay.plan.game.originals() {
            files.push(original.find(originals, &folders)?);
        }
        Run::new(&replay.plan, &mut Storage::default())
            .map_err(|error| Error::file(path, error))?;
        Ok((replay, files))
    }
}
