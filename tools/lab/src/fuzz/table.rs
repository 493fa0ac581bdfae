//! Playing a case.

use super::{case::Case, waypoints::Trail};
use crate::{
    error::Result,
    program::Legend,
    run::{Feature, Finding, Lookout, Plan, Probes, Run, Storage},
};

/// What came of a case.
pub struct Played {
    /// The frames that it played itself.
    pub frames: u32,
    /// Those before them, which it resumed over.
    pub skipped_frames: u32,
    /// Only what its probes could tell.
    pub features: Vec<(Feature, u32)>,
    pub findings: Vec<Finding>,
}

/// What every case is played on.
pub struct Table<'a> {
    /// The target's, with no input after `start`.
    pub plan: &'a Plan,
    pub legend: &'a Legend<'a>,
    /// Those without which a finding could be missed.
    pub checks: Probes<'a>,
}

impl<'a> Table<'a> {
    /// Plays a case from the start, for its findings alone. `see` has the run after `start` and after each frame.
    pub fn check(&self, case: &Case, see: impl FnMut(&Run<'_>)) -> Result<Played> {
        self.play(case, &self.checks, &mut Trail::none(), see)
    }

    /// Plays a case from the trail's last waypoint, if it has one, and extends the trail.
    pub fn play(
        &self,
        case: &Case,
        probes: &Probes<'_>,
        trail: &mut Trail<'a>,
        mut see: impl FnMut(&Run<'_>),
    ) -> Result<Played> {
        let mut storage = Storage::default();
        let mut run = Run::probed(self.plan, probes, &mut storage)?;
        let world = *run.world();
        world.set_seed(case.seed);
        let resumed = trail.resume(&mut run)?;
        let mut has_started = resumed.is_some();
        let mut lookout = resumed.unwrap_or_else(|| Lookout::new(self.legend));
        let skipped_frames = world.frame();
        let past =
            case.changes.partition_point(|change| has_started && change.frame <= skipped_frames);
        let mut changes = case.changes[past..].iter().peekable();
        loop {
            while let Some(change) =
                changes.next_if(|change| has_started && change.frame <= world.frame() + 1)
            {
                change.apply(&world);
            }
            let ending = run.advance_fuzzing(&mut lookout);
            has_started = true;
            run.check_limit()?;
            lookout.end_frame(&run);
            see(&run);
            if ending.is_some() || world.frame() >= case.frames {
                break;
            }
            trail.pass(&run, &lookout)?;
        }
        Ok(Played {
            frames: world.frame() - skipped_frames,
            skipped_frames,
            findings: lookout.checker.findings().to_vec(),
            features: lookout.coverage.features,
        })
    }
}
