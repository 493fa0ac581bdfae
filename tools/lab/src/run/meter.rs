//! Counts a run's instructions: to limit the work of one frame, and to tell the most that was really taken.

use camwheel_runtime::{Entity, Fault, Observer, Program, Stage, StateHash, World};
use camwheel_vm::{
    image::Occasion,
    instruction::{Instruction, Opcode},
};

/// The most instructions that a frame or `start` may run, unless the plan allows more.
pub const DEFAULT_MAX_INSTRUCTIONS: u64 = 100_000_000;

/// How the meter ends a frame.
pub(super) const OVER_THE_LIMIT: Fault = Fault::host("the frame passed the limit on instructions");

/// An observer that ends a frame when its instructions are used up, and keeps the most that each update took.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: u64,
    left: u64,
    /// What was left when the update or the export that is running began.
    left_before: u64,
    /// That of the entity that is being updated, as its update began.
    kind: u16,
    is_in_export: bool,
    /// What exports have taken of this frame. Its bound leaves them out.
    in_exports: u64,
    /// Whether `start` or a frame, in that order, could pass the limit. The rest need not be counted.
    could_pass: [bool; 2],
    /// Instructions that may still be counted only to be told of.
    allowance: u64,
    pub(super) peaks: Peaks,
}

/// The most instructions that the counted frames took.
#[derive(Clone, Debug, Default)]
pub(super) struct Peaks {
    /// One update, by kind.
    pub updates: Vec<u64>,
    /// A frame's instructions and its number.
    pub frame: (u64, u32),
    /// The last frame that was counted.
    pub last_frame: Option<u32>,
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

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        (self.left_before, self.kind) = (self.left, entity.kind());
    }

    fn updated(&mut self, _: &World<'_>, _: Entity<'_>, _: u16) {
        let (updates, kind) = (&mut self.peaks.updates, usize::from(self.kind));
        if updates.len() <= kind {
            updates.resize(kind + 1, 0);
        }
        updates[kind] = updates[kind].max(self.left_before - self.left);
    }

    fn beginning(&mut self, _: &World<'_>, stage: Stage<'_>) {
        (self.left_before, self.is_in_export) = (self.left, matches!(stage, Stage::Export(..)));
    }

    fn ended(&mut self, _: &World<'_>, _: bool, _: &dyn Fn() -> StateHash) {
        if std::mem::take(&mut self.is_in_export) {
            self.in_exports += self.left_before - self.left;
        }
    }
}

impl Meter {
    pub(super) fn new(program: &Program<'_>, limit: u64) -> Self {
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
        let could_pass = [cost_of(Occasion::Start), program.frame_instructions()]
            .map(|bound| bound.saturating_add(exports).saturating_mul(scale) > limit);
        Self {
            limit,
            left: limit,
            left_before: limit,
            kind: 0,
            is_in_export: false,
            in_exports: 0,
            could_pass,
            allowance: 0,
            peaks: Peaks::default(),
        }
    }

    /// Counts frames that the limit would not need counted, until they have run this many instructions.
    pub(super) fn allow(&mut self, instructions: u64) {
        self.allowance = instructions;
    }

    /// Whether the next frame, or else `start`, is to be counted.
    pub(super) fn is_needed(&self, is_frame: bool) -> bool {
        self.could_pass[usize::from(is_frame)] || (is_frame && self.allowance > 0)
    }

    /// Takes down what a frame took, unless it was `start` or a call, and fills the meter again.
    pub(super) fn read(&mut self, frame: Option<u32>) {
        let taken = self.limit - std::mem::replace(&mut self.left, self.limit);
        let own = taken - std::mem::take(&mut self.in_exports);
        let Some(frame) = frame else { return };
        self.allowance = self.allowance.saturating_sub(taken);
        if self.peaks.last_frame.replace(frame).is_none() || own > self.peaks.frame.0 {
            self.peaks.frame = (own, frame);
        }
    }
}
