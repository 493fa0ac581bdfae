//! A run's summary, for a person.

use std::fmt::Display;

use camwheel_lab::{
    console::{Console, HEADING, column_width},
    error::{Error, Result},
    run::{PoolUse, Sightings, Summary, Taken, TakenByUpdate},
};

/// How much of a summary is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// What happened.
    Brief,
    Full,
    Json,
}

impl Form {
    /// By the flags of those names.
    pub fn new(json: bool, full: bool) -> Self {
        match (json, full) {
            (true, _) => Self::Json,
            (_, true) => Self::Full,
            _ => Self::Brief,
        }
    }
}

/// Prints it, and fails if the run did.
pub fn report(summary: &Summary<'_>, form: Form, console: &mut dyn Console) -> Result {
    let printed = match form {
        Form::Json => console.json(summary),
        _ => print(summary, form == Form::Full, console),
    };
    match (summary.findings.split_last(), &summary.failure) {
        (Some((last, earlier)), _) => {
            earlier.iter().for_each(|finding| console.error(finding));
            Err(Error::wrong(last))
        }
        (None, Some(failure)) => Err(Error::wrong(failure)),
        (None, None) => printed,
    }
}

fn print(summary: &Summary<'_>, is_full: bool, console: &mut dyn Console) -> Result {
    writeln!(console, "{HEADING}outcome{HEADING:#}  {}", summary.outcome)?;
    if let Some(result) = &summary.result {
        writeln!(console, "{HEADING}result{HEADING:#}   {result}")?;
    }
    writeln!(console, "{HEADING}frames{HEADING:#}   {}", summary.frames)?;
    writeln!(console, "{HEADING}hash{HEADING:#}     {}", summary.hash)?;
    if let Some(stall) = &summary.stalled {
        write!(console, "\n{HEADING}stalled{HEADING:#}\n{}", stall.text)?;
    }
    for table in summary.tables.iter().filter(|table| !table.rows.is_empty()) {
        write!(console, "\n{HEADING}{}{HEADING:#}\n{table}", table.title)?;
    }
    if is_full {
        print_section("globals", &summary.globals, console)?;
    } else {
        print_section("globals", &summary.chief_globals, console)?;
    }
    let events = summary.events.iter().copied().filter(|&(_, count)| is_full || count > 0);
    print_section("events", &Vec::from_iter(events), console)?;
    let quirks = summary.quirks.iter().map(|(&name, Sightings { count, first_frame })| {
        (name, format!("{count}, first in frame {first_frame}"))
    });
    print_section("known quirks", &quirks.collect::<Vec<_>>(), console)?;
    if is_full {
        print_pools(summary, console)?;
    }
    if let Some(taken) = &summary.instructions {
        print_taken(taken, summary.frames, console)?;
    }
    match summary.globals.len() - summary.chief_globals.len() {
        _ if is_full => Ok(()),
        0 => Ok(()),
        1 => writeln!(console, "\n--full shows 1 more global, and the use of the pool"),
        more => writeln!(console, "\n--full shows {more} more globals, and the use of the pool"),
    }
}

fn print_pools(summary: &Summary<'_>, console: &mut dyn Console) -> Result {
    let Summary { spawned, released, live, peak_live, slots, .. } = summary;
    writeln!(
        console,
        "\n{HEADING}pool{HEADING:#}\n  {spawned} spawned, {released} released, {live} live; at most {peak_live} of {slots} slots"
    )?;
    let pools = summary.pools.iter().map(|PoolUse { name, live, peak_live, slots }| {
        let name = if name.is_empty() { "default" } else { name };
        (name, format!("{live} live; at most {peak_live} of {slots} slots"))
    });
    print_section("pools", &Vec::from_iter(pools), console)
}

fn print_taken(taken: &Taken, last_frame: u32, console: &mut dyn Console) -> Result {
    let Taken { counted_to_frame, costliest_frame, most_in_a_frame, frame_bound, .. } = taken;
    let frame = format!("{most_in_a_frame} in frame {costliest_frame}; the bound is {frame_bound}");
    let mut rows = vec![("a frame", frame)];
    rows.extend(taken.controllers.first().map(|TakenByUpdate { name, most, bound }| {
        ("an update", format!("{most} by {name}; its bound is {bound}"))
    }));
    let title = if *counted_to_frame < last_frame {
        format!("most instructions up to frame {counted_to_frame} (--meter counts every frame)")
    } else {
        "most instructions".to_owned()
    };
    print_section(&title, &rows, console)
}

/// Prints the most that each controller took.
pub fn print_updates(taken: &Taken, console: &mut dyn Console) -> Result {
    let rows = taken.controllers.iter().map(|TakenByUpdate { name, most, bound }| {
        (&**name, format!("{most}; its bound is {bound}"))
    });
    print_section("most instructions in an update", &Vec::from_iter(rows), console)
}

fn print_section(title: &str, rows: &[(&str, impl Display)], console: &mut dyn Console) -> Result {
    let Some(width) = column_width(rows.iter().map(|(name, _)| *name)) else { return Ok(()) };
    writeln!(console, "\n{HEADING}{title}{HEADING:#}")?;
    rows.iter().try_for_each(|(name, value)| writeln!(console, "  {name:width$}  {value}"))
}
