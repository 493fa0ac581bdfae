//! `camwheel script lint`.

use std::collections::HashMap;

use camwheel_compiler::text::counted;
use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
    kit::Scripts,
    script::{Analysis, Finding},
};
use serde::Serialize;

use super::source::{Entries, Request, Source, Unit};

/// Find what would make a script hang or fault, without running it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script lint game.ctl\n  camwheel script lint game.gba --level 12 --json"
)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    entries: Entries,
    /// Fail on a doubt too, such as a loop that can go round without yielding but has a way out
    #[arg(long)]
    strict: bool,
    /// Print an array with an object for each finding
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    format: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    /// That of a script which leads there.
    id: Option<u32>,
    kind: &'static str,
    is_doubt: bool,
    address: u32,
    text: String,
    explanation: String,
    #[serde(skip)]
    place: String,
}

impl Arguments {
    pub fn run(self, request: Request<'_>, console: &mut dyn Console) -> Result {
        let scripts = match self.source.open(request, console)? {
            Scripts::Custom(scripts) => return scripts.lint(self.json, console),
            Scripts::Declared(scripts) => scripts,
        };
        let (mut all, mut unchecked, mut checked) = (Vec::new(), 0, 0);
        self.source.each(&scripts, &self.entries, &mut |unit| {
            let analysis = Analysis::new(unit.decoder, &unit.entries);
            all.extend(rows(&unit, analysis.findings()));
            let listing = analysis.into_listing();
            for address in listing.addresses() {
                *if listing.map().is_reachable(address) { &mut checked } else { &mut unchecked } +=
                    1;
            }
            Ok(())
        })?;
        if checked == 0 && all.is_empty() {
            return Err(Error::unable(
                "nothing was checked, since no script begins in the data; --entry names one",
            ));
        }
        if self.json {
            console.json(&all)?;
        } else {
            all.iter().try_for_each(|row| print(row, console))?;
        }
        if unchecked > 0 {
            let what = counted(unchecked, "instruction");
            console.note(format_args!(
                "{what} that no entry reaches went unchecked; --entry names more scripts"
            ));
        }
        match (all.iter().filter(|row| self.strict || !row.is_doubt).count(), all.len()) {
            (0, _) if self.json => Ok(()),
            (0, 0) => writeln!(console, "no findings"),
            (0, doubts) => writeln!(console, "no findings, but {}", counted(doubts, "doubt")),
            (count, _) => Err(Error::wrong(counted(count, "finding"))),
        }
    }
}

fn rows(Unit { decoder, part, scripts, title, .. }: &Unit<'_>, findings: &[Finding]) -> Vec<Row> {
    let ids = HashMap::<u32, u32>::from_iter(scripts.iter().rev().map(|&(id, at)| (at, id)));
    let row = |&Finding { problem, address, script, ref explanation, .. }: &Finding| {
        let id = script.and_then(|script| ids.get(&script).copied());
        let (place, text) = match (id, script) {
            (Some(id), _) => (format!("script {id}"), decoder.describe(address)),
            (_, Some(start)) => (format!("the script at {start:#06x}"), decoder.describe(address)),
            _ => ("the entries".to_owned(), String::new()),
        };
        Row {
            format: decoder.format().name.clone(),
            part: part.map(str::to_owned),
            id,
            kind: problem.name(),
            is_doubt: problem.is_doubt(),
            address,
            text,
            explanation: explanation.clone(),
            place: if title.is_empty() { place } else { format!("{title}, {place}") },
        }
    };
    findings.iter().map(row).collect()
}

fn print(row: &Row, console: &mut dyn Console) -> Result {
    let Row { kind, is_doubt, address, text, explanation, place, .. } = row;
    writeln!(
        console,
        "{HEADING}{kind}{}: {place}{HEADING:#}",
        if *is_doubt { " (a doubt)" } else { "" }
    )?;
    writeln!(console, "  {}\n  {explanation}\n", format!("{address:#06x}  {text}").trim_end())
}
