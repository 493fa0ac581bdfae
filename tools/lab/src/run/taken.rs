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

#[cfg(test)]
mod tests {
    use camwheel_compiler::{FileResolver, Source, compile};

    use crate::run::{Plan, Run, Storage};

    #[test]
    fn counting_ends_with_the_frame_that_uses_up_what_was_allowed() {
        let text =
            "global n: i32; start { let _ = spawn(A); } controller A { state S { n += 1; } }";
        let image = compile(Source::new("a.ctl", text), &FileResolver::new()).unwrap().image;
        let plan = Plan { frames: 9, ..Plan::new(image) };
        let taken = |allowed| {
            let mut storage = Storage::default();
            let mut run = Run::new(&plan, &mut storage).unwrap();
            run.count(allowed);
            run.finish();
            run.taken()
        };
        let frame = taken(u64::MAX).unwrap().most_in_a_frame;
        let ends = [0, 3 * frame, 3 * frame + 1, u64::MAX]
            .map(|allowed| taken(allowed).map(|taken| taken.counted_to_frame));
        assert_eq!(ends, [None, Some(3), Some(4), Some(9)]);
    }
}
