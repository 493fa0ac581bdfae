//! `camwheel script lint`.

use std::path::PathBuf;

use crate::ssa::level_text::record_line;
use crate::ssa::{
    ScriptSource,
    cartridge::parse_level,
    scripts::lint::{Finding, Site, lint},
};
use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
};
use camwheel_runtime::ssa::Level;
use serde_json::{Value, json};

/// Find the records that hang, fault or miscount
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script lint ssa.gba --level 12")]
pub struct Arguments {
    /// The European cartridge, a hack of it, or a level export (level-NN.json)
    file: PathBuf,
    /// Check only this level, from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Level>,
    /// Print an array of objects with level, id, kind, record, address, text and explanation
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let source = ScriptSource::read(&self.file, console)?;
        let levels = source.levels(self.level)?.into_iter();
        let findings: Vec<(Level, Finding)> = levels
            .flat_map(|(level, scripts)| {
                lint(scripts, source.movers(level)).into_iter().map(move |finding| (level, finding))
            })
            .collect();
        if self.json {
            console.json(&findings.iter().map(to_json).collect::<Vec<Value>>())?;
        } else {
            findings.iter().try_for_each(|finding| print(finding, console))?;
        }
        match findings.len() {
            0 if self.json => Ok(()),
            0 => writeln!(console, "no findings"),
            1 => Err(Error::wrong("1 finding")),
            count => Err(Error::wrong(format_args!("{count} findings"))),
        }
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
