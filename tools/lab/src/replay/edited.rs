//! A replay's inputs on another program.

use std::collections::HashSet;

use super::Replay;
use crate::{
    Lab,
    diff::{Comparison, Frame, compare},
    error::{Error, Result},
    program::Legend,
    run::{Checker, Finding, Plan, Run, Storage, Trace},
};

/// What an edited program made of a replay.
#[derive(Debug)]
pub struct Trial {
    /// The recorded run against the new one, by the fields and globals that both programs have.
    pub comparison: Comparison,
    /// All that a checked run finds in the new one.
    pub findings: Vec<Finding>,
}

impl Replay {
    /// Its plan with another program, unless that cannot play it.
    pub(super) fn plan_with(&self, lab: &Lab, image: Vec<u8>) -> Result<Plan> {
        let refuse =
            |cause: Error| Error::unable(format_args!("wrong program for this replay: {cause}"));
        let plan = Plan { image, ..self.plan.clone() };
        let (game, recorded_game) = (lab.kit_of(&plan.program()?), self.plan.kit);
        if game != recorded_game {
            return Err(refuse(Error::unable(format_args!(
                "its game is `{}`, not `{}`",
                game.profile().name,
                recorded_game.profile().name
            ))));
        }
        Run::new(&plan, &mut Storage::default()).map_err(refuse)?;
        Ok(plan)
    }

    /// Plays the recorded program and `image` side by side. `ignored` is as for [`compare`].
    pub fn try_with(&self, lab: &Lab, image: Vec<u8>, ignored: &[String]) -> Result<Trial> {
        let plan = self.plan_with(lab, image)?;
        let (mut old_storage, mut new_storage) = (Storage::default(), Storage::default());
        let (old, new) =
            (Run::new(&self.plan, &mut old_storage)?, Run::new(&plan, &mut new_storage)?);
        let (old_legend, new_legend) = (Legend::of(old.program())?, Legend::of(new.program())?);
        let (mut old, mut new) = (Side::new(old, &old_legend), Side::new(new, &new_legend));
        // An edit may move a field or a wait, which changes every hash and no behaviour.
        let ignored = HashSet::from_iter(ignored.iter().cloned());
        let without_hash = |frame: Result<Frame>| frame.map(Frame::without_hash);
        let mut comparison =
            compare((&mut old).map(without_hash), (&mut new).map(without_hash), &ignored, None)?;
        // `start` has a line, but is not a frame.
        comparison.coverage.frames_compared = comparison.coverage.frames_compared.saturating_sub(1);
        new.try_for_each(|frame| frame.map(drop))?;
        new.observers.1.end_run(&new.run, self.finding.as_ref());
        Ok(Trial { comparison, findings: new.observers.1.findings().to_vec() })
    }
}

/// A checked run, as the lines of its trace, with one for `start`.
struct Side<'a> {
    run: Run<'a>,
    observers: (Trace<'a>, Checker<'a>),
    has_ended: bool,
}

impl<'a> Side<'a> {
    fn new(run: Run<'a>, legend: &'a Legend<'a>) -> Self {
        Self {
            observers: (Trace::new(legend), Checker::new(legend, *run.program())),
            run,
            has_ended: false,
        }
    }
}

impl Iterator for Side<'_> {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        if self.has_ended {
            return None;
        }
        let ending = self.run.advance(&mut self.observers);
        self.has_ended = ending.is_some();
        if let Err(refusal) = self.run.check_limit() {
            return Some(Err(refusal));
        }
        self.observers.1.end_frame(&self.run);
        Some(
            self.observers
                .0
                .line(&self.run)
                .and_then(|line| Frame::parse(line).map_err(Error::unable)),
        )
    }
}
