//! One run of a campaign: what the fuzzer has chosen.

/// Something that the fuzzer can set or do. An export goes by its number in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knob {
    /// A word of the globals that belongs to an input. A ref is 0 for none, or else one more than the slot of a
    /// [`Pick`](crate::run::Pick).
    Input(u16),
    /// How many entities can be alive before spawns fail.
    Quota,
    /// An export is called once, after the frame. The value is 1.
    Call(u16),
    /// An export's argument at a position, for the calls that come later in the case. A ref is as for an input.
    Argument(u16, u8),
    /// Which spawn of this one frame fails, from 1.
    FailedSpawn,
    /// A word of the globals that belongs to an option or a param. It counts only in frame 0.
    Setting(u16),
}

/// A knob's value from a frame on. Frame 0 is `start`, where an input or the quota waits for frame 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub frame: u32,
    pub knob: Knob,
    pub value: i32,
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
            .map(|change| change.frame.checked_sub(1))
            .try_fold(self.frames.min(other.frames), |least, last| Some(least.min(last?)));
        shared.filter(|_| self.seed == other.seed)
    }
}
