//! `camwheel script list`.

use std::collections::{BTreeMap, HashSet};

use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
    kit::Scripts,
    script::Listing,
};
use serde::Serialize;

use super::source::{Entries, Request, Source, Unit};

/// List the scripts, with their addresses and lengths
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script list game.ctl --data Rom=scripts.bin\n  camwheel script list game.gba --json"
)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    entries: Entries,
    /// Print an array with an object for each script
    #[arg(long)]
    json: bool,
}

/// A script, which is taken to last until the next begins.
#[derive(Serialize)]
struct Row {
    format: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    /// One that only an instruction or `--entry` starts has none.
    id: Option<u32>,
    address: u32,
    bytes: usize,
    instructions: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
}

impl Arguments {
    pub fn run(self, request: Request<'_>, console: &mut dyn Console) -> Result {
        let scripts = match self.source.open(request, console)? {
            Scripts::Custom(scripts) => return scripts.list(self.json, console),
            Scripts::Declared(scripts) => scripts,
        };
        let mut all = Vec::new();
        self.source.each(&scripts, &self.entries, &mut |unit| {
            let rows = rows(&unit);
            if !self.json {
                print(&unit.title, &rows, all.is_empty(), console)?;
            }
            all.extend(rows);
            unit.decoder.check_entries().map_err(|(address, why)| {
                Error::wrong(format_args!(
                    "the table of entries at {address:#06x} cannot be read: {why}"
                ))
            })
        })?;
        if self.json {
            console.json(&all)?;
        }
        match all.iter().filter(|row| row.problem.is_some()).count() {
            0 => Ok(()),
            1 => Err(Error::wrong("1 script begins where there is no instruction")),
            count => Err(Error::wrong(format_args!(
                "{count} scripts begin where there is no instruction"
            ))),
        }
    }
}

fn rows(Unit { decoder, part, scripts, entries, .. }: &Unit<'_>) -> Vec<Row> {
    let listing = Listing::new(*decoder, entries);
    let starts = Vec::from_iter(listing.map().scripts());
    let mut lengths = BTreeMap::from_iter(starts.iter().map(|&start| (start, (0, 0))));
    for instruction in listing.instructions() {
        if let Some((_, (bytes, count))) = lengths.range_mut(..=instruction.address).next_back() {
            (*bytes, *count) = (*bytes + instruction.length as usize, *count + 1);
        }
    }
    let numbered = HashSet::<u32>::from_iter(scripts.iter().map(|&(_, address)| address));
    let others =
        starts.into_iter().filter(|start| !numbered.contains(start)).map(|start| (None, start));
    let row = |(id, address)| {
        let (bytes, instructions) = lengths.get(&address).copied().unwrap_or_default();
        let decoded = || decoder.decode(address).err().map(|why| why.to_string());
        let problem = if listing.is_instruction(address) { None } else { decoded() };
        let (format, part) = (decoder.format().name.clone(), part.map(str::to_owned));
        Row { format, part, id, address, bytes, instructions, problem }
    };
    scripts.iter().map(|&(id, address)| (Some(id), address)).chain(others).map(row).collect()
}

fn print(title: &str, rows: &[Row], is_first: bool, console: &mut dyn Console) -> Result {
    if !title.is_empty() {
        writeln!(console, "{}{HEADING}{title}{HEADING:#}", if is_first { "" } else { "\n" })?;
    }
    writeln!(console, "{HEADING}script  address        bytes  instructions{HEADING:#}")?;
    for Row { id, address, bytes, instructions, problem, .. } in rows {
        let (id, address) =
            (id.map_or("-".to_owned(), |id| id.to_string()), format!("{address:#06x}"));
        let problem = problem.as_ref().map(|problem| format!("  {problem}")).unwrap_or_default();
        writeln!(console, "{id:>6}  {address:10}  {bytes:>8}  {instructions:>12}{problem}")?;
    }
    Ok(())
}
