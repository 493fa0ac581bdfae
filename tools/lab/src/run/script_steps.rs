//! Hearing each instruction of a declared format's scripts.

use camwheel_runtime::{CodeIndex, Entity, Observer, World};

use crate::program::{FormatId, Legend, ScriptAddress};

/// A script's instruction that is about to run.
#[derive(Clone, Copy, Debug)]
pub struct ScriptStep<'w> {
    /// 0 for `start`.
    pub frame: u32,
    /// The `self` of whoever runs the thread, if there is one.
    pub entity: Option<Entity<'w>>,
    /// See [`Legend::format`].
    pub format: FormatId,
    /// In that format's data.
    pub address: u32,
}

/// An observer that hands each [`ScriptStep`] to a closure. Give it to [`Run::advance`](super::Run::advance).
pub struct ScriptSteps<'a, F> {
    legend: &'a Legend<'a>,
    hear: F,
}

impl<'a, F: FnMut(ScriptStep<'_>)> ScriptSteps<'a, F> {
    /// For runs of the legend's program.
    pub fn new(legend: &'a Legend<'a>, hear: F) -> Self {
        Self { legend, hear }
    }
}

impl<F: FnMut(ScriptStep<'_>)> Observer for ScriptSteps<'_, F> {
    const WATCHES_INSTRUCTIONS: bool = true;

    #[inline]
    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        if let Some(ScriptAddress { format, address }) = self.legend.fetched(world, at) {
            let entity = world.pool().entity(world.this()).ok();
            (self.hear)(ScriptStep { frame: world.frame(), entity, format, address });
        }
    }
}
