//! `camwheel check`.

mod show;

use std::{
    fmt,
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::SystemTime,
};

use camwheel_compiler::Diagnostics;
use camwheel_lab::{
    Lab,
    console::{Console, Transcript},
    error::{Error, Result},
    files::whenever_saved,
    program::{Bound, Bounds},
    target::Target,
};
use serde_json::{Value, json};

use super::data::DataFlags;

/// Compile and verify a program, and show the most that it can take
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  camwheel check game.ctl --budget 200\n  camwheel check game.ctl --slots --path Boss\n  camwheel check game.ctl --watch"
)]
pub struct Arguments {
    /// A .ctl file, an image or a bundled scenario's name [default: the host's program]
    file: Option<PathBuf>,
    /// Fail if one update of any controller could take more than N instructions
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Show what fills a slot, field by field and controller by controller
    #[arg(long)]
    slots: bool,
    /// Show the costliest path, by line, of a controller, an export, an invariant or `start` [default: the costliest controller]
    #[arg(long = "path", value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    paths: Vec<String>,
    #[command(flatten)]
    data: DataFlags,
    /// Print the bounds, errors and warnings as one object
    #[arg(long)]
    json: bool,
    /// Check again whenever one of its files is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

/// Passes all on, and keeps the warnings.
struct Keeper<'a> {
    console: &'a mut dyn Console,
    diagnostics: Vec<Value>,
}

impl Console for Keeper<'_> {
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.console.write_fmt(text)
    }

    fn write_message(&mut self, text: fmt::Arguments<'_>) {
        self.console.write_message(text);
    }

    fn write_diagnostics(&mut self, diagnostics: &Diagnostics) {
        self.diagnostics.extend(diagnostics.items().iter().map(|item| item.to_json()));
        self.console.write_diagnostics(diagnostics);
    }
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let name = lab.program_or(self.file.clone())?;
        // What is no file cannot change.
        if !self.watch || !name.is_file() {
            let (files, result) = self.check(lab, &name, console);
            if self.watch && files.is_some() {
                console.note("only a file can be watched");
            }
            return result;
        }
        let (began, mut last_failure) = (SystemTime::now(), None);
        let mut round = || {
            let mut said = Transcript::default();
            let (files, result) = self.check(lab, &name, &mut said);
            if let Err(error) = &result {
                <dyn Console>::report(&mut said, error);
            }
            // A broken program is tried several times a second, but told of once.
            let failure = files.is_none().then(|| said.messages.clone());
            if failure.is_none() || failure != last_failure {
                console.note(format_args!("checking {}", name.display()));
                said.messages.lines().for_each(|line| console.message(line));
                if let Err(error) = write!(console, "{}", said.results).and(console.flush()) {
                    return ControlFlow::Break(Err(error));
                }
                if console.is_closed() {
                    let status = |error: Error| {
                        Error::Message(error.status(), "the last check failed".to_owned())
                    };
                    return ControlFlow::Break(result.map_err(status));
                }
            }
            last_failure = failure;
            ControlFlow::Continue(files)
        };
        match round() {
            ControlFlow::Continue(files) => whenever_saved(files, began, round),
            ControlFlow::Break(result) => result,
        }
    }

    /// It also gives the program's files, if that has compiled.
    fn check(
        &self,
        lab: &Lab,
        name: &Path,
        console: &mut dyn Console,
    ) -> (Option<Vec<PathBuf>>, Result) {
        let mut keeper = Keeper { console, diagnostics: Vec::new() };
        let opened = Target::open(lab, name, &mut keeper);
        let Keeper { console, mut diagnostics } = keeper;
        let files = opened.as_ref().ok().map(|target| target.files.clone());
        let result = match opened.and_then(|target| self.bounds(target)) {
            Ok(bounds) => {
                let enforced =
                    self.budget.map_or(Ok(()), |budget| enforce(budget, &bounds.controllers));
                if let Err(error) = &enforced {
                    diagnostics.extend(as_diagnostics(error, name));
                }
                let printed = match self.json {
                    true => console.json(&Report { bounds: Some(&bounds), diagnostics }),
                    false => show::print(&bounds, self.slots, console),
                };
                enforced.and(printed)
            }
            Err(error) if self.json => {
                diagnostics.extend(as_diagnostics(&error, name));
                console.json(&Report { bounds: None, diagnostics }).and(Err(error))
            }
            Err(error) => Err(error),
        };
        (files, result)
    }

    fn bounds(&self, mut target: Target) -> Result<Bounds> {
        self.data.supply(&mut target.plan)?;
        let program = target.plan.program()?;
        let mut bounds = Bounds::of(&program)?;
        for name in &self.paths {
            bounds.explain(&program, Some(&**name).filter(|name| !name.is_empty()))?;
        }
        Ok(bounds)
    }
}

/// What `--json` prints.
#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    bounds: Option<&'a Bounds>,
    diagnostics: Vec<Value>,
}

fn as_diagnostics(error: &Error, target: &Path) -> Vec<Value> {
    match error {
        Error::Report(_, errors) => errors.items().iter().map(|item| item.to_json()).collect(),
        Error::Message(_, message) => vec![json!({
            "file": target.to_string_lossy(),
            "range": null,
            "severity": "error",
            "message": message,
            "help": "",
            "related": [],
        })],
    }
}

fn enforce(budget: u64, controllers: &[Bound]) -> Result {
    let over: Vec<String> = controllers
        .iter()
        .filter(|bound| u64::from(bound.max_instructions) > budget)
        .map(|bound| format!("  controller {} could take {}", bound.name, bound.max_instructions))
        .collect();
    if over.is_empty() {
        return Ok(());
    }
    let over = over.join("\n");
    Err(Error::wrong(format_args!("over the budget of {budget} instructions an update:\n{over}")))
}
