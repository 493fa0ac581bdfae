//! Making the next case, from nothing or from one that reached something new.
//!
//! Each run draws its own mix first. An even mix seldom fills a pool or holds a key down; a skewed one often does.

use fastrand::Rng;

use super::{
    case::{Case, Change, Knob},
    values::{Dial, Source},
};
use crate::run::FailedSpawn;

/// How many frames a knob is held, at most, in the different mixes.
const HOLDS: [u32; 6] = [1, 2, 6, 20, 100, u32::MAX];
/// How far from the frame of a discovery its neighbourhood reaches.
const NEAR: u32 = 4;
/// The most knobs that one stretch of a run turns. An array input may have thousands.
const MOST_KNOBS: u32 = 16;

/// A case that is kept, and the last frame in which it reached something new.
pub struct Kept {
    pub case: Case,
    pub discovery: u32,
    /// Some of its spawns.
    pub spawns: Vec<FailedSpawn>,
}

pub struct Mutator<'a> {
    pub dials: &'a [Dial],
    pub kept: &'a [Kept],
    pub random: Rng,
}

impl Mutator<'_> {
    /// A variation of the target's own run or of a kept one, and that one's number.
    pub fn next(&mut self, original: &Case) -> (Case, Option<usize>) {
        // With nothing but the quota to turn, the other variations soon run dry.
        let is_only_quota =
            self.dials[0].knob == Knob::Quota && self.dials[1].knob == Knob::FailedSpawn;
        if self.random.u32(..if is_only_quota { 3 } else { 8 }) == 0
            && let Some(parent) = self.pick_spawner()
        {
            return (self.fail_spawn(&self.kept[parent]), Some(parent));
        }
        let parent = self.pick_parent().filter(|_| self.random.u32(..4) > 0);
        let (mut case, discovery) = match parent {
            Some(index) => (self.kept[index].case.clone(), self.kept[index].discovery),
            None => (Case { seed: self.random.u32(..), ..original.clone() }, 0),
        };
        let has_settings = matches!(self.dials.last(), Some(Dial { knob: Knob::Setting(_), .. }));
        if has_settings && (parent.is_none() || self.random.u32(..4) == 0) {
            self.change_settings(&mut case);
            if parent.is_some() {
                return (case, parent);
            }
        }
        let near =
            discovery.saturating_add(self.random.u32(..=2 * NEAR)).saturating_sub(NEAR).max(1);
        let anywhere = self.random.u32(1..=case.frames.max(1));
        match (parent, self.random.u32(..8)) {
            (None, _) => self.rewrite(&mut case, 1, u32::MAX),
            (_, 0..=2) => self.rewrite(&mut case, discovery.saturating_add(1), u32::MAX),
            (_, 3..=4) => self.rewrite(&mut case, near, near),
            (_, 5) => self.rewrite(&mut case, anywhere, u32::MAX),
            (_, 6) => self.rewrite(&mut case, anywhere, anywhere.saturating_add(20)),
            _ => case.seed = self.random.u32(..),
        }
        (case, parent)
    }

    /// The later a case was kept, the likelier.
    fn pick_parent(&mut self) -> Option<usize> {
        let count = Some(self.kept.len() as u32).filter(|&count| count > 0)?;
        Some((count - 1 - self.skewed_below(count)) as usize)
    }

    fn skewed_below(&mut self, count: u32) -> u32 {
        let bound = self.random.u32(1..=count);
        self.random.u32(..bound)
    }

    /// A kept case that spawns. Mostly it is one in which none fails yet, since one failure often hides another.
    fn pick_spawner(&mut self) -> Option<usize> {
        let mut spawners =
            Vec::from_iter((0..self.kept.len()).filter(|&at| !self.kept[at].spawns.is_empty()));
        let is_unhindered = |&at: &usize| {
            let mut changes = self.kept[at].case.changes.iter();
            !changes.any(|change| matches!(change.knob, Knob::Quota | Knob::FailedSpawn))
        };
        if self.random.u32(..4) > 0 && spawners.iter().any(is_unhindered) {
            spawners.retain(is_unhindered);
        }
        let count = Some(spawners.len() as u32).filter(|&count| count > 0)?;
        Some(spawners[self.random.u32(..count) as usize])
    }

    /// Makes one of a case's spawns fail: one that it is known to make, or now and then the like of that in any frame.
    fn fail_spawn(&mut self, Kept { case, spawns, .. }: &Kept) -> Case {
        let FailedSpawn { frame, nth } = spawns[self.random.u32(..spawns.len() as u32) as usize];
        let is_anywhere = self.random.u32(..4) == 0;
        let frame = if is_anywhere { self.random.u32(1..=case.frames.max(1)) } else { frame };
        let mut case = case.clone();
        case.changes.retain(|change| change.knob != Knob::FailedSpawn || change.frame < frame);
        let at = case.changes.partition_point(|change| change.frame <= frame);
        case.changes.insert(at, Change { frame, knob: Knob::FailedSpawn, value: nth.into() });
        case
    }

    /// Draws some of the options and params again.
    fn change_settings(&mut self, case: &mut Case) {
        let first = self.dials.partition_point(|dial| dial.knob < Knob::Setting(0));
        for dial in self.choose(&self.dials[first..]) {
            let source = self.source();
            let value = dial.draw(source, &mut self.random);
            case.changes.retain(|change| change.knob != dial.knob);
            case.changes.insert(0, Change { frame: 0, knob: dial.knob, value });
        }
    }

    /// At least one of some dials, in order.
    fn choose<'d>(&mut self, dials: &'d [Dial]) -> Vec<&'d Dial> {
        let count = dials.len() as u32;
        let mut chosen: Vec<u32> = (0..self.random.u32(1..=MOST_KNOBS.min(2 * count)))
            .map(|_| self.random.u32(..count))
            .collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen.into_iter().map(|index| &dials[index as usize]).collect()
    }

    /// Replaces what some knobs do from one frame to another.
    fn rewrite(&mut self, case: &mut Case, first: u32, last: u32) {
        let last = last.min(case.frames);
        let dials = self.dials;
        // Inputs, the quota and calls. An argument goes with its call.
        let count = dials.partition_point(|dial| dial.knob < Knob::Argument(0, 0));
        let has_inputs = matches!(dials[0].knob, Knob::Input(_));
        let mut chosen = self.choose(&dials[..count]);
        // Calls can end or undo what inputs are leading to, so half of the time there are none.
        let is_call = |dial: &Dial| matches!(dial.knob, Knob::Call(_));
        if has_inputs && chosen.iter().any(|dial| is_call(dial)) && self.random.bool() {
            chosen = self.choose(&dials[..dials[..count].partition_point(|dial| !is_call(dial))]);
        }
        for dial in chosen {
            // A tight quota stops much from happening, so most runs go without, unless there is nothing else to turn.
            if dial.knob == Knob::Quota && count > 1 && self.random.u32(..3) > 0 {
                continue;
            }
            let (mut turned, mut first) = (vec![dial], first);
            if let Knob::Call(export) = dial.knob {
                turned.splice(..0, Dial::arguments(dials, export));
                first -= u32::from(first == 1 && self.random.bool());
            }
            case.changes.retain(|change| {
                turned.iter().all(|dial| dial.knob != change.knob)
                    || !(first..=last).contains(&change.frame)
            });
            let longest = HOLDS[self.random.u32(..HOLDS.len() as u32) as usize];
            let favourite = self.source();
            let mut frame = Some(first);
            while let Some(now) = frame.filter(|&now| now <= last) {
                for dial in &turned {
                    let source = if self.random.u32(..8) > 0 { favourite } else { self.source() };
                    let value = dial.draw(source, &mut self.random);
                    case.changes.push(Change { frame: now, knob: dial.knob, value });
                }
                // A host may well call an export twice before the next frame.
                let is_repeated = is_call(dial) && self.random.u32(..8) == 0;
                frame = now.checked_add(if is_repeated { 0 } else { self.random.u32(1..=longest) });
            }
        }
        case.changes.sort_by_key(|change| change.frame);
    }

    fn source(&mut self) -> Source {
        Source::ALL[self.random.u32(..Source::ALL.len() as u32) as usize]
    }
}
