//! Whether a replay still plays as it was recorded.

use std::fmt;

use super::Replay;
use crate::{
    error::{Error, Result},
    run::{Plan, Run, Storage},
};

/// The first frame that does not have its recorded hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// 0 for `start`.
    pub frame: u32,
    hash: String,
    recorded: String,
    /// The game's, if it knows one.
    reason: Option<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, hash, recorded, reason } = self;
        write!(
            out,
            "the run diverges from the replay in frame {frame}: its hash is {hash}, and was {recorded}"
        )?;
        reason.iter().try_for_each(|reason| write!(out, "\n  {reason}"))
    }
}

impl From<Divergence> for Error {
    fn from(divergence: Divergence) -> Self {
        Self::wrong(divergence)
    }
}

impl Replay {
    /// Refuses a frame that has not come out as it was recorded.
    pub fn check_frame(&self, run: &Run<'_>) -> std::result::Result<(), Divergence> {
        let (frame, hash) = (run.world().frame(), run.hash().to_string());
        match self.hashes.get(frame.wrapping_sub(self.plan.first_frame()) as usize) {
            Some(recorded) if *recorded != hash => {
                let reason = self.plan.kit.explain_divergence(run.program());
                Err(Divergence { frame, hash, recorded: recorded.clone(), reason })
            }
            _ => Ok(()),
        }
    }

    /// Plays it unwatched, no further than `last_frame`, to find where it first differs from its recording.
    pub fn divergence(&self, last_frame: u32) -> Result<Option<Divergence>> {
        let plan = Plan { frames: self.plan.frames.min(last_frame), ..self.plan.clone() };
        let (mut storage, mut found) = (Storage::default(), None);
        let played = Run::new(&plan, &mut storage)?.play_out(&mut (), |run, ()| {
            self.check_frame(run).map_err(|divergence| found.insert(divergence).clone().into())
        });
        if found.is_some() { Ok(found) } else { played.map(|_| None) }
    }
}
