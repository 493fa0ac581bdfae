//! `camwheel script lint`.

use camwheel_compiler::text::counted;
use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
};
use camwheel_runtime::ssa::Level;
use serde_json::{Value, json};

use crate::{
    ssa::level_text::record_line,
    ssa::{
        ScriptSource,
        scripts::lint::{Finding, Site, lint},
    },
};

pub fn report(
    source: &ScriptSource,
    level: Option<Level>,
    as_json: bool,
    console: &mut dyn Console,
) -> Result {
    let levels = source.levels(level)?.into_iter();
    let findings: Vec<(Level, Finding)> = levels
        .flat_map(|(level, scripts)| {
            lint(scripts, source.movers(level)).into_iter().map(move |finding| (level, finding))
        })
        .collect();
    if as_json {
        console.json(&findings.iter().map(to_json).collect::<Vec<Value>>())?;
    } else {
        findings.iter().try_for_each(|finding| print(finding, console))?;
    }
    match findings.len() {
        0 if as_json => Ok(()),
        0 => writeln!(console, "no findings"),
        count => Err(Error::wrong(counted(count, "finding"))),
    }
}

fn to_json((level, Finding { kind, site, record, explanation }): &(Level, Finding)) -> Value {
    json!({
        "level": level.number(), "id": site.id.0, "kind": kind.name(), "record": site.number,
        "address": site.address.0, "text": record.map(record_line), "explanation": explanation,
    })
}

fn print(
    (level, Finding { kind, site, record, explanation }): &(Level, Finding),
    console: &mut dyn Console,
) -> Result {
    let Site { id, number, address } = site;
    writeln!(
        console,
        "{HEADING}{}: level {level}, script {id}, record {number}{HEADING:#}",
        kind.name()
    )?;
    writeln!(
        console,
        "  {address}  {}",
        record.map_or_else(|| "(unreadable)".to_owned(), record_line)
    )?;
    writeln!(console, "  {explanation}\n")
}
