//! The ways to look for a bug.

use std::{num::NonZeroU32, path::Path, process::Command};

use camwheel_lab::{
    error::{self, Error},
    fuzz::{DEFAULT_FRAMES, Settings, Witness, campaign},
    replay::Replay,
    run::Finding,
};

use crate::{Bug, Planted, Result};

const FEW_RUNS: u32 = 8;

/// A way to look for a bug.
#[derive(Clone, Copy, Debug)]
pub enum Search<'a> {
    /// `camwheel fuzz`.
    Guided,
    /// The same generator and checks, with no run kept as a parent.
    Unguided,
    /// The target `play`, which cargo-fuzz has built at this path, from an empty corpus.
    CargoFuzz(&'a Path),
}

impl Search<'_> {
    /// The runs up to and with the first that gives the bug away, unless that is more than `cap`.
    pub fn runs_to_find(self, planted: &Planted, seed: u32, cap: u32) -> Result<Option<u32>> {
        match self {
            Self::Guided => in_campaign(planted, true, seed, cap),
            Self::Unguided => in_campaign(planted, false, seed, cap),
            Self::CargoFuzz(binary) => in_cargo_fuzz(planted, binary, seed, cap),
        }
    }
}

/// Ends a campaign when it meets its bug.
struct Hunter {
    bug: Bug,
    runs: Option<u32>,
}

impl Witness for Hunter {
    fn progress(&mut self, _: u32) {}

    fn met(&mut self, finding: &Finding, runs: u32) -> error::Result {
        if finding.signature.class == self.bug.class && finding.to_string().contains(self.bug.sign)
        {
            self.runs = Some(runs);
            return Err(Error::wrong(finding));
        }
        Ok(())
    }

    fn finding(&mut self, _: &Finding, _: &Replay) -> error::Result {
        Ok(())
    }
}

fn in_campaign(planted: &Planted, guided: bool, seed: u32, cap: u32) -> Result<Option<u32>> {
    // A batch is played whole before its findings are heard, which in a game takes long. A shorter campaign begins
    // with the same runs, though it would try its suspicions sooner.
    if planted.bug.edit.is_some()
        && !planted.bug.class.is_suspicion()
        && cap > FEW_RUNS
        && let Some(runs) = in_campaign(planted, guided, seed, FEW_RUNS)?
    {
        return Ok(Some(runs));
    }
    let frames = planted.plan.frames.min(DEFAULT_FRAMES);
    let settings = Settings { seed, guided, ..Settings::new(cap, frames) };
    let mut hunter = Hunter { bug: planted.bug, runs: None };
    match campaign(&planted.plan, &settings, &mut hunter) {
        Err(error) if hunter.runs.is_none() => Err(error.into()),
        _ => Ok(hunter.runs),
    }
}

fn in_cargo_fuzz(planted: &Planted, binary: &Path, seed: u32, cap: u32) -> Result<Option<u32>> {
    let Bug { class, sign, target, .. } = planted.bug;
    // To libFuzzer, a seed of 0 means one that cannot be repeated.
    let seed = NonZeroU32::MIN.saturating_add(seed);
    let output = Command::new(binary)
        .args([&format!("-runs={cap}"), &format!("-seed={seed}"), "-print_final_stats=1"])
        .current_dir(&planted.folder)
        .env("CAMWHEEL_TARGET", &planted.path)
        .env("CAMWHEEL_DENY", if class.is_suspicion() { class.name() } else { "" })
        .env("CAMWHEEL_FINDINGS", planted.folder.path())
        .env_remove("CAMWHEEL_FRAMES")
        .output()
        .map_err(|error| format!("{}: {error}", binary.display()))?;
    let log = String::from_utf8_lossy(&output.stderr);
    let runs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
    let is_found = log.contains(&format!("{}: ", class.name())) && log.contains(sign);
    match runs.map(|runs| runs.trim().parse()).transpose()? {
        Some(_) if output.status.success() => Ok(None),
        Some(runs) if is_found => Ok(Some(runs)),
        _ => Err(format!("cargo-fuzz stopped on {target}, but not for its bug:\n{log}").into()),
    }
}
