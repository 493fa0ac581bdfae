//! The engines under test, one to a file. To add one, implement [`Engine`] and list it in [`ALL`].

mod camwheel;
#[cfg(feature = "peers")]
mod lua54;
mod native;
#[cfg(feature = "peers")]
mod wasmi;

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;

use crate::host::Inputs;
use crate::workload::Workload;

/// Every engine in this build. The table's speed-ups are those of the first.
pub const ALL: &[&dyn Engine] = &[
    &camwheel::Camwheel,
    &native::Native,
    #[cfg(feature = "peers")]
    &lua54::Lua54,
    #[cfg(feature = "peers")]
    &wasmi::Wasmi,
];

pub trait Engine {
    /// Its name on the command line and in the results.
    fn name(&self) -> &'static str;

    /// The ways in which it can be driven. Its figure is that of the fastest.
    fn entries(&self) -> &'static [Entry] {
        &[Entry::Each]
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
    fn adapt(self, program: &str, marker: &str) -> String {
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
