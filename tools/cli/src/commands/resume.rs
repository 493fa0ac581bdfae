//! `run --resume`: taking up a snapshot, and refusing what would not play as it was asked for.

use std::path::Path;

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    files,
    run::{Carried, Ending, Origin, Plan, Run},
};
use camwheel_runtime::{Budget, Program, snapshot_program};

use super::setup::Setup;

const MAX_SNAPSHOT_BYTES: usize = 128 << 20;

/// A snapshot, and the flags that bear on it.
pub struct Resume<'a> {
    pub lab: &'a Lab,
    pub path: &'a Path,
    pub frames: Option<u32>,
    pub seed: Option<u32>,
    pub setup: &'a Setup,
}

impl Resume<'_> {
    /// Restores the snapshot into a run of `plan`, and sets the run's last frame. Gives what an edit has cost it.
    pub fn apply(
        &self,
        run: &mut Run<'_>,
        plan: &Plan,
        console: &mut dyn Console,
    ) -> Result<Vec<Carried>> {
        let snapshot = files::read(self.path, MAX_SNAPSHOT_BYTES)?;
        let released = self.lab.saved_by(&snapshot)?;
        let saved_by = released.as_ref().map(|image| Program::load(image, &Budget::UNLIMITED));
        let saved_by = saved_by.transpose().map_err(Error::unable)?;
        let report =
            run.resume_saved_by(&snapshot, saved_by).map_err(|error| self.refusal(error))?;
        let is_edited = snapshot_program(&snapshot)
            .is_some_and(|(_, saved_by)| saved_by != run.program().fingerprint().0);
        if is_edited {
            self.note_past_flags(run, console);
        } else {
            self.check_origin(run, plan)?;
        }
        let frame = run.world().frame();
        if let Some(Ending::Stopped(outcome)) = run.ending() {
            return Err(self.refusal(format_args!(
                "its run ended in frame {frame} with the outcome `{outcome}`, so nothing is left to play"
            )));
        }
        if frame >= plan.frames {
            let last = self.frames.unwrap_or(frame.saturating_add(plan.frames));
            if last <= frame {
                return Err(self.refusal(format_args!(
                    "the snapshot is of frame {frame}, so a run that ends after frame {last} plays nothing; \
                     --frames counts from the beginning"
                )));
            }
            console.note(format_args!(
                "the snapshot is of frame {frame}, so the run goes on to frame {last}"
            ));
            run.extend_to(last);
        }
        if run.session().has_autopilot() {
            console.note(
                "a snapshot does not hold the autopilot's plans, so it may now play differently",
            );
        }
        if is_edited && report.is_empty() {
            console.note(
                "the program has changed since the snapshot, and nothing was dropped or restarted",
            );
        }
        report.iter().for_each(|change| console.note(change));
        Ok(report)
    }

    /// The flags that are about the frames up to the snapshot's.
    fn past_flags(&self, run: &Run<'_>) -> Vec<String> {
        let seed = self.seed.map(|seed| format!("--seed {seed}"));
        seed.into_iter().chain(self.setup.flags_up_to(run.world().frame())).collect()
    }

    /// Another program played those frames, so what they say cannot be checked by playing them again.
    fn note_past_flags(&self, run: &Run<'_>, console: &mut dyn Console) {
        let past = self.past_flags(run);
        if !past.is_empty() {
            console.note(format_args!(
                "the snapshot holds its own random state and inputs, so `{}` has no effect",
                past.join(" ")
            ));
        }
    }

    /// A flag about frames that are past cannot change them, so it must be true of them.
    fn check_origin(&self, run: &Run<'_>, plan: &Plan) -> Result {
        let (frame, past) = (run.world().frame(), self.past_flags(run));
        if past.is_empty() && !Origin::is_in_doubt(run) {
            return Ok(());
        }
        match Origin::of(run, plan)? {
            Origin::Failure(incident) => Err(self.refusal(format_args!(
                "the snapshot is of a run that had failed, so it cannot play on: {incident}"
            ))),
            Origin::Elsewhere if !past.is_empty() => Err(self.refusal(format_args!(
                "the snapshot, of frame {frame}, is not of a run with `{}`, and the past cannot be changed\n  \
                 it holds its own random state and inputs: leave that out, or write --input NAME=VALUE@{}",
                past.join(" "),
                u64::from(frame) + 1
            ))),
            Origin::Plan | Origin::Elsewhere => Ok(()),
        }
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        Error::file(self.path, cause)
    }
}
