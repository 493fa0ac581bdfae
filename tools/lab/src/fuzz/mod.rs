//! A coverage-guided search for inputs, seeds and pool pressure under which a program goes wrong.
//!
//! Runs are made in batches. Each is a function of the campaign's seed, its own number and what earlier batches kept,
//! and results are taken in order. So the findings do not depend on how many threads play them.

mod case;
mod corpus;
#[cfg(feature = "arbitrary")]
pub mod external;
mod harvest;
mod lcov;
mod mutation;
mod needs;
mod planning;
mod reach;
mod recall;
mod rig;
mod saving;
mod script_reach;
mod search;
mod shrink;
mod sparing;
mod trial;
mod values;
mod variety;
mod waypoints;

use std::{num::NonZeroU32, time::Duration};

use camwheel_runtime::{Program, SymbolClass, checkpoint_words};
use serde::Serialize;

use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    replay::{Recorder, Replay},
    run::{Finding, Plan, Probes},
};
use case::{Case, Change, Knob};
pub use corpus::{Account, Corpus};
use harvest::Harvest;
pub use lcov::Tracefile;
pub use reach::{Reach, Share, Totals, Unreached};
use rig::Rig;
pub(crate) use saving::save_and_describe;
pub use saving::{path_of, save};
pub use script_reach::{ScriptReach, Stretch};
use search::Search;
use values::Dial;
pub use variety::Variety;
use waypoints::Atlas;

/// The most frames in a run, unless that is set.
pub const DEFAULT_FRAMES: u32 = 600;
/// The runs in a campaign, unless it is given their number or a time.
pub const DEFAULT_RUNS: u32 = 1000;

/// What decides a campaign.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Of the fuzzer's own choices.
    pub seed: u32,
    /// In all shards together.
    pub runs: u32,
    /// No run begins after this long, even if some are left.
    pub time: Option<Duration>,
    /// The most in a run.
    pub frames: u32,
    /// This shard plays the runs whose number leaves this remainder.
    pub shard: u32,
    /// How many shards there are.
    pub shards: NonZeroU32,
    /// Whether known quirks are findings.
    pub quirks: bool,
    /// Whether to leave unwatched what can show nothing new, to watch the busiest calculations in only some runs, and
    /// to resume runs from saved states.
    pub shortcuts: bool,
    /// Whether kept runs become parents. Without that every run is drawn afresh, which shows what guidance is worth.
    pub guided: bool,
}

impl Settings {
    /// For one shard, with seed 0.
    pub const fn new(runs: u32, frames: u32) -> Self {
        let shards = NonZeroU32::MIN;
        Self {
            seed: 0,
            runs,
            time: None,
            frames,
            shard: 0,
            shards,
            quirks: false,
            shortcuts: true,
            guided: true,
        }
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
    /// A distinct finding has been met after this many runs, and is about to be shrunk. An error ends the campaign.
    fn met(&mut self, _finding: &Finding, _runs: u32) -> Result {
        Ok(())
    }
    /// A distinct finding has been shrunk to this replay.
    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result;
    /// The runs so far have reached this much.
    fn coverage(&mut self, _totals: Totals) {}
    /// A file in the corpus is of no use, for this reason.
    fn ignored(&mut self, _cause: &Error) {}
}

/// Why a campaign is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// It has played them all.
    #[default]
    Runs,
    /// Its time is up.
    Time,
    /// The user has pressed Ctrl-C.
    Interrupt,
}

/// What a campaign came to, apart from its findings.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Why it is over.
    pub ended_by: End,
    /// Runs played, not counting a corpus's or those that shrank a finding.
    pub runs: u32,
    /// Those whose options or params the game refused.
    pub refused: u32,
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
    /// How much did.
    pub coverage: Totals,
    /// The same, line by line.
    #[serde(skip)]
    pub reach: Reach,
    /// The same for the scripts of each declared format.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scripts: Vec<ScriptReach>,
    /// What it read and wrote, if it had a corpus.
    pub corpus: Option<Account>,
}

/// Fuzzes a plan, on the threads of the current rayon pool.
pub fn campaign(
    target: &Plan,
    settings: &Settings,
    witness: &mut (impl Witness + ?Sized),
) -> Result<Report> {
    campaign_with(target, settings, None, witness)
}

/// The same, beginning with a corpus's runs and adding to them.
pub fn campaign_with(
    target: &Plan,
    settings: &Settings,
    corpus: Option<Corpus>,
    witness: &mut (impl Witness + ?Sized),
) -> Result<Report> {
    let (plan, original) = first_case(target, settings.frames)?;
    let program = target.program()?;
    let (legend, dials) = (Legend::of(&program)?, Dial::all(&plan)?);
    let checks =
        if settings.shortcuts { Probes::for_checks(&legend) } else { Probes::everywhere(&legend) };
    let own_run = Plan { frames: settings.frames, ..target.clone() };
    let spared =
        if settings.shortcuts { sparing::probes(&own_run, &legend)? } else { checks.clone() };
    let rig = Rig { plan: &plan, legend: &legend, dials: &dials, checks };
    let resumes = settings.shortcuts && target.kit.profile().resumable;
    let atlas = Atlas::new(resumes, settings.frames, checkpoint_words(program.shape()));

    let harvest = Harvest::new(atlas, settings.quirks);
    Search::new(&rig, &spared, settings, harvest, corpus, witness).run(&original)
}

/// The plan on which cases are played, and the case that the rest vary: what the target's own inputs and its autopilot do.
fn first_case(target: &Plan, frames: u32) -> Result<(Plan, Case)> {
    let recorded = Replay::record(&Plan { frames, ..target.clone() })?.plan;
    let program = target.program()?;
    let original = Case { seed: target.seed, frames, changes: changes_of(&recorded, &program)? };
    let inputs = recorded.inputs.iter().filter(|input| input.frame == 0).cloned().collect();
    let plan =
        Plan { inputs, quotas: Vec::new(), frames, variety: target.variety.clone(), ..recorded };
    Ok((plan, original))
}

/// A finding at its plainest, as a run from the start shows it.
fn shrunk(rig: &Rig<'_>, case: Case, finding: &Finding) -> Result<(Finding, Replay)> {
    let end = if finding.signature.class.shows_at_the_end() {
        case.frames
    } else {
        finding.incident.frame
    };
    let case = shrink::shrink(rig, shrink::cut(case, end), &finding.signature)?;
    let mut recorder = Recorder::new(&rig.plan_of(&case))?;
    let again = rig
        .check_for(&case, &finding.signature, |run| recorder.end_frame(run))?
        .findings
        .into_iter()
        .find(|again| again.signature == finding.signature);
    let mut replay = recorder.finish();
    replay.finding = Some(finding.signature.clone());
    replay.needs = needs::of(&replay.plan, rig.plan, rig.legend)?;
    Ok((again.ok_or_else(|| unrepeatable(rig.plan))?, replay))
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
