//! Making a case as short and as plain as it can be while it still shows its finding.

use super::{
    case::{Case, Change, Knob},
    rig::Rig,
    values::Dial,
};
use crate::{error::Result, run::Signature};

/// Limits that are counts and not times, so that a finding shrinks alike everywhere.
const MOST_PLAYS: u32 = 2_000;
const MOST_FRAMES: u64 = 300_000;

/// `case` must show the finding in its last frame. So does the result.
pub fn shrink(rig: &Rig<'_>, case: Case, signature: &Signature) -> Result<Case> {
    let mut shrinker = Shrinker { rig, signature, best: case, plays: 0, frames: 0 };
    loop {
        let before = shrinker.best.clone();
        if signature.class.shows_at_the_end() {
            shrinker.drop_last_frames()?;
        }
        shrinker.attempt(|case| case.seed = rig.plan.seed)?;
        shrinker.drop_changes()?;
        shrinker.drop_frames()?;
        shrinker.join_start()?;
        shrinker.lower_values()?;
        if shrinker.best == before {
            return Ok(before);
        }
    }
}

/// Ends a case at a frame.
pub fn cut(mut case: Case, frame: u32) -> Case {
    case.frames = frame;
    case.changes.retain(|change| change.frame <= frame);
    case
}

struct Shrinker<'a, 't> {
    rig: &'a Rig<'t>,
    signature: &'a Signature,
    best: Case,
    plays: u32,
    frames: u64,
}

/// A length, its half, and so on down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 0)
}

impl Shrinker<'_, '_> {
    /// Keeps an edit if the finding survives it.
    fn attempt(&mut self, edit: impl FnOnce(&mut Case)) -> Result<bool> {
        if self.plays >= MOST_PLAYS || self.frames >= MOST_FRAMES {
            return Ok(false);
        }
        let mut case = self.best.clone();
        edit(&mut case);
        if case == self.best {
            return Ok(false);
        }
        let played = self.rig.check_for(&case, self.signature, |_| ())?;
        (self.plays, self.frames) = (self.plays + 1, self.frames + u64::from(played.frames));
        let finding = played.findings.iter().find(|finding| finding.signature == *self.signature);
        let is_at_end = self.signature.class.shows_at_the_end();
        let end =
            finding.map(|finding| if is_at_end { played.frames } else { finding.incident.frame });
        Ok(end.map(|end| self.best = cut(case, end)).is_some())
    }

    /// What shows in a run's last state may show in an earlier one.
    fn drop_last_frames(&mut self) -> Result {
        for size in halves(self.best.frames as usize).map(|size| size as u32) {
            while size < self.best.frames
                && self.attempt(|case| *case = cut(case.clone(), case.frames - size))?
            {}
        }
        Ok(())
    }

    fn drop_changes(&mut self) -> Result {
        for size in halves(self.best.changes.len()) {
            let mut start = 0;
            while start < self.best.changes.len() {
                if !self.attempt(|case| {
                    _ = case.changes.drain(start..case.changes.len().min(start + size))
                })? {
                    start += size;
                }
            }
        }
        Ok(())
    }

    /// Closes up the idle frames before each change.
    fn drop_frames(&mut self) -> Result {
        for index in 0..self.best.changes.len() {
            let idle = |case: &Case| {
                let earlier = index
                    .checked_sub(1)
                    .and_then(|earlier| case.changes.get(earlier))
                    .map_or(0, |change| change.frame);
                case.changes
                    .get(index)
                    .map_or(0, |change| (change.frame - earlier).saturating_sub(1))
            };
            for size in halves(idle(&self.best) as usize).map(|size| size as u32) {
                while size <= idle(&self.best)
                    && self.attempt(|case| {
                        case.changes[index..].iter_mut().for_each(|change| change.frame -= size)
                    })?
                {}
            }
        }
        Ok(())
    }

    /// A fault in a call may need no frame before it.
    fn join_start(&mut self) -> Result {
        let is_of_call =
            |change: &Change| matches!(change.knob, Knob::Call(_) | Knob::Argument(..));
        if self.best.changes.iter().all(|change| is_of_call(change) || change.frame == 0) {
            self.attempt(|case| case.changes.iter_mut().for_each(|change| change.frame = 0))?;
        }
        Ok(())
    }

    fn lower_values(&mut self) -> Result {
        for index in 0..self.best.changes.len() {
            let Some(&change) = self.best.changes.get(index) else { break };
            let Some(dial) = Dial::of(self.rig.dials, change.knob) else { continue };
            let mut try_value = |value: i64| {
                self.attempt(|case| {
                    case.changes
                        .get_mut(index)
                        .into_iter()
                        .for_each(|kept| kept.value = value as i32)
                })
            };
            let mut showing = dial.limit.number(change.value);
            let mut lost = dial.limit.number(dial.fit(showing.signum() as i32));
            let is_reported = matches!(change.knob, Knob::Argument(..) | Knob::Setting(_));
            if try_value(lost)? || !is_reported {
                continue;
            }
            // A value that the report gives is taken to the edge of where the finding shows.
            while showing.abs_diff(lost) > 1 {
                let middle = showing.midpoint(lost);
                *if try_value(middle)? { &mut showing } else { &mut lost } = middle;
            }
        }
        Ok(())
    }
}
