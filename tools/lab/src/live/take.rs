//! The frames that one program has played without a break. They make one replay.

use std::{collections::VecDeque, rc::Rc};

use super::stage::Stage;
use crate::{
    error::Result,
    replay::Recorder,
    run::{Plan, Run, SavedState},
};

/// Going back plays at most this many frames again, in a game whose snapshots leave nothing out.
const FRAMES_BETWEEN_SNAPSHOTS: u32 = 256;

pub struct Take {
    /// As its files gave it.
    pub target: Rc<Plan>,
    pub recorder: Recorder,
    /// In order of frame.
    snapshots: VecDeque<SavedState>,
}

impl Take {
    /// A take that begins as the target does, or else from a state; and its stage, on which nothing has been played.
    pub fn open(target: Rc<Plan>, from: Option<SavedState>) -> Result<(Self, Stage)> {
        let resumes = from.or_else(|| target.resumes.clone());
        let plan = Plan { resumes, autopilot: false, ..Plan::clone(&target) };
        let recorder = Recorder::new(&plan)?;
        Ok((Self { target, recorder, snapshots: VecDeque::new() }, Stage::open(plan)?))
    }

    fn recorded(&self) -> &Plan {
        &self.recorder.replay().plan
    }

    pub fn first_frame(&self) -> u32 {
        self.recorded().first_frame()
    }

    pub fn last_frame(&self) -> u32 {
        self.recorded().frames
    }

    /// Takes the frame that has just been played.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        self.recorder.end_frame(run);
        let frame = run.world().frame();
        if self.target.kit.profile().resumable && frame.is_multiple_of(FRAMES_BETWEEN_SNAPSHOTS) {
            // A run that has failed has none, and needs none.
            self.snapshots.extend(run.snapshot().map(|snapshot| SavedState { frame, snapshot }));
        }
    }

    /// A stage at the end of one of its frames. What comes after is as the target has it.
    pub fn stage_at(&self, frame: u32) -> Result<Stage> {
        let recorded = self.recorded();
        let nearest = self.snapshots.iter().rfind(|saved| saved.frame <= frame);
        let past = recorded.inputs.iter().filter(|input| input.frame <= frame);
        let future = self.target.inputs.iter().filter(|input| input.frame > frame);
        let mut stage = Stage::open(Plan {
            resumes: nearest.or(recorded.resumes.as_ref()).cloned(),
            inputs: past.chain(future).cloned().collect(),
            autopilot: false,
            ..Plan::clone(&self.target)
        })?;
        stage.act(|playing| {
            while playing.run.advance(&mut ()).is_none() && playing.run.world().frame() < frame {}
        });
        Ok(stage)
    }

    pub fn cut_after(&mut self, last: u32) {
        self.recorder.cut_after(last);
        self.snapshots.retain(|saved| saved.frame <= last);
    }

    /// Drops the snapshots that only earlier frames need.
    pub fn forget_before(&mut self, first: u32) {
        while self.snapshots.get(1).is_some_and(|next| next.frame <= first) {
            self.snapshots.pop_front();
        }
    }

    pub fn snapshot_bytes_after(&self, frame: u32) -> usize {
        let later = self.snapshots.iter().filter(|saved| saved.frame > frame);
        later.map(|saved| saved.snapshot.len()).sum()
    }

    /// The bytes of its program and its snapshots.
    pub fn bytes(&self) -> usize {
        let snapshots = self.snapshots.iter().chain(&self.recorded().resumes);
        self.target.image.len() + snapshots.map(|saved| saved.snapshot.len()).sum::<usize>()
    }
}
