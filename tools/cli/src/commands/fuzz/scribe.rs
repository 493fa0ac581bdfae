//! Saving and showing what a campaign finds.

use std::path::{Path, PathBuf};

use camwheel_compiler::text::counted;
use camwheel_lab::{
    Lab,
    console::{Console, HEADING},
    error::{Error, Result},
    fuzz::{Totals, Witness, path_of, save},
    replay::Replay,
    run::Finding,
};
use serde_json::{Value, json};

use super::{Arguments, status::Status};

/// What a campaign has saved, as `--json` gives it.
#[derive(Default)]
pub struct Found {
    pub findings: Vec<Value>,
    pub suspicions: Vec<Value>,
    /// How many of the suspicions `--deny` names.
    pub denied: usize,
}

impl Found {
    pub fn phrase(&self) -> String {
        let findings = counted(self.findings.len(), "finding");
        match self.suspicions.len() {
            0 => findings,
            count => format!("{findings}, {}", counted(count, "suspicion")),
        }
    }

    /// What fails the campaign, if anything does.
    pub fn failures(&self) -> Option<String> {
        [(self.findings.len(), "finding"), (self.denied, "denied suspicion")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun))
            .reduce(|findings, denied| format!("{findings} and {denied}"))
    }
}

/// Saves and shows each finding as it comes, so that an interrupted campaign keeps what it has.
pub struct Scribe<'a> {
    pub lab: &'a Lab,
    pub arguments: &'a Arguments,
    pub inputs: &'a [PathBuf],
    pub console: &'a mut dyn Console,
    pub status: Status,
    pub found: Found,
}

impl Witness for Scribe<'_> {
    fn progress(&mut self, runs: u32) {
        self.status.runs = runs;
        self.status.show(self.console);
    }

    fn coverage(&mut self, totals: Totals) {
        self.status.coverage = totals;
    }

    fn ignored(&mut self, cause: &Error) {
        self.status.suspend(|| self.console.warning(format_args!("{cause}; it is left alone")));
    }

    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result {
        let (path, signature) = (path_of(finding, &self.arguments.out), &finding.signature);
        let saved = save(replay, &path, self.inputs);
        let mut object = finding_as_json(finding)?;
        object["replay"] = json!(path.to_string_lossy());
        object["needs"] = json!(replay.needs);
        if signature.class.is_suspicion() {
            let is_denied = self.arguments.deny.contains(&signature.class);
            object["denied"] = is_denied.into();
            self.found.denied += usize::from(is_denied);
            self.found.suspicions.push(object);
        } else {
            self.found.findings.push(object);
        }
        self.status.found = self.found.phrase();
        if saved.is_err() {
            self.console.message(finding);
        }
        saved?;
        if self.arguments.json {
            return Ok(());
        }
        let (console, class) = (&mut *self.console, signature.class.name());
        let library = replay.plan.kit.profile().library.map(Path::new);
        let host = library.map(|path| format!(" --host {}", quoted(path))).unwrap_or_default();
        let is_rust_host = library.is_none() && self.lab.host() == Some(replay.plan.kit);
        let command = if is_rust_host { "cargo camwheel" } else { "camwheel" };
        self.status.suspend(|| {
            writeln!(
                console,
                "{HEADING}{class}{HEADING:#}: {finding}{}\n  {command} replay {}{host}\n",
                replay.needs_text(),
                quoted(&path)
            )?;
            console.flush()
        })
    }
}

/// A path as a shell would need it.
fn quoted(path: &Path) -> String {
    let text = if path.to_string_lossy().starts_with('-') {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    };
    let text = text.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| format!("{text:?}"), Into::into)
}

/// With its class.
pub fn finding_as_json(finding: &Finding) -> Result<Value> {
    let mut object = serde_json::to_value(finding).map_err(Error::unable)?;
    object["class"] = finding.signature.class.name().into();
    Ok(object)
}
