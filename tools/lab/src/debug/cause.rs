//! The place at which a suspicion arises, for the debugger to stop at.

use camwheel_runtime::{CodeIndex, World};

use crate::{
    error::Result,
    program::Legend,
    run::{Checker, Class, Finding, Plan, Run, Signature, Storage},
};

/// Plays the whole plan, since some suspicions show only at its end.
pub fn find(plan: &Plan, wanted: &Signature) -> Result<Option<Finding>> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let legend = Legend::of(run.program())?;
    let mut checker = Checker::new(&legend, *run.program());
    while run.advance(&mut checker).is_none() {}
    checker.end_run(&run, Some(wanted));
    Ok(checker.findings().iter().find(|found| found.signature == *wanted).cloned())
}

/// Whether an instruction is on a leak's or a stuck wait's line, in its frame. It may be of another compilation.
pub fn is_at(
    Finding { signature, incident, .. }: &Finding,
    legend: &Legend<'_>,
    world: &World<'_>,
    at: CodeIndex,
) -> bool {
    let is_on_line = || match incident.line.as_ref().zip(legend.debug.line(at)) {
        Some((wanted, line)) => (&*wanted.file, wanted.line) == (line.file, line.number),
        None => incident.instruction == Some(at.0),
    };
    // A leak's culprit is the entity that is spawned, and not `self`.
    let is_by_culprit = || {
        let slot = world.pool().slot_of(world.this()).map(|slot| slot.0);
        signature.class == Class::Leak
            || incident.culprit.as_ref().map(|culprit| culprit.slot) == slot
    };
    signature.class.shows_at_the_end()
        && world.frame() == incident.frame
        && is_on_line()
        && is_by_culprit()
}
