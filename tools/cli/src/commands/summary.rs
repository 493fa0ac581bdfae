//! A run's summary, for a person.

use std::fmt::Display;

use camwheel_lab::{
    console::{Console, HEADING, column_width},
    error::{Error, Result},
    run::{Sightings, Summary},
};

/// Prints it, and fails if the run did.
pub fn report(summary: &Summary<'_>, as_json: bool, console: &mut dyn Console) -> Result {
    let printed = if as_json { console.json(summary) } else { print(summary, console) };
    match (summary.findings.split_last(), &summary.failure) {
        (Some((last, earlier)), _) => {
            earlier.iter().for_each(|finding| console.error(finding));
            Err(Error::wrong(last))
        }
        (None, Some(failure)) => Err(Error::wrong(failure)),
        (None, None) => printed,
    }
}

fn print(summary: &Summary<'_>, console: &mut dyn Console) -> Result {
    let Summary { spawned, released, live, peak_live, slots, .. } = summary;
    let pool = format!(
        "{spawned} spawned, {released} released, {live} live; at most {peak_live} of {slots} slots"
    );
    writeln!(console, "{HEADING}outcome{HEADING:#}  {}", summary.outcome)?;
    writeln!(console, "{HEADING}frames{HEADING:#}   {}", summary.frames)?;
    writeln!(console, "{HEADING}pool{HEADING:#}     {pool}")?;
    writeln!(console, "{HEADING}hash{HEADING:#}     {}", summary.hash)?;
    if let Some(stall) = &summary.stalled {
        write!(console, "\n{HEADING}stalled{HEADING:#}\n{}", stall.text)?;
    }
    print_section("globals", &summary.globals, console)?;
    print_section("events", &summary.events, console)?;
    for table in summary.tables.iter().filter(|table| !table.rows.is_empty()) {
        write!(console, "\n{HEADING}{}{HEADING:#}\n{table}", table.title)?;
    }
    let quirks = summary.quirks.iter().map(|(&name, Sightings { count, first_frame })| {
        (name, format!("{count}, first in frame {first_frame}"))
    });
    print_section("known quirks", &quirks.collect::<Vec<_>>(), console)
}

fn print_section(title: &str, rows: &[(&str, impl Display)], console: &mut dyn Console) -> Result {
    let Some(width) = column_width(rows.iter().map(|(name, _)| *name)) else { return Ok(()) };
    writeln!(console, "\n{HEADING}{title}{HEADING:#}")?;
    rows.iter().try_for_each(|(name, value)| writeln!(console, "  {name:width$}  {value}"))
}
