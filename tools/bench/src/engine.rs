//! What every engine offers, and the frame loop that times it.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;

use crate::host::Inputs;
use crate::workload::Workload;

pub trait Engine {
    /// Its name on the command line and in the results.
    fn name(&self) -> &'static str;

    /// The ways in which it can be driven. Its figure is that of the fastest.
    fn entries(&self) -> &'static [Entry] {
        &[Entry::Each]
    }

    /// How many samples to take in a round, counted from 0.
    fn samples(&self, _round: u32) -> u32 {
        3
    }

    /// Times single frames of `workload`, if this engine's are reported.
    fn frame_times(&self, _workload: Workload) -> Result<Option<Vec<Duration>>> {
        Ok(None)
    }

    /// Loads `workload` afresh and runs it, with [`time_frames`] as the frame loop.
    fn run(&self, workload: Workload, entry: Entry, frames: u32) -> Result<Sample>;
}

/// How often the host enters the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Once an entity.
    Each,
    /// Once a frame: the script loops over the entities, with the controller inlined.
    Batched,
}

impl Entry {
    pub const ALL: [Self; 2] = [Self::Each, Self::Batched];

    pub fn name(self) -> &'static str {
        match self {
            Self::Each => "each",
            Self::Batched => "batched",
        }
    }

    /// Adapts a peer's program to this entry. A program is written once, batched, and each line
    /// of its loop over the entities ends in `marker`.
    #[cfg(feature = "peers")]
    pub fn adapt(self, program: &str, marker: &str) -> String {
        // Blanking a line, not dropping it, keeps the line numbers in a peer's errors true.
        let is_kept = |line: &str| self == Self::Batched || !line.ends_with(marker);
        program.lines().flat_map(|line| [if is_kept(line) { line } else { "" }, "\n"]).collect()
    }
}

/// The result of one run.
pub struct Sample {
    pub time: Duration,
    pub checksum: u32,
}

/// The frame loop. Gives the thread's CPU time, which leaves out waiting for a busy machine.
pub fn time_frames(
    frames: u32,
    mut run_frame: impl FnMut(Inputs) -> Result<()>,
) -> Result<Duration> {
    let start = ThreadTime::try_now()?;
    for frame in 0..frames {
        run_frame(Inputs::at(frame))?;
    }
    Ok(start.try_elapsed()?)
}

/// Writes a program's constants into its code, for a language that would look them up as it runs.
/// A constant is a line that has its name between `before` and `after`, and then its value.
#[cfg(feature = "peers")]
pub fn inline_constants(program: &str, before: &str, after: &str) -> String {
    let is_boundary = |character: char| !character.is_alphanumeric() && character != '_';
    let mut constants = std::collections::HashMap::new();
    let mut output = String::new();
    for line in program.lines() {
        if let Some((name, value)) =
            line.strip_prefix(before).and_then(|rest| rest.split_once(after))
        {
            constants.insert(name, value.trim_end_matches(';'));
        } else {
            for piece in line.split_inclusive(is_boundary) {
                let word = piece.trim_end_matches(is_boundary);
                output.extend([*constants.get(word).unwrap_or(&word), &piece[word.len()..]]);
            }
        }
        output.push('\n');
    }
    output
}
