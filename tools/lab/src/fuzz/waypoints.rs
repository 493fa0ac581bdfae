//! States saved along the runs that are kept, so that a variation need not play again what it shares with its parent.

use std::{num::NonZeroU32, sync::Arc};

use super::case::Case;
use crate::{
    error::{Error, Result},
    run::{Lookout, Run},
};

/// The fewest frames between two waypoints, and the most waypoints in a run.
const LEAST_INTERVAL: u32 = 32;
const MOST_IN_A_RUN: u32 = 16;
/// A trail that has reached this size gains no more waypoints.
const TRAIL_BYTES: usize = 2 << 20;
/// Past this size, the oldest trails are forgotten.
const ATLAS_BYTES: usize = 128 << 20;

/// A run and its observers, between two frames.
struct Waypoint<'a> {
    frame: u32,
    checkpoint: Vec<i32>,
    lookout: Lookout<'a>,
}

/// One run's waypoints, in order.
pub struct Trail<'a> {
    waypoints: Vec<Arc<Waypoint<'a>>>,
    /// The frames from one to the next, if any are to be saved.
    interval: Option<NonZeroU32>,
}

impl<'a> Trail<'a> {
    /// It has no waypoints, and saves none.
    pub fn none() -> Self {
        Self { waypoints: Vec::new(), interval: None }
    }

    /// Brings a run that has not started to the last waypoint, if there is one, and gives its observers there.
    pub fn resume(&self, run: &mut Run<'_>) -> Result<Option<Lookout<'a>>> {
        let Some(last) = self.waypoints.last() else { return Ok(None) };
        run.resume_checkpoint(&last.checkpoint)?;
        Ok(Some(last.lookout.fork()))
    }

    /// Saves a waypoint, if one is due after the frame that has just been played.
    pub fn pass(&mut self, run: &Run<'_>, lookout: &Lookout<'a>) -> Result {
        let frame = run.world().frame();
        let is_due = self.interval.is_some_and(|interval| frame > 0 && frame % interval == 0);
        if is_due && self.bytes() < TRAIL_BYTES {
            let checkpoint = run.session().checkpoint().map_err(Error::unable)?;
            self.waypoints.push(Arc::new(Waypoint { frame, checkpoint, lookout: lookout.fork() }));
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let waypoints = self.waypoints.iter();
        waypoints
            .map(|saved| size_of_val(&*saved.checkpoint) + saved.lookout.coverage.bytes())
            .sum()
    }
}

/// The trails of the kept runs, in the order in which those were kept.
pub struct Atlas<'a> {
    trails: Vec<Trail<'a>>,
    interval: Option<NonZeroU32>,
    /// How many of the first have been emptied.
    forgotten: usize,
    /// A waypoint that trails share counts once for each.
    bytes: usize,
}

impl<'a> Atlas<'a> {
    /// For runs of this many frames, whose state has at least this many words. Unless `resumes`, it saves nothing.
    pub fn new(resumes: bool, frames: u32, state_words: usize) -> Self {
        let fits = state_words * size_of::<i32>() <= TRAIL_BYTES;
        let interval = frames.div_ceil(MOST_IN_A_RUN).max(LEAST_INTERVAL);
        let interval = NonZeroU32::new(interval).filter(|_| resumes && fits);
        Self { trails: Vec::new(), interval, forgotten: 0, bytes: 0 }
    }

    /// The part of its parent's trail that a case would follow too. The parent is a kept case, with its number.
    pub fn trail_for(&self, case: &Case, parent: Option<(usize, &Case)>) -> Trail<'a> {
        let inherited = parent.and_then(|(number, parent)| {
            // The last frame is always played, so that a run has an ending.
            let shared = case.frames_shared_with(parent)?.min(case.frames.saturating_sub(1));
            let waypoints = self.trails[number].waypoints.iter();
            Some(waypoints.take_while(|saved| saved.frame <= shared).cloned().collect())
        });
        Trail { waypoints: inherited.unwrap_or_default(), interval: self.interval }
    }

    /// Takes the trail of the next run to be kept.
    pub fn keep(&mut self, trail: Trail<'a>) {
        self.bytes += trail.bytes();
        self.trails.push(trail);
        while self.bytes > ATLAS_BYTES {
            self.bytes -=
                std::mem::replace(&mut self.trails[self.forgotten], Trail::none()).bytes();
            self.forgotten += 1;
        }
    }
}
