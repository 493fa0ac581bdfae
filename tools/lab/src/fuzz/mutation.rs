//! Making the next case, from nothing or from one that reached something new.
//!
//! Each run draws its own mix first. An even mix seldom fills a pool or holds a key down; a skewed one often does.

use fastrand::Rng;

use super::{
    case::{Case, Change, Knob},
    values::{Dial, Source},
};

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
}

pub struct Mutator<'a> {
    pub dials: &'a [Dial],
    pub kept: &'a [Kept],
    pub random: Rng,
}

impl Mutator<'_> {
    /// A variation of the target's own run or of a kept one, and that one's number.
    pub fn next(&mut self, original: &Case) -> (Case, Option<usize>) {
        let parent = self.pick_parent().filter(|_| self.random.u32(..4) > 0);
        let (mut case, discovery) = match parent {
            Some(index) => (self.kept[index].case.clone(), self.kept[index].discovery),
            None => (Case { seed: self.random.u32(..), ..original.clone() }, 0),
        };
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

    /// Replaces what some knobs do from one frame to another.
    fn rewrite(&mut self, case: &mut Case, first: u32, last: u32) {
        let last = last.min(case.frames);
        let (dials, count) = (self.dials, self.dials.len() as u32);
        let mut chosen: Vec<u32> = (0..self.random.u32(1..=MOST_KNOBS.min(2 * count)))
            .map(|_| self.random.u32(..count))
            .collect();
        chosen.sort_unstable();
        chosen.dedup();
        for dial in chosen.into_iter().map(|index| &dials[index as usize]) {
            // A tight quota stops much from happening, so most runs go without, unless there is nothing else to turn.
            if dial.knob == Knob::Quota && count > 1 && self.random.u32(..3) > 0 {
                continue;
            }
            case.changes.retain(|change| {
                change.knob != dial.knob || !(first..=last).contains(&change.frame)
            });
            let longest = HOLDS[self.random.u32(..HOLDS.len() as u32) as usize];
            let favourite = self.source();
            let mut frame = Some(first);
            while let Some(now) = frame.filter(|&now| now <= last) {
                let source = if self.random.u32(..8) > 0 { favourite } else { self.source() };
                case.changes.push(Change {
                    frame: now,
                    knob: dial.knob,
                    value: dial.draw(source, &mut self.random),
                });
                frame = now.checked_add(self.random.u32(1..=longest));
            }
        }
        case.changes.sort_by_key(|change| change.frame);
    }

    fn source(&mut self) -> Source {
        Source::ALL[self.random.u32(..Source::ALL.len() as u32) as usize]
    }
}
