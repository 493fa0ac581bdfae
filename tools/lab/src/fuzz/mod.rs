//! A coverage-guided search for inputs, seeds and pool pressure under which a program goes wrong.
//!
//! Runs are made in batches. Each is a function of the campaign's seed, its own number and what earlier batches kept,
//! and results are taken in order. So the findings do not depend on how many threads play them.

mod case;
mod ledger;
mod mutation;
mod needs;
mod planning;
mod saving;
mod shrink;
mod table;
mod trial;
mod unreached;
mod values;
mod variety;
mod waypoints;

use std::num::NonZeroU32;

use camwheel_runtime::{Program, SymbolClass, checkpoint_words};
use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    replay::{Recorder, Replay},
    run::{Finding, Plan, Probes},
};
use case::{Case, Change, Knob};
use ledger::Ledger;
use mutation::Mutator;
pub use saving::{path_of, save};
use table::Table;
pub use unreached::Unreached;
use values::Dial;
pub use variety::Variety;
use waypoints::Atlas;

/// The most frames in a run, unless that is set.
pub const DEFAULT_FRAMES: u32 = 600;
/// Runs in a batch, and so the most threads that can help.
const BATCH: usize = 32;

/// What decides a campaign.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Of the fuzzer's own choices.
    pub seed: u32,
    /// In all shards together.
    pub runs: u32,
    /// The most in a run.
    pub frames: u32,
    /// This shard plays the runs whose number leaves this remainder.
    pub shard: u32,
    /// How many shards there are.
    pub shards: NonZeroU32,
    /// Whether known quirks are findings.
    pub quirks: bool,
    /// Whether to leave unwatched what can show nothing new, and to resume runs from saved states. Only the time
    /// and the count of skipped frames depend on it.
    pub shortcuts: bool,
}

impl Settings {
    /// For one shard, with seed 0.
    pub const fn new(runs: u32, frames: u32) -> Self {
        let shards = NonZeroU32::MIN;
        Self { seed: 0, runs, frames, shard: 0, shards, quirks: false, shortcuts: true }
    }

    /// The numbers of this shard's runs.
    pub fn own_runs(&self) -> impl ExactSizeIterator<Item = u32> + use<> {
        (self.shard % self.shards..self.runs).step_by(self.shards.get() as usize)
    }
}

/// Hears from a campaign as it goes.
pub trait Witness {
    /// A batch is done, and this many runs with it.
    fn progress(&mut self, runs: u32);
    /// A distinct finding has been shrunk to this replay.
    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result;
}

/// What a campaign came to, apart from its findings.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Runs played, not counting those that shrank a finding.
    pub runs: u32,
    /// Those that reached something new, and became parents.
    pub kept: u32,
    /// The frames that the runs played.
    pub frames: u64,
    /// The frames that they did not play, because they resumed from a parent's saved state.
    pub skipped_frames: u64,
    /// The known quirks that showed, unless they were findings.
    pub quirks: Vec<String>,
    /// What never ran.
    pub unreached: Unreached,
}

