//! Plays the cases of another fuzzer, and makes a replay of what one finds.

use std::{
    path::Path,
    sync::{Mutex, OnceLock, PoisonError},
};

use camwheel_runtime::SymbolClass;

use super::{Case, marks};
use crate::{
    Lab,
    console::Transcript,
    error::{Error, Result},
    fuzz::{
        DEFAULT_FRAMES, case, first_case,
        rig::Rig,
        save_and_describe, shrunk,
        trial::{Docket, RUNS_BEFORE_TRIALS},
        values::Dial,
        waypoints::Trail,
    },
    program::Legend,
    run::{Class, Finding, Probes, Signature},
    target::Target,
};

/// So that each suspect is tried on the likeliest of several cases.
const CASES_BETWEEN_TRIALS: u32 = 32;

/// A program or a scenario, for the `static` of a fuzz target. Its first case compiles it.
pub struct Fuzzer {
    lab: fn() -> Lab,
    target: &'static str,
    frames: Option<u32>,
    findings: &'static str,
    varies_options: bool,
    ready: OnceLock<Ready>,
}

/// What all cases share.
struct Ready {
    lab: Lab,
    rig: Rig<'static>,
    probes: Probes<'static>,
    original: case::Case,
    /// The suspected leaks and stuck waits, and how many cases have been played.
    docket: Mutex<(Docket, u32)>,
}

impl Ready {
    /// Plays a case, and gives a finding that counts with the case that shows it. For a leak or a stuck wait, that
    /// may be an earlier one.
    fn examine(&self, case: case::Case) -> Result<Option<(case::Case, Finding)>> {
        let counts =
            |found: &Signature| found.class != Class::Quirk && self.lab.fails_on(found.class);
        let (docket, cases) = &mut *self.docket.lock().unwrap_or_else(PoisonError::into_inner);
        let is_open = |found: &Signature| counts(found) && docket.is_open(found);
        let suspects = self.lab.fails_on(Class::Leak) || self.lab.fails_on(Class::Stuck);
        let mut played = self.rig.play(
            &case,
            &self.probes,
            &mut Trail::none(),
            if suspects { Some(&is_open) } else { None },
            |_| (),
        )?;
        played.features.iter().for_each(|&(feature, _)| marks::show(feature));
        if let Some(finding) = played.findings.iter().find(|found| counts(&found.signature)) {
            return Ok(Some((case, finding.clone())));
        }
        docket.take(&case, &mut played);
        *cases = cases.saturating_add(1);
        if *cases < RUNS_BEFORE_TRIALS || !cases.is_multiple_of(CASES_BETWEEN_TRIALS) {
            return Ok(None);
        }
        Ok(docket.try_all(&self.rig, *cases)?.into_iter().next())
    }
}

impl Fuzzer {
    /// For a target of the lab that this function makes. A suspicion is a finding only if that lab
    /// [denies](Lab::with_denied) it.
    pub const fn new(lab: fn() -> Lab, target: &'static str) -> Self {
        let ready = OnceLock::new();
        Self { lab, target, frames: None, findings: "findings", varies_options: false, ready }
    }

    /// Plays this many frames in a case, in place of 600 or the scenario's own if less.
    #[must_use]
    pub const fn with_frames(mut self, frames: u32) -> Self {
        self.frames = Some(frames);
        self
    }

    /// Saves replays in this folder, in place of `findings` in the current one.
    #[must_use]
    pub const fn with_findings(mut self, folder: &'static str) -> Self {
        self.findings = folder;
        self
    }

    /// Lets a case turn the program's options on and off, if it has any.
    #[must_use]
    pub const fn with_options_varied(mut self) -> Self {
        self.varies_options = true;
        self
    }

    /// [`check`](Self::check), with a panic for an error, which is how a fuzz target reports one.
    pub fn play(&self, case: &Case) {
        if let Err(error) = self.check(case) {
            panic!("{error:?}");
        }
    }

    /// Plays a case with the checks of `camwheel fuzz`. A finding is shrunk and saved as a replay, and is then the
    /// error, with that replay's path.
    pub fn check(&self, case: &Case) -> Result {
        let ready = self.ready()?;
        let case = case.varying(&ready.original, ready.rig.dials);
        let Some((case, finding)) = ready.examine(case)? else { return Ok(()) };
        let saved = shrunk(&ready.rig, case, &finding).and_then(|(finding, replay)| {
            save_and_describe(&finding, &replay, Path::new(self.findings))
        });
        let report =
            saved.unwrap_or_else(|error| format!("{finding}\n  it has no replay: {error}"));
        Err(Error::wrong(format_args!("{}: {report}", finding.signature.class.name())))
    }

    fn ready(&self) -> Result<&Ready> {
        if let Some(ready) = self.ready.get() {
            return Ok(ready);
        }
        let lab = (self.lab)();
        let mut target =
            Target::open(&lab, Path::new(self.target), &mut Transcript::default())?.plan;
        let has_options =
            target.program()?.symbols().any(|symbol| symbol.class == SymbolClass::Option);
        target.variety.options |= self.varies_options && has_options;
        let frames = self.frames.unwrap_or(target.frames.min(DEFAULT_FRAMES));
        let (plan, original) = first_case(&target, frames)?;
        // These borrow from one another, and a fuzz target needs them until it ends.
        let plan = &*Box::leak(Box::new(plan));
        let legend = &*Box::leak(Box::new(Legend::of(&plan.program()?)?));
        let (dials, checks) = (Dial::all(plan)?.leak(), Probes::for_checks(legend));
        let probes = checks.and_for_branches();
        let rig = Rig { plan, legend, dials, checks };
        Ok(self.ready.get_or_init(|| Ready {
            lab,
            rig,
            probes,
            original,
            docket: Mutex::default(),
        }))
    }
}
