//! `run`, `fuzz` and `replay`, for a host's own `#[test]`s. Each gives an error that says what went wrong, and where.

use std::path::Path;

use serde_json::Value;

use crate::{
    Lab,
    console::Transcript,
    error::{Error, Result},
    fuzz::{self, Settings, Witness},
    program::Legend,
    replay::{Folder, Replay},
    run::{Checker, Finding, Plan, Run, Storage, Summary, Tally},
    target::Target,
};

/// A run that found nothing wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// `frame_limit`, or the word with which the program or the game stopped.
    pub outcome: String,
    /// How many frames it played.
    pub frames: u32,
    /// All that `camwheel run --json` prints.
    pub summary: Value,
}

impl Lab {
    /// Plays a scenario or a program as `camwheel run --check` does.
    pub fn run(&self, target: impl AsRef<Path>) -> Result<Played> {
        checked(&self.plan(target.as_ref())?)
    }

    /// Fuzzes it as `camwheel fuzz` does, saving any finding's replay in the folder `findings`.
    /// A suspicion is saved and shown on stderr, and is an error only if it is [denied](Self::with_denied).
    pub fn fuzz(&self, target: impl AsRef<Path>, runs: u32, findings: impl AsRef<Path>) -> Result {
        let plan = self.plan(target.as_ref())?;
        let frames = plan.frames.min(fuzz::DEFAULT_FRAMES);
        let settings = Settings::new(runs, frames);
        let mut found = Found { lab: self, folder: findings.as_ref(), reports: Vec::new() };
        fuzz::campaign(&plan, &settings, &mut found)?;
        unless_any(&found.reports)
    }

    /// Plays the inputs of each replay in a folder on the program as it is now, and gives how many there were.
    /// So a finding fails until it is mended, and again if it comes back. A suspicion does so only if it is
    /// [denied](Self::with_denied).
    pub fn replay(&self, folder: impl AsRef<Path>, program: impl AsRef<Path>) -> Result<usize> {
        let Plan { image, data, .. } = self.plan(program.as_ref())?;
        let data = Vec::from_iter(data.files());
        let paths = Folder::read(folder.as_ref())?.replays;
        let failures = paths.iter().filter_map(|path| {
            let played =
                Replay::open_among_others(self, path, &[], &data).and_then(|(replay, _)| {
                    let mut findings = replay.retry(self, Some(&image))?;
                    findings.retain(|finding| self.fails_on(finding.signature.class));
                    unless_any(&Vec::from_iter(findings.iter().map(Finding::to_string)))
                });
            Some(format!("{}: {}", path.display(), played.err()?))
        });
        unless_any(&Vec::from_iter(failures)).map(|()| paths.len())
    }

    fn plan(&self, target: &Path) -> Result<Plan> {
        Ok(Target::open(self, target, &mut Transcript::default())?.plan)
    }
}

fn checked(plan: &Plan) -> Result<Played> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let legend = Legend::of(run.program())?;
    let mut observers = (Tally::new(&legend), Checker::new(&legend, *run.program()));
    let ending = run.play_out(&mut observers, |run, (_, checker)| {
        checker.end_frame(run);
        Ok(())
    })?;
    unless_any(&Vec::from_iter(observers.1.errors().iter().map(Finding::to_string)))?;
    let summary = Summary::new(&run, ending, observers.0);
    Ok(Played {
        outcome: summary.outcome.to_owned(),
        frames: summary.frames,
        summary: serde_json::to_value(&summary).map_err(Error::unable)?,
    })
}

fn unless_any(reports: &[String]) -> Result {
    if reports.is_empty() { Ok(()) } else { Err(Error::wrong(reports.join("\n\n"))) }
}

struct Found<'a> {
    lab: &'a Lab,
    folder: &'a Path,
    reports: Vec<String>,
}

impl Witness for Found<'_> {
    fn progress(&mut self, _: u32) {}

    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result {
        let report = fuzz::save_and_describe(finding, replay, self.folder)?;
        match finding.signature.class {
            class if self.lab.fails_on(class) => self.reports.push(report),
            class => eprintln!("suspected {}: {report}", class.name()),
        }
        Ok(())
    }
}
