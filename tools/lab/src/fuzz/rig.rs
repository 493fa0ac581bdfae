//! Playing a case.

use camwheel_runtime::Global;

use super::{
    case::{Case, Change, Knob},
    values::Dial,
    waypoints::Trail,
};
use crate::{
    error::Result,
    program::Legend,
    run::{
        Deaths, Evidence, FailedSpawn, Feature, Finding, Lookout, Plan, Probes, Run, Signature,
        Storage, Suspect,
    },
};

/// What came of a case.
#[derive(Default)]
pub struct Played {
    /// Whether the game refused its options or params, so that nothing was played.
    pub is_refused: bool,
    /// The frames that it played itself.
    pub frames: u32,
    /// Those before them, which it resumed over.
    pub skipped_frames: u32,
    /// Only what its probes could tell.
    pub features: Vec<(Feature, u32)>,
    pub findings: Vec<Finding>,
    /// The leaks and stuck waits that its last state shows, of those that were asked about.
    pub suspects: Vec<Suspect>,
    pub deaths: Deaths,
    /// Some of its spawns, for a variation to make one of them fail.
    pub spawns: Vec<FailedSpawn>,
}

/// Says which leaks and stuck waits to look for.
type Filter<'f> = dyn Fn(&Signature) -> bool + 'f;

/// What every case is played on.
pub struct Rig<'a> {
    /// The target's, with no input after `start`.
    pub plan: &'a Plan,
    pub legend: &'a Legend<'a>,
    /// [All](Dial::all) of the target's.
    pub dials: &'a [Dial],
    /// Those without which a finding could be missed.
    pub checks: Probes<'a>,
}

impl<'a> Rig<'a> {
    /// Plays a case from the start, for its findings alone. `see` has the run after `start` and after each frame.
    pub fn check(&self, case: &Case, see: impl FnMut(&Run<'_>)) -> Result<Played> {
        self.play(case, &self.checks, &mut Trail::none(), None, see)
    }

    /// The same for one finding. If that is a leak or a stuck wait, it is among the findings when the last state shows it.
    pub fn check_for(
        &self,
        case: &Case,
        wanted: &Signature,
        see: impl FnMut(&Run<'_>),
    ) -> Result<Played> {
        if !wanted.class.shows_at_the_end() {
            return self.check(case, see);
        }
        let is_open = |found: &Signature| found == wanted;
        let mut played = self.play(case, &self.checks, &mut Trail::none(), Some(&is_open), see)?;
        let shown = played.suspects.iter().filter(|suspect| suspect.evidence > Evidence::Slight);
        played.findings.extend(shown.map(|suspect| suspect.finding.clone()));
        Ok(played)
    }

    /// Plays a case from the trail's last waypoint, if it has one, and extends the trail.
    pub fn play(
        &self,
        case: &Case,
        probes: &Probes<'_>,
        trail: &mut Trail<'a>,
        is_open: Option<&Filter<'_>>,
        mut see: impl FnMut(&Run<'_>),
    ) -> Result<Played> {
        let (plan, mut storage) = (self.plan_to_play(case), Storage::default());
        let has_own_settings =
            || (&plan.options, &plan.params) != (&self.plan.options, &self.plan.params);
        let mut run = match Run::probed(&plan, probes, &mut storage) {
            Err(_) if has_own_settings() => {
                return Ok(Played { is_refused: true, ..Played::default() });
            }
            opened => opened?,
        };
        run.extend_to(case.frames);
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
            while let Some(&Change { knob, value, .. }) =
                changes.next_if(|change| has_started && change.frame <= world.frame() + 1)
            {
                match knob {
                    Knob::Input(word) if self.is_set_directly(knob) => {
                        world.set(Global::at(word), value)
                    }
                    Knob::Quota => world.set_spawn_quota(value as u16),
                    _ => {}
                }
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
            is_refused: false,
            frames: world.frame() - skipped_frames,
            skipped_frames,
            findings: lookout.checker.findings().to_vec(),
            suspects: is_open
                .map(|is_open| lookout.checker.suspects(&run, is_open))
                .unwrap_or_default(),
            deaths: lookout.checker.deaths().clone(),
            spawns: self.may_fail(lookout.coverage.spawns.listed),
            features: lookout.coverage.features,
        })
    }

    /// Those of a run's spawns that may be made to fail. In `start` the bodies come first, and are not counted.
    fn may_fail(&self, spawns: Vec<FailedSpawn>) -> Vec<FailedSpawn> {
        let bodies = self.plan.bodies.len() as u16;
        let allowed = spawns.into_iter().filter_map(|spawn| match spawn.frame {
            0 => (self.plan.variety.start_spawns && spawn.nth > bodies)
                .then(|| FailedSpawn { nth: spawn.nth - bodies, ..spawn }),
            _ => Some(spawn),
        });
        allowed.collect()
    }
}
