//! A coverage-guided search for inputs, seeds and pool pressure under which a program goes wrong.
//!
//! Runs are made in batches. Each is a function of the campaign's seed, its own number and what earlier batches kept,
//! and results are taken in order. So the findings do not depend on how many threads play them.

mod case;
mod mutation;
mod saving;
mod shrink;
mod unreached;
mod values;

use std::{collections::HashSet, num::NonZeroU32};

use camwheel_runtime::{Program, SymbolClass};
use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    replay::{Recorder, Replay},
    run::{Class, Feature, Finding, Plan, Signature},
};
use case::{Case, Change, Knob, Played, Table};
use mutation::{Kept, Mutator};
pub use saving::{path_of, save};
pub use unreached::Unreached;
use values::Dial;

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
}

impl Settings {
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
    /// Their frames.
    pub frames: u64,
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
    let plan = Plan { inputs, quotas: Vec::new(), frames: settings.frames, ..recorded };
    let (legend, dials) = (Legend::of(&program)?, Dial::all(&program, target.kit.profile()));
    let table = Table { plan: &plan, legend: &legend };

    let mut ledger = Ledger::default();
    let mut numbers = settings.own_runs().peekable();
    while numbers.peek().is_some() {
        let batch: Vec<u32> = numbers.by_ref().take(BATCH).collect();
        let results = batch.into_par_iter().map(|number| {
            let random = Rng::with_seed(u64::from(settings.seed) << 32 | u64::from(number)).fork();
            let case = if number == 0 {
                original.clone()
            } else {
                Mutator { dials: &dials, kept: &ledger.kept, random }.next(&original)
            };
            table.play(&case, None).map(|played| (case, played))
        });
        for (case, played) in results.collect::<Result<Vec<_>>>()? {
            for finding in ledger.take(&case, played, settings.quirks) {
                let (finding, replay) = shrunk(&table, case.clone(), &finding)?;
                witness.finding(&finding, &replay)?;
            }
        }
        witness.progress(ledger.report.runs);
    }
    Ok(Report { unreached: Unreached::of(&program, &legend, &ledger.seen), ..ledger.report })
}

/// All that the runs so far have shown.
#[derive(Default)]
struct Ledger {
    seen: HashSet<Feature>,
    kept: Vec<Kept>,
    found: HashSet<Signature>,
    report: Report,
}

impl Ledger {
    /// Gives the run's findings that are new.
    fn take(&mut self, case: &Case, played: Played, wants_quirks: bool) -> Vec<Finding> {
        self.report.runs += 1;
        self.report.frames += u64::from(played.frames);
        let new_features =
            played.features.into_iter().filter(|&(feature, _)| self.seen.insert(feature));
        self.kept.extend(
            new_features
                .map(|(_, frame)| frame)
                .max()
                .map(|discovery| Kept { case: case.clone(), discovery }),
        );
        let new = played
            .findings
            .into_iter()
            .filter(|finding| self.found.insert(finding.signature.clone()));
        let (findings, quirks): (Vec<_>, Vec<_>) =
            new.partition(|finding| wants_quirks || finding.signature.class != Class::Quirk);
        for quirk in quirks {
            if !self.report.quirks.contains(&quirk.incident.message) {
                self.report.quirks.push(quirk.incident.message);
            }
        }
        findings
    }
}

fn shrunk(table: &Table<'_>, case: Case, finding: &Finding) -> Result<(Finding, Replay)> {
    let case =
        shrink::shrink(table, shrink::cut(case, finding.incident.frame), &finding.signature)?;
    let mut recorder = Recorder::new(&Plan { seed: case.seed, ..table.plan.clone() })?;
    let again = table
        .play(&case, Some(&mut recorder))?
        .findings
        .into_iter()
        .find(|again| again.signature == finding.signature);
    let mut replay = recorder.finish();
    replay.finding = Some(finding.signature.clone());
    Ok((
        again.ok_or_else(|| {
            Error::unable("a run did not repeat itself; please report this bug in Camwheel")
        })?,
        replay,
    ))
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
