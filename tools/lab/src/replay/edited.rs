//! A replay's inputs on another program.

use std::collections::HashSet;

use camwheel_compiler::overflow::OverflowPoint;

use super::{Replay, members};
use crate::{
    Lab,
    diff::{Comparison, Frame, compare},
    error::{Error, Result},
    program::Legend,
    run::{Checker, Class, Finding, Line, Plan, Run, Signature, Storage, Trace},
};

/// What an edited program made of a replay.
#[derive(Debug)]
pub struct Trial {
    /// The recorded run against the new one, by the fields and globals that both programs have.
    pub comparison: Comparison,
    /// What fails the new one: any error, and the quirk or the suspicion that the replay was made for.
    pub findings: Vec<Finding>,
    /// Whether the replay was made for a finding, and the new run does not have it.
    pub is_mended: bool,
}

impl Replay {
    /// Its plan with another program, unless that cannot play it.
    pub(super) fn plan_with(&self, lab: &Lab, image: Vec<u8>) -> Result<Plan> {
        let refuse =
            |cause: Error| Error::unable(format_args!("wrong program for this replay: {cause}"));
        let edited = Plan { image, ..self.plan.clone() };
        let (game, recorded_game) = (lab.kit_of(&edited.program()?), self.plan.kit);
        if game != recorded_game {
            return Err(refuse(Error::unable(format_args!(
                "its game is `{}`, not `{}`",
                game.profile().name,
                recorded_game.profile().name
            ))));
        }
        let (old, new) = (Legend::of(&self.plan.program()?)?, Legend::of(&edited.program()?)?);
        let mut plan = edited.clone();
        members::renumber(&mut plan, &old, &new).map_err(refuse)?;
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
        let (findings, is_mended) = self.judge(&new.run, &mut new.observers.1)?;
        Ok(Trial { comparison, findings, is_mended })
    }

    /// Ends a checked run of its inputs. Gives [`Trial::findings`] and [`Trial::is_mended`].
    pub(super) fn judge(
        &self,
        run: &Run<'_>,
        checker: &mut Checker<'_>,
    ) -> Result<(Vec<Finding>, bool)> {
        let own = self.finding_among(checker.findings())?;
        checker.end_run(run, own.as_ref());
        let is_own =
            |found: &Finding| own.as_ref().is_some_and(|own| own.is_like(&found.signature));
        let mut findings = checker.findings().to_vec();
        findings.retain(|found| found.signature.class.is_error() || is_own(found));
        let is_mended = own.is_some() && !findings.iter().any(is_own);
        Ok((findings, is_mended))
    }

    /// The finding that it was made for. An overflow is known by the text of its line, which an edit may change without
    /// mending it. So an overflow on a line that the recorded program does not have takes its place.
    fn finding_among(&self, found: &[Finding]) -> Result<Option<Signature>> {
        let Some(own) = &self.finding else { return Ok(None) };
        if own.class != Class::Overflow || found.iter().any(|it| own.is_like(&it.signature)) {
            return Ok(Some(own.clone()));
        }
        let debug = Legend::of(&self.plan.program()?)?.debug;
        let lines = debug
            .overflows
            .iter()
            .filter_map(|&OverflowPoint(_, file, line, ..)| debug.line_of(file, line));
        let recorded: HashSet<String> = lines.map(|line| Line::from(line).text).collect();
        let edited = found.iter().find(|it| {
            it.signature.class == Class::Overflow
                && it.incident.line.as_ref().is_some_and(|line| !recorded.contains(&line.text))
        });
        Ok(Some(edited.map_or(own, |it| &it.signature).clone()))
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
