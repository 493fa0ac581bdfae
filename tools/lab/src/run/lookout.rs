//! The fuzzer's observers, as one that hears only of the instructions that have [probes](super::Probes).

use camwheel_runtime::{Observer, forward_hooks};

use super::{Checker, Coverage, Run};
use crate::program::Legend;

pub struct Lookout<'a> {
    pub checker: Checker<'a>,
    pub coverage: Coverage<'a>,
}

impl<'a> Lookout<'a> {
    /// For a run that has not started.
    pub fn new(legend: &'a Legend<'a>) -> Self {
        Self { checker: Checker::new(legend, legend.program), coverage: Coverage::new(legend) }
    }

    /// For another run that goes on from this frame.
    pub fn fork(&self) -> Self {
        Self { checker: self.checker.fork(), coverage: self.coverage.fork() }
    }

    /// Takes the frame that has just been played.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        self.checker.end_frame(run);
        self.coverage.end_frame(run);
    }
}

impl Observer for Lookout<'_> {
    const WATCHES_PROBES: bool = true;
    forward_hooks!(Self { checker, coverage } => checker, coverage);
}
