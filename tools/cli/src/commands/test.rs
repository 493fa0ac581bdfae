//! `camwheel test`.

use std::path::PathBuf;

use camwheel_compiler::text::counted;
use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    test_blocks::{DEFAULT_TEST_FRAMES, TestBlocks, Verdict},
};
use serde::Serialize;

use super::setup::{Setup, parse_count};

/// Run a program's `test` blocks, each after `start` in a world of its own
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  camwheel test game.ctl\n  camwheel test arena.toml volleys --seed 7"
)]
pub struct Arguments {
    /// A .ctl file, a scenario, or anything else that `run` plays [default: the host's program]
    target: Option<PathBuf>,
    /// Run only the tests that have this text in their descriptions
    filter: Option<String>,
    /// Fail a test that is still waiting after this frame
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TEST_FRAMES, value_parser = parse_count, allow_negative_numbers = true)]
    frames: u32,
    /// The first state of the generator behind `random` [default: 0, or the scenario's own]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u32>,
    #[command(flatten)]
    setup: Setup,
    /// Print the results as one object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    filtered_out: usize,
    tests: Vec<Verdict>,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let name = lab.program_or(self.target.clone())?;
        let mut plan = self.setup.open(lab, Some(&name), console)?.plan;
        (plan.frames, plan.seed) = (self.frames, self.seed.unwrap_or(plan.seed));
        self.setup.check_inputs_by(plan.frames, false, console)?;
        let blocks = TestBlocks::of(&plan)?;
        let (all, filter) = (blocks.all(), self.filter.as_deref().unwrap_or_default());
        let chosen = Vec::from_iter(all.iter().filter(|test| test.name.contains(filter)));
        if all.is_empty() {
            return Err(Error::file(
                &name,
                "it has no tests; write one as `test \"what holds\" { … }`",
            ));
        } else if chosen.is_empty() {
            let known = String::from_iter(all.iter().map(|test| format!("\n  {}", test.name)));
            return Err(Error::unable(format_args!(
                "no test has `{filter}` in its description:{known}"
            )));
        }

        let mut tests = Vec::new();
        for test in &chosen {
            let verdict = blocks.play(test, |message| console.log(message))?;
            if !self.json {
                let Verdict { name, passed, frames, .. } = &verdict;
                let frames = counted(frames, "frame");
                writeln!(
                    console,
                    "{}  {name} ({frames})",
                    if *passed { "ok    " } else { "FAILED" }
                )?;
                console.flush()?;
            }
            if !verdict.passed {
                console.error(&verdict);
            }
            tests.push(verdict);
        }
        let passed = tests.iter().filter(|verdict| verdict.passed).count();
        let (failed, filtered_out) = (chosen.len() - passed, all.len() - chosen.len());
        if self.json {
            console.json(&Report { passed, failed, filtered_out, tests })?;
        } else {
            let others = if filtered_out > 0 {
                format!(", {filtered_out} filtered out")
            } else {
                String::new()
            };
            writeln!(console, "\n{passed} passed, {failed} failed{others}")?;
        }
        match failed {
            0 => Ok(()),
            _ => Err(Error::wrong(format_args!("{failed} of {} tests failed", chosen.len()))),
        }
    }
}
