//! Deciding whether a leak or a stuck wait that one state shows is real, by playing on from it.
//!
//! That tells a leak from scenery that is still being laid, and catches what the analysis takes for granted: that nothing
//! wraps, and that the host does nothing new.

use std::collections::{BTreeMap, HashSet};

use super::{
    case::{Case, Change, Knob},
    rig::{Played, Rig},
    shrink::cut,
};
use crate::{
    error::Result,
    run::{Class, Deaths, Evidence, Finding, Signature, Suspect},
};

/// The runs that show what the host does, before any suspect is tried.
pub const RUNS_BEFORE_TRIALS: u32 = 256;
/// How many cases are tried for one line, before it is left alone.
const MOST_TRIALS: usize = 8;
const FIRST_DOUBLING: u32 = 2_000;
/// How much longer a case is played at first, and the longest that it gets: ten minutes at 60 Hz.
const GRACE: u32 = 1_200;
const MOST_FRAMES: u32 = 36_000;
/// A wait that could not end only this near the end of a game is no matter.
const LAST_MOMENTS: u32 = 120;

/// The suspects that await trial.
#[derive(Default)]
pub struct Docket {
    /// The likeliest case for each, since the last trials.
    waiting: BTreeMap<(String, String), (Case, Suspect)>,
    trials: BTreeMap<(String, String), usize>,
    proven: HashSet<Signature>,
    /// Those that have had their trials. They get more whenever the campaign's length doubles.
    dismissed: HashSet<Signature>,
    next_doubling: u32,
    deaths: Deaths,
}

impl Docket {
    pub fn is_open(&self, signature: &Signature) -> bool {
        !self.proven.contains(signature) && !self.dismissed.contains(signature)
    }

    pub fn take(&mut self, case: &Case, played: &mut Played) {
        self.deaths.merge(&played.deaths);
        let last_frame = played.frames + played.skipped_frames;
        let is_starved = case.changes.iter().any(starves);
        for suspect in
            played.suspects.drain(..).filter(|it| is_starved || it.evidence != Evidence::IfStarved)
        {
            let Signature { what, place, .. } = suspect.finding.signature.clone();
            let weight = |suspect: &Suspect, frames: u32| (suspect.evidence, suspect.size, frames);
            let known = self.waiting.get(&(what.clone(), place.clone()));
            if known.is_none_or(|(case, known)| {
                weight(known, case.frames) < weight(&suspect, last_frame)
            }) {
                self.waiting.insert((what, place), (cut(case.clone(), last_frame), suspect));
            }
        }
    }

    /// Whether other runs, of this many frames, have shown that such entities may yet be released.
    fn is_excused(&self, leak: &Suspect, frames: u32) -> bool {
        let Some(kind) = leak.finding.incident.culprit.as_ref().map(|culprit| culprit.kind) else {
            return true;
        };
        if leak.is_presumed {
            return self
                .deaths
                .longest_lives
                .get(&kind)
                .is_none_or(|&life| life > frames / Suspect::OUTLIVING);
        }
        self.deaths.by_host.contains(&kind)
    }

    /// Gives each suspect that is real, with a case that ends by showing it.
    pub fn try_all(&mut self, rig: &Rig<'_>, runs: u32) -> Result<Vec<(Case, Finding)>> {
        if runs >= self.next_doubling {
            self.trials.clear();
            self.dismissed.clear();
            self.next_doubling = runs.saturating_mul(2).max(FIRST_DOUBLING);
        }
        let mut proven = Vec::new();
        for (key, (case, suspect)) in std::mem::take(&mut self.waiting) {
            let showing = match suspect.finding.signature.class {
                Class::Leak if self.is_excused(&suspect, rig.plan.frames) => None,
                Class::Leak => try_leak(rig, &case, &suspect)?,
                _ => try_wait(rig, case, &suspect)?,
            };
            let trials = self.trials.entry(key).or_default();
            *trials += 1;
            if showing.is_some() {
                self.proven.insert(suspect.finding.signature.clone());
            } else if *trials == MOST_TRIALS {
                self.dismissed.insert(suspect.finding.signature.clone());
            }
            proven.extend(showing.map(|case| (case, suspect.finding)));
        }
        Ok(proven)
    }
}

fn starves(change: &Change) -> bool {
    matches!(change.knob, Knob::Quota | Knob::FailedSpawn)
}

/// The same suspect at the end of another case, and the frame in which that ended.
fn again(rig: &Rig<'_>, case: &Case, suspect: &Suspect) -> Result<Option<(Suspect, u32)>> {
    let played = rig.check_for(case, &suspect.finding.signature, |_| ())?;
    let same =
        played.suspects.into_iter().find(|it| it.finding.signature == suspect.finding.signature);
    Ok(same.map(|same| (same, played.frames)))
}

fn try_leak(rig: &Rig<'_>, case: &Case, suspect: &Suspect) -> Result<Option<Case>> {
    let most_of_the_pool = suspect.room * 3 / 4;
    let (mut frames, mut size) = (case.frames.saturating_add(GRACE), suspect.size);
    loop {
        let longer = lengthened(rig, case, frames);
        let later =
            again(rig, &longer, suspect)?.filter(|(later, _)| later.entity == suspect.entity);
        let Some((later, end)) = later else { return Ok(None) };
        let is_over = end < frames || frames >= MOST_FRAMES;
        let is_full = later.evidence == Evidence::Plain;
        let is_proven = match later.is_presumed {
            true => suspect.is_presumed && is_full && end >= MOST_FRAMES,
            // In a pool that others fill, scenery may still be on its way to a limit.
            false => {
                (is_full && later.size >= most_of_the_pool)
                    || (is_over && later.evidence > Evidence::Slight)
            }
        };
        if is_proven {
            return Ok(Some(cut(longer, end)));
        }
        if is_over || (later.size <= size && !is_full) {
            return Ok(None);
        }
        (frames, size) = (MOST_FRAMES.min(frames * 5), later.size);
    }
}

fn try_wait(rig: &Rig<'_>, case: Case, suspect: &Suspect) -> Result<Option<Case>> {
    let longer = lengthened(rig, &case, case.frames.saturating_add(GRACE));
    let Some((_, end)) = again(rig, &longer, suspect)? else { return Ok(None) };
    let last = end.checked_sub(LAST_MOMENTS).map(|last| last.min(case.frames));
    let Some(case) = last.map(|last| cut(case, last)) else { return Ok(None) };
    if suspect.evidence == Evidence::IfStarved {
        let mut fed = case.clone();
        fed.changes.retain(|change| !starves(change));
        if again(rig, &fed, suspect)?.is_some() {
            return Ok(None);
        }
    }
    Ok(again(rig, &case, suspect)?.map(|_| case))
}

/// A case that does the same things over and over. Its quota holds only the first time, so that the pool can fill.
fn lengthened(rig: &Rig<'_>, case: &Case, frames: u32) -> Case {
    let (mut changes, period) = (case.changes.clone(), case.frames.max(1));
    let value = rig.legend.program.shape().capacity.into();
    changes.push(Change { frame: period + 1, knob: Knob::Quota, value });
    let repeated =
        case.changes.iter().filter(|change| change.frame > 0 && change.knob != Knob::Quota);
    for offset in (period..frames).step_by(period as usize) {
        changes.extend(
            repeated.clone().map(|&change| Change { frame: change.frame + offset, ..change }),
        );
    }
    cut(Case { changes, ..case.clone() }, frames)
}
