//! One run of a campaign: what the fuzzer has chosen, and playing it.

use camwheel_runtime::{Global, World};

use crate::{
    error::Result,
    program::Legend,
    replay::Recorder,
    run::{Checker, Coverage, Feature, Finding, Plan, Run, Storage},
};

/// Something that the fuzzer can set before a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knob {
    /// A word of the globals that belongs to an input.
    Input(u16),
    /// How many entities can be alive before spawns fail.
    Quota,
}

/// A knob's value from a frame on, which is never before 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub frame: u32,
    pub knob: Knob,
    pub value: i32,
}

impl Change {
    fn apply(self, world: &World<'_>) {
        match self.knob {
            Knob::Input(word) => world.set(Global::at(word), self.value),
            Knob::Quota => world.set_spawn_quota(self.value as u16),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub seed: u32,
    pub frames: u32,
    /// In order of frame.
    pub changes: Vec<Change>,
}

/// What came of a case.
pub struct Played {
    pub frames: u32,
    pub features: Vec<(Feature, u32)>,
    pub findings: Vec<Finding>,
}

/// What every case is played on: the target's plan, with no input after `start`.
pub struct Table<'a> {
    pub plan: &'a Plan,
    pub legend: &'a Legend<'a>,
}

impl Table<'_> {
    pub fn play(&self, case: &Case, mut recorder: Option<&mut Recorder>) -> Result<Played> {
        let mut storage = Storage::default();
        let mut run = Run::new(self.plan, &mut storage)?;
        let (program, world) = (*run.program(), *run.world());
        let mut observers = (Checker::new(self.legend, program), Coverage::new(&program));
        let mut changes = case.changes.iter().peekable();
        world.set_seed(case.seed);
        loop {
            let ending = run.advance_fuzzing(&mut observers);
            run.check_limit()?;
            observers.0.end_frame(&run);
            observers.1.end_frame(&run);
            if let Some(recorder) = &mut recorder {
                recorder.end_frame(&run);
            }
            if ending.is_some() || world.frame() >= case.frames {
                break;
            }
            while let Some(change) = changes.next_if(|change| change.frame <= world.frame() + 1) {
                change.apply(&world);
            }
        }
        Ok(Played {
            frames: world.frame(),
            features: observers.1.features,
            findings: observers.0.findings().to_vec(),
        })
    }
}
