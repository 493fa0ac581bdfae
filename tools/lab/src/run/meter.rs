//! The limit on the work of one frame.

use camwheel_runtime::{Fault, Observer, Program};
use camwheel_vm::{
    image::Occasion,
    instruction::{Instruction, Opcode},
};

/// The most instructions that a frame or `start` may run, unless the plan allows more.
pub const DEFAULT_MAX_INSTRUCTIONS: u64 = 100_000_000;

/// How the meter ends a frame.
pub(super) const OVER_THE_LIMIT: Fault = Fault::host("the frame passed the limit on instructions");

/// An observer that ends a frame when its instructions are used up.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    left: u64,
}

impl Observer for Meter {
    const METERS: bool = true;

    #[inline(always)]
    fn charge(&mut self, instructions: u32) -> Result<(), Fault> {
        let Some(left) = self.left.checked_sub(instructions.into()) else {
            return Err(OVER_THE_LIMIT);
        };
        self.left = left;
        Ok(())
    }
}

/// A full meter for each part of a run that is not proven to stay within the limit. The rest runs unmetered.
#[derive(Debug)]
pub(super) struct Meters {
    pub start: Option<Meter>,
    pub frame: Option<Meter>,
}

impl Meters {
    pub fn new(program: &Program<'_>, limit: u64) -> Self {
        let image = program.image();
        let cost_of = |occasion: Occasion| -> u64 {
            let entries = image.entries().filter(|entry| entry.occasion == occasion);
            let routines = entries.filter_map(|entry| image.routine(entry.start));
            routines.map(|routine| u64::from(routine.cost.instructions)).sum()
        };
        // The bounds in a version 1 image count a walk of the whole pool as one instruction.
        let mut opcodes = image.code.iter().filter_map(|&encoded| Instruction(encoded).opcode());
        let hides_walks = image.shape.version == 1 && opcodes.any(Opcode::walks_the_pool);
        let scale = if hides_walks { 1 + u64::from(image.shape.capacity) } else { 1 };
        // The games that the tools host call each export at most once in a frame.
        let exports = cost_of(Occasion::Export);
        let meter = |bound: u64| {
            (bound.saturating_add(exports).saturating_mul(scale) > limit)
                .then_some(Meter { left: limit })
        };
        Self { start: meter(cost_of(Occasion::Start)), frame: meter(program.frame_instructions()) }
    }
}
