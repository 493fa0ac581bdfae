//! Calculations that run so often that watching them for overflow in every run would take most of a campaign's time.

use camwheel_runtime::{CodeIndex, Observer, World};

use crate::{
    error::Result,
    program::Legend,
    run::{Plan, Probes, Run, Storage},
};

/// A calculation is spared if the target's own run does it more often than this in an average frame.
const MOST_A_FRAME: u64 = 8;
/// These first runs watch everything, and then one in so many does.
const FIRST_RUNS: u32 = 8;
const PERIOD: u32 = 16;

struct Hits(Vec<u64>);

impl Observer for Hits {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        self.0[usize::from(at.0)] += 1;
    }
}

/// The probes for a run that does not watch everything.
pub fn probes<'a>(own_run: &Plan, legend: &Legend<'a>) -> Result<Probes<'a>> {
    let mut storage = Storage::default();
    let mut run = Run::new(own_run, &mut storage)?;
    let mut hits = Hits(vec![0; run.program().image().code.len()]);
    while run.advance(&mut hits).is_none() {}
    let most = MOST_A_FRAME * u64::from(run.world().frame().max(1));
    Ok(Probes::for_checks_sparing(legend, |at| hits.0[usize::from(at.0)] > most))
}

/// Whether a shard's nth run watches everything.
pub fn is_thorough(nth: u32) -> bool {
    nth < FIRST_RUNS || nth.is_multiple_of(PERIOD)
}
