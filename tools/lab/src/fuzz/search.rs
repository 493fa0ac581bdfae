//! A campaign's loop: first its corpus, then batch after batch of variations.

use std::{path::PathBuf, time::Instant};

use fastrand::Rng;
use rayon::prelude::*;

use super::{
    Corpus, End, Reach, Report, ScriptReach, Settings, Witness,
    case::Case,
    corpus::{entry_of, fingerprint},
    harvest::Harvest,
    mutation::{Kept, Mutator},
    recall::{Recalled, recall},
    rig::Rig,
    shrunk, sparing,
    trial::RUNS_BEFORE_TRIALS,
};
use crate::{
    error::{Error, Result},
    files,
    replay::Folder,
    run::{Finding, Probes, Signature},
};

/// Runs in a batch, and so the most threads that can help.
const BATCH: usize = 32;
/// After this many runs, a timed campaign takes up what others have added to its corpus. One that only counts its runs
/// does not, so that it can be repeated.
const RUNS_BETWEEN_VISITS: u32 = 2048;

pub struct Search<'a, Hearer: ?Sized> {
    rig: &'a Rig<'a>,
    /// The rig's checks, less those that most runs are [spared](sparing).
    spared: &'a Probes<'a>,
    settings: &'a Settings,
    harvest: Harvest<'a>,
    corpus: Option<Corpus>,
    witness: &'a mut Hearer,
    deadline: Deadline,
}

#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    /// Why no more runs may begin, if none may.
    fn end(self) -> Option<End> {
        if files::is_interrupted() {
            return Some(End::Interrupt);
        }
        self.0.filter(|&deadline| Instant::now() >= deadline).map(|_| End::Time)
    }
}

impl<'a, Hearer: Witness + ?Sized> Search<'a, Hearer> {
    pub fn new(
        rig: &'a Rig<'a>,
        spared: &'a Probes<'a>,
        settings: &'a Settings,
        harvest: Harvest<'a>,
        corpus: Option<Corpus>,
        witness: &'a mut Hearer,
    ) -> Self {
        let deadline = Deadline(settings.time.and_then(|time| Instant::now().checked_add(time)));
        Self { rig, spared, settings, harvest, corpus, witness, deadline }
    }

    /// `original` is the target's own run.
    pub fn run(mut self, original: &Case) -> Result<Report> {
        // With the same seed, a campaign that follows another would otherwise begin with the same runs.
        let seed = self.settings.seed ^ fingerprint(&self.visit_corpus()?);
        let has_entries = self.corpus.as_ref().is_some_and(|corpus| corpus.account.loaded > 0);
        if self.settings.runs == 0 && !has_entries {
            return Err(Error::unable("nothing to play: no runs, and no entry of a corpus"));
        }
        let mut numbers = self.settings.own_runs().peekable();
        while numbers.peek().is_some() && !self.is_cut_short() {
            self.play_batch(&Vec::from_iter(numbers.by_ref().take(BATCH)), seed, original)?;
            let runs = self.harvest.report.runs;
            if runs >= RUNS_BEFORE_TRIALS {
                self.try_suspects()?;
            }
            self.witness.progress(runs);
            if self.settings.time.is_some() && runs.is_multiple_of(RUNS_BETWEEN_VISITS) {
                self.visit_corpus()?;
            }
        }
        self.try_suspects()?;
        let reach = Reach::of(self.rig.legend, &self.harvest.seen);
        Ok(Report {
            unreached: reach.unreached(&self.rig.legend.debug),
            coverage: reach.totals(),
            reach,
            scripts: ScriptReach::all(self.rig.legend, &self.harvest.seen),
            corpus: self.corpus.map(|corpus| corpus.account),
            ..self.harvest.report
        })
    }

    fn is_cut_short(&self) -> bool {
        self.harvest.report.ended_by != End::Runs
    }

