//! `camwheel run --campaign`.

use std::{collections::BTreeSet, path::Path};

use camwheel_lab::{
    Lab,
    console::{Console, HEADING},
    error::{Error, Result},
    kit::{Campaign, CampaignRules, Verdict},
    program::{Legend, Scalar, Variable},
    run::{Checker, Plan, Run, Storage, Summary, Tally, TimedInput},
    target,
};
use camwheel_runtime::SymbolClass;
use serde_json::{Value, json};

use super::{playing::play, setup::Setup};

/// Wide enough for `frame_limit`.
const COLUMN_WIDTH: usize = 11;

/// The flags of `run` that apply to a campaign. Each applies to every level.
pub struct Flags<'a> {
    pub setup: &'a Setup,
    pub frames: Option<u32>,
    pub seed: Option<u32>,
    pub check: bool,
    pub json: bool,
}

/// How a level ended, after all the attempts at it.
struct Row {
    cells: Vec<(&'static str, Value)>,
    /// The last attempt's summary, as `run --json` has it.
    summary: Value,
    is_won: bool,
    /// Faults, and what `--check` found.
    failures: Vec<String>,
    /// The flags that play the last attempt alone, beside the user's.
    alone: String,
}

impl Flags<'_> {
    pub fn run(&self, lab: &Lab, name: &Path, console: &mut dyn Console) -> Result {
        let Campaign { mut levels, mut rules } =
            target::open_campaign(lab, name, self.setup.level, console)?;
        for (_, plan) in &mut levels {
            self.setup.amend(plan)?;
            plan.frames = self.frames.unwrap_or(plan.frames);
            plan.seed = self.seed.unwrap_or(plan.seed);
        }
        let longest = levels.iter().map(|(_, plan)| plan.frames).max().unwrap_or(0);
        self.setup.check_inputs_by(longest, self.frames.is_some(), console)?;

        let mut rows = Vec::new();
        for (level, plan) in &levels {
            let row = self.play_level(*level, plan, &mut *rules, console)?;
            if !self.json {
                print_row(&row, rows.is_empty(), console)?;
            }
            rows.push((*level, row));
        }
        let printed =
            if self.json { print_json(&rows, console) } else { print_end(&rows, console) };
        let mut failures = rows.iter().flat_map(|(level, row)| {
            row.failures.iter().map(move |failure| format!("level {level}: {failure}"))
        });
        let Some(last) = failures.next_back() else { return printed };
        failures.for_each(|failure| console.error(failure));
        Err(Error::wrong(last))
    }

    fn play_level(
        &self,
        level: u32,
        alone: &Plan,
        rules: &mut dyn CampaignRules,
        console: &mut dyn Console,
    ) -> Result<Row> {
        let (mut storage, mut findings) = (Storage::default(), Vec::new());
        loop {
            let mut plan = alone.clone();
            rules.enter(level, &mut plan)?;
            let mut run = Run::new(&plan, &mut storage)?;
            let program = *run.program();
            let legend = Legend::of(&program)?;
            let (mut tally, mut checker) =
                (Tally::new(&legend), self.check.then(|| Checker::new(&legend, program)));
            let ending = play(&mut run, &mut tally, checker.as_mut(), console, |_, _| Ok(()))?;
            findings.extend(checker.iter().flat_map(Checker::errors));
            let Verdict::Next { is_won, cells: own } = rules.leave(&run)? else { continue };

            let summary = Summary { findings, ..Summary::new(&run, ending, tally) };
            let mut failures = Vec::from_iter(summary.findings.iter().map(ToString::to_string));
            if failures.is_empty() {
                failures.extend(summary.failure.iter().map(ToString::to_string));
            }
            let mut cells = vec![
                ("level", level.into()),
                ("outcome", summary.outcome.into()),
                ("frames", summary.frames.into()),
            ];
            cells.extend(own);
            let alone = format!("--level {level}{}", differences(alone, &plan, &run)?);
            let summary = serde_json::to_value(summary).map_err(Error::unable)?;
            return Ok(Row { cells, summary, is_won, failures, alone });
        }
    }
}

/// What the campaign changed in a level's plan, as flags.
fn differences(alone: &Plan, entered: &Plan, run: &Run<'_>) -> Result<String> {
    let mut flags = String::new();
    if entered.seed != alone.seed {
        flags += &format!(" --seed {}", entered.seed);
    }
    // One of the user's that the campaign has dropped must be set back.
    for name in BTreeSet::from_iter(entered.params.keys().chain(alone.params.keys())) {
        if alone.params.get(name) != entered.params.get(name) {
            let param = Variable::find(run.program(), SymbolClass::Param, name)?;
            let words = Vec::from_iter(param.words(run.world()).iter());
            flags += &format!(" --param {name}={}", text(run, SymbolClass::Param, name, &words)?);
        }
    }
    for TimedInput { frame, name, words } in entered.inputs.iter().skip(alone.inputs.len()) {
        flags +=
            &format!(" --input {name}={}@{frame}", text(run, SymbolClass::Input, name, words)?);
    }
    Ok(flags)
}

/// A value as the command line takes it.
fn text(run: &Run<'_>, class: SymbolClass, name: &str, words: &[i32]) -> Result<String> {
    let value_type = Variable::find(run.program(), class, name)?.symbol.value_type;
    let slot_mask = run.program().shape().slot_mask();
    let scalars = words.iter().map(|&word| Scalar { value_type, word, slot_mask }.to_string());
    Ok(Vec::from_iter(scalars).join(","))
}

/// At once, since a campaign takes a while.
fn print_row(row: &Row, is_first: bool, console: &mut dyn Console) -> Result {
    let line = |text: fn(&str, &Value) -> String| {
        let padded = row.cells.iter().map(|(name, value)| {
            let width = name.len().max(if value.is_string() { COLUMN_WIDTH } else { 7 });
            format!("{:width$}", text(name, value))
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    if is_first {
        writeln!(console, "{HEADING}{}{HEADING:#}", line(|name, _| name.replace('_', " ")))?;
    }
    let shown = line(|_, value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    writeln!(console, "{shown}")?;
    console.flush()
}

fn print_end(rows: &[(u32, Row)], console: &mut dyn Console) -> Result {
    let won = rows.iter().filter(|(_, row)| row.is_won).count();
    writeln!(console, "\n{HEADING}won{HEADING:#}  {won} of {}", rows.len())?;
    let mut amiss =
        rows.iter().filter(|(_, row)| !row.is_won || !row.failures.is_empty()).peekable();
    if amiss.peek().is_some() {
        writeln!(
            console,
            "\nTo play a level's last attempt alone, give in place of --campaign and --level:"
        )?;
    }
    amiss.try_for_each(|(_, row)| writeln!(console, "  {}", row.alone))
}

fn print_json(rows: &[(u32, Row)], console: &mut dyn Console) -> Result {
    let levels = rows.iter().map(|(_, Row { cells, summary, is_won, alone, .. })| {
        let mut object = summary.clone();
        let more = [("won", (*is_won).into()), ("flags", alone.as_str().into())];
        cells.iter().cloned().chain(more).for_each(|(name, value)| object[name] = value);
        object
    });
    let is_complete = rows.iter().all(|(_, row)| row.is_won);
    let outcome = if is_complete { "complete" } else { "incomplete" };
    console.json(&json!({ "outcome": outcome, "levels": Vec::from_iter(levels) }))
}
