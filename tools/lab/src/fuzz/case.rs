//! One run of a campaign: what the fuzzer has chosen.

use camwheel_runtime::{Global, World};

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
    pub fn apply(self, world: &World<'_>) {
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

impl Case {
    /// How many frames, after `start`, it is sure to play just as another does. `None` if `start` itself may differ.
    pub fn frames_shared_with(&self, other: &Self) -> Option<u32> {
        let alike = self
            .changes
            .iter()
            .zip(&other.changes)
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        let parting = [self, other].into_iter().filter_map(|case| case.changes.get(alike));
        let shared = parting
            .map(|change| change.frame.saturating_sub(1))
            .fold(self.frames.min(other.frames), u32::min);
        (self.seed == other.seed).then_some(shared)
    }
}