/// Fuzzes a plan, on the threads of the current rayon pool.
pub fn campaign(
    target: &Plan,
    settings: &Settings,
    witness: &mut (impl Witness + ?Sized),
) -> Result<Report> {
    // Whatever the target's own inputs and its autopilot do becomes the first case, and the rest vary it.
    let recorded = Replay::record(&Plan { frames: settings.frames, ..target.clone() })?.plan;
    let program = target.program()?;
    let original = Case {
        seed: target.seed,
        frames: settings.frames,
        changes: changes_of(&recorded, &program)?,
    };
    let inputs = recorded.inputs.iter().filter(|input| input.frame == 0).cloned().collect();
    let plan = Plan {
        inputs,
        quotas: Vec::new(),
        frames: settings.frames,
        variety: target.variety.clone(),
        ..recorded
    };
    let (legend, dials) = (Legend::of(&program)?, Dial::all(&plan)?);
    let checks =
        if settings.shortcuts { Probes::for_checks(&legend) } else { Probes::everywhere(&legend) };
    let table = Table { plan: &plan, legend: &legend, dials: &dials, checks };
    let resumes = settings.shortcuts && target.kit.profile().resumable;
    let atlas = Atlas::new(resumes, settings.frames, checkpoint_words(program.shape()));

    let mut ledger = Ledger::new(atlas, settings.quirks);
    let mut numbers = settings.own_runs().peekable();
    while numbers.peek().is_some() {
        let batch: Vec<u32> = numbers.by_ref().take(BATCH).collect();
        let parents = ledger.kept.len();
        // The very first run goes alone, so that the others need not watch all that it reaches.
        let (first, others) = batch.split_at(usize::from(ledger.report.runs == 0));
        for wave in [first, others].into_iter().filter(|wave| !wave.is_empty()) {
            let probes = table.checks.and_for_coverage(&ledger.seen);
            let kept = &ledger.kept[..parents];
            let results = wave.par_iter().map(|&number| {
                let random =
                    Rng::with_seed(u64::from(settings.seed) << 32 | u64::from(number)).fork();
                let (case, parent) = match number {
                    0 => (original.clone(), None),
                    _ => Mutator { dials: &dials, kept, random }.next(&original),
                };
                let parent = parent.map(|number| (number, &kept[number].case));
                let mut trail = ledger.atlas.trail_for(&case, parent);
                table
                    .play(
                        &case,
                        &probes,
                        &mut trail,
                        Some(&|found| ledger.docket.is_open(found)),
                        |_| (),
                    )
                    .map(|played| (case, played, trail))
            });
            for (case, played, trail) in results.collect::<Result<Vec<_>>>()? {
                for finding in ledger.take(&case, played, trail) {
                    let (finding, replay) = shrunk(&table, case.clone(), &finding)?;
                    witness.finding(&finding, &replay)?;
                }
            }
        }
        if ledger.report.runs >= trial::RUNS_BEFORE_TRIALS || numbers.peek().is_none() {
            for (case, finding) in ledger.docket.try_all(&table, ledger.report.runs)? {
                let (finding, replay) = shrunk(&table, case, &finding)?;
                witness.finding(&finding, &replay)?;
            }
        }
        witness.progress(ledger.report.runs);
    }
    Ok(Report { unreached: Unreached::of(&program, &legend, &ledger.seen), ..ledger.report })
}

/// A finding at its plainest, as a run from the start shows it.
fn shrunk(table: &Table<'_>, case: Case, finding: &Finding) -> Result<(Finding, Replay)> {
    let end = if finding.signature.class.shows_at_the_end() {
        case.frames
    } else {
        finding.incident.frame
    };
    let case = shrink::shrink(table, shrink::cut(case, end), &finding.signature)?;
    let mut recorder = Recorder::new(&table.plan_of(&case))?;
    let again = table
        .check_for(&case, &finding.signature, |run| recorder.end_frame(run))?
        .findings
        .into_iter()
        .find(|again| again.signature == finding.signature);
    let mut replay = recorder.finish();
    replay.finding = Some(finding.signature.clone());
    replay.needs = needs::of(&replay.plan, table.plan, table.legend)?;
    Ok((again.ok_or_else(|| unrepeatable(table.plan))?, replay))
}

fn unrepeatable(plan: &Plan) -> Error {
    Error::unable(if plan.kit.profile().resumable {
        "a run did not repeat itself from the start\n  \
         if the game is yours, its `encode` leaves out some of its state, so its profile must not say `with_resumable`; \
         otherwise please report this bug in Camwheel"
    } else {
        "a run did not repeat itself; please report this bug in Camwheel"
    })
}

/// A recorded plan's inputs and quotas from frame 1, word by word.
fn changes_of(recorded: &Plan, program: &Program<'_>) -> Result<Vec<Change>> {
    let mut changes: Vec<Change> = recorded
        .quotas
        .iter()
        .map(|quota| Change {
            frame: quota.frame,
            knob: Knob::Quota,
            value: quota.most_alive.into(),
        })
        .collect();
    for input in recorded.inputs.iter().filter(|input| input.frame > 0) {
        let first = Variable::find(program, SymbolClass::Input, &input.name)?.symbol.index;
        changes.extend((first..=u16::MAX).zip(&input.words).map(|(word, &value)| Change {
            frame: input.frame,
            knob: Knob::Input(word),
            value,
        }));
    }
    changes.sort_by_key(|change| change.frame);
    Ok(changes)
}
