//! A run in one file: its plan, with the inputs that it really had, and the hash of every frame.

mod divergence;
mod edited;
mod field;
mod file;
mod members;
mod recorder;
mod suite;
mod transcription;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    Lab,
    error::{Error, Result},
    kit::Originals,
    run::{DataFile, Plan, Run, Signature, Storage},
    suggestion,
};
pub use divergence::Divergence;
pub use edited::Trial;
pub use field::{Converted, is_recording};
pub use file::is_replay;
pub use recorder::Recorder;
pub use suite::Folder;

/// A recorded run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// What the fuzzer found in it, if the fuzzer made it.
    pub finding: Option<Signature>,
    /// What the fuzzer did to bring that about, besides setting inputs and the seed: a phrase for each thing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// It has no autopilot, and ends where the run did.
    pub plan: Plan,
    /// Of the state that the plan begins with, and after each frame.
    hashes: Vec<String>,
}

impl Replay {
    /// Plays a plan to its end.
    pub fn record(plan: &Plan) -> Result<Self> {
        let (mut storage, mut recorder) = (Storage::default(), Recorder::new(plan)?);
        Run::new(plan, &mut storage)?.play_out(&mut (), |run, ()| {
            recorder.end_frame(run);
            Ok(())
        })?;
        Ok(recorder.finish())
    }

    /// Its [needs](Self::needs), as lines to follow those of its finding.
    pub fn needs_text(&self) -> String {
        let printable = |need: &String| need.replace(char::is_control, " ");
        self.needs.iter().map(|need| format!("\n  it needs {}", printable(need))).collect()
    }

    /// Reads a replay, and the games' own files that it names: from `given`, or else from beside it or the working
    /// folder. It also gives every path that was read.
    pub fn open(lab: &Lab, path: &Path, given: &[PathBuf]) -> Result<(Self, Vec<PathBuf>)> {
        Self::open_with_data(lab, path, given, &[])
    }

    /// The same, with the user's copy of some of its data, by the name of each `data`.
    pub fn open_with_data(
        lab: &Lab,
        path: &Path,
        given: &[PathBuf],
        data: &[(String, DataFile)],
    ) -> Result<(Self, Vec<PathBuf>)> {
        let (replay, files) = Self::open_among_others(lab, path, given, data)?;
        if let Some((name, _)) = data.iter().find(|(name, _)| replay.plan.data.get(name).is_none())
        {
            let known = Vec::from_iter(replay.plan.data.files().map(|(name, _)| name));
            let hint = suggestion::hint(name, known.iter().map(String::as_str));
            let hint = hint.as_deref().unwrap_or("it needs none");
            return Err(Error::file(
                path,
                format_args!("the replay names no data `{name}`; {hint}"),
            ));
        }
        if let ([unused, ..], [_]) = (given, &files[..]) {
            return Err(Error::file(
                unused,
                "the replay names no cartridge or game file, so --rom has no use",
            ));
        }
        Ok((replay, files))
    }

    /// The same, for a replay that may have no use for what is `given`.
    pub fn open_among_others(
        lab: &Lab,
        path: &Path,
        given: &[PathBuf],
        data: &[(String, DataFile)],
    ) -> Result<(Self, Vec<PathBuf>)> {
        if is_recording(path) {
            return Err(Error::file(
                path,
                "it is a host's recording, which lacks its program\n  \
                 make a replay of it with `camwheel replay FILE --program TARGET --record NEW.replay`",
            ));
        }
        let mut replay = Self::read(path)?;
        let folders = vec![path.parent().unwrap_or(Path::new("")).to_owned(), PathBuf::new()];
        replay.plan.data.find(data, given, &folders)?;
        let mut originals = Originals { given: given.to_vec(), folders, found: Vec::new() };
        let stored = &replay.plan.game;
        let restored = lab.kits().find_map(|kit| Some((kit, kit.restore(stored, &mut originals)?)));
        let Some((kit, data)) = restored else {
            return Err(Error::file(
                path,
                format_args!(
                    "it is a replay of the game `{}`, which is not hosted here\n  \
                     use `cargo camwheel` in that game's project, or name its library with `--host`",
                    stored.tag().escape_debug()
                ),
            ));
        };
        (replay.plan.kit, replay.plan.game) = (kit, data?);
        let files =
            [vec![path.to_owned()], originals.found, replay.plan.data.paths().collect()].concat();
        Run::new(&replay.plan, &mut Storage::default())
            .map_err(|error| Error::file(path, error))?;
        Ok((replay, files))
    }
}