    fn play_batch(&mut self, batch: &[u32], seed: u32, original: &Case) -> Result {
        let (dials, parents) = (self.rig.dials, self.harvest.kept.len());
        let eligible = if self.settings.guided { parents } else { 0 };
        // The very first run goes alone, so that the others need not watch all that it reaches.
        let (first, others) = batch.split_at(usize::from(self.harvest.report.runs == 0));
        for wave in [first, others].into_iter().filter(|wave| !wave.is_empty()) {
            let shards = self.settings.shards;
            let is_thorough = |&number: &u32| sparing::is_thorough(number / shards);
            self.harvest.report.runs += self.play_wave(wave, is_thorough, |&number, kept| {
                let random = Rng::with_seed(u64::from(seed) << 32 | u64::from(number)).fork();
                match number {
                    0 => (original.clone(), None),
                    _ => Mutator { dials, kept: &kept[..eligible], random }.next(original),
                }
            })?;
        }
        let Some(corpus) = &mut self.corpus else { return Ok(()) };
        let rig = self.rig;
        let entries = self.harvest.kept[parents..].par_iter().map(|kept| entry_of(rig, &kept.case));
        entries.collect::<Result<Vec<_>>>()?.iter().try_for_each(|entry| corpus.add(entry))
    }

    /// Plays a case for each item, side by side, and says how many there was time for. `make` gives the case, and the
    /// number of its parent.
    fn play_wave<Item: Sync>(
        &mut self,
        items: &[Item],
        is_thorough: impl Fn(&Item) -> bool + Sync,
        make: impl Fn(&Item, &[Kept]) -> (Case, Option<usize>) + Sync,
    ) -> Result<u32> {
        let (rig, harvest, deadline) = (self.rig, &self.harvest, self.deadline);
        let kept_before = harvest.kept.len();
        let [all, spared] = [&rig.checks, self.spared].map(|it| it.and_for_coverage(&harvest.seen));
        let results = items.par_iter().filter(|_| deadline.end().is_none()).map(|item| {
            let (case, parent) = make(item, &harvest.kept);
            let parent = parent.map(|number| (number, &harvest.kept[number].case));
            let mut trail = harvest.atlas.trail_for(&case, parent);
            let probes = if is_thorough(item) { &all } else { &spared };
            let is_open = |found: &Signature| harvest.docket.is_open(found);
            rig.play(&case, probes, &mut trail, Some(&is_open), |_| ())
                .map(|played| (case, played, trail))
        });
        let results = results.collect::<Result<Vec<_>>>()?;
        let count = results.len();
        if let Some(end) = deadline.end().filter(|_| count < items.len()) {
            self.harvest.report.ended_by = end;
        }
        for ((case, played, trail), played_here) in results.into_iter().zip(1..) {
            for finding in self.harvest.take(&case, played, trail) {
                self.tell(case.clone(), &finding, self.harvest.report.runs + played_here)?;
            }
        }
        if self.harvest.kept.len() > kept_before {
            self.witness.coverage(Reach::of(rig.legend, &self.harvest.seen).totals());
        }
        Ok(count as u32)
    }

    fn try_suspects(&mut self) -> Result {
        let runs = self.harvest.report.runs;
        let proven = self.harvest.docket.try_all(self.rig, runs)?;
        proven.into_iter().try_for_each(|(case, finding)| self.tell(case, &finding, runs))
    }

    fn tell(&mut self, case: Case, finding: &Finding, runs: u32) -> Result {
        self.witness.met(finding, runs)?;
        let (finding, replay) = shrunk(self.rig, case, finding)?;
        self.witness.finding(&finding, &replay)
    }

    /// Plays the entries that have come since the last visit, and gives their paths.
    fn visit_corpus(&mut self) -> Result<Vec<PathBuf>> {
        let Some(mut corpus) = self.corpus.take() else { return Ok(Vec::new()) };
        let (Folder { replays, others }, rig) = (corpus.arrivals()?, self.rig);
        for other in others {
            self.ignore(&mut corpus, &Error::file(&other, "it is not a replay"));
        }
        for paths in replays.chunks(BATCH) {
            let mut cases = Vec::new();
            for entry in paths.par_iter().map(|path| recall(rig, path)).collect::<Vec<_>>() {
                match entry {
                    Ok(Recalled { case, lost_names }) => {
                        cases.push(case);
                        corpus.account.lost_names.extend(lost_names);
                    }
                    Err(cause) => self.ignore(&mut corpus, &cause),
                }
            }
            corpus.account.loaded +=
                self.play_wave(&cases, |_| true, |case, _| (case.clone(), None))?;
            self.witness.progress(self.harvest.report.runs);
            if self.is_cut_short() {
                break;
            }
        }
        self.corpus = Some(corpus);
        Ok(replays)
    }

    fn ignore(&mut self, corpus: &mut Corpus, cause: &Error) {
        self.witness.ignored(cause);
        corpus.account.ignored.push(cause.to_string());
    }
}
