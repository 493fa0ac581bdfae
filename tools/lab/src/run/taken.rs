//! The most instructions that a run really took, beside the most that it could.

use serde::Serialize;

use super::meter::Peaks;
use crate::program::Bounds;

/// Counting slows the interpreter, so a run is counted for this many instructions unless more is asked for.
pub const USUALLY_COUNTED_INSTRUCTIONS: u64 = 20_000_000;

/// The costliest frame and updates among those that were counted.
#[derive(Clone, Debug, Serialize)]
pub struct Taken {
    /// The last frame that was counted.
    pub counted_to_frame: u32,
    /// The first frame that took `most_in_a_frame`.
    pub costliest_frame: u32,
    /// Updates and invariants, without exports.
    pub most_in_a_frame: u64,
    /// What the verifier has proved of a frame.
    pub frame_bound: u64,
    /// Each controller that ran, the one that took most first.
    pub controllers: Vec<TakenByUpdate>,
}

/// The costliest update of a controller.
#[derive(Clone, Debug, Serialize)]
pub struct TakenByUpdate {
    /// As declared.
    pub name: String,
    /// The most that one update took.
    pub most: u64,
    /// What the verifier has proved of one.
    pub bound: u32,
}

impl Taken {
    /// `None` if no frame was counted.
    pub(super) fn new(peaks: &Peaks, bounds: Bounds) -> Option<Self> {
        let updates = bounds.controllers.into_iter().filter_map(|bound| {
            let of_kinds =
                bound.kinds.iter().filter_map(|&kind| peaks.updates.get(usize::from(kind)));
            let most = *of_kinds.max().filter(|&&most| most > 0)?;
            Some(TakenByUpdate { name: bound.name, most, bound: bound.max_instructions })
        });
        let mut controllers: Vec<TakenByUpdate> = updates.collect();
        controllers.sort_by_key(|update| std::cmp::Reverse(update.most));
        Some(Self {
            counted_to_frame: peaks.last_frame?,
            costliest_frame: peaks.frame.1,
            most_in_a_frame: peaks.frame.0,
            frame_bound: bounds.max_frame_instructions,
            controllers,
        })
    }
}
