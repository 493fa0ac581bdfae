//! `camwheel script run`.

use std::num::NonZeroU32;

use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
    kit::ScriptRun,
};
use camwheel_runtime::ssa::Level;
use camwheel_vm::level_script::ScriptId;
use clap::FromArgMatches;

use crate::ssa::{
    ScriptSource,
    scripts::stand_in::{self, DEFAULT_FRAME_LIMIT, Ending, Event, Run, Settings},
};

const USUAL_TICKS: u8 = 3;

#[derive(clap::Args)]
pub struct Flags {
    /// For Serious Sam Advance's level scripts, the frames from a spawn to its defeat
    #[arg(long, value_name = "N", default_value = "40")]
    lifetime: NonZeroU32,
}

/// Runs scripts with no map, under the stand-in host.
pub fn run(
    source: &ScriptSource,
    level: Option<Level>,
    request: &ScriptRun<'_>,
    console: &mut dyn Console,
) -> Result {
    let settings = settings(request)?;
    if request.ids.is_empty() {
        return Err(Error::unable("name a script with --id; `script list` shows them"));
    }
    let (level, scripts) = source.level(level)?;
    let id = |&id: &u32| {
        let lacking = |_| Error::unable(format_args!("level {level}: `--id {id}` is no script's"));
        u16::try_from(id).map(ScriptId).map_err(lacking)
    };
    let ids = request.ids.iter().map(id).collect::<Result<Vec<ScriptId>>>()?;
    let run = stand_in::run(scripts, &ids, settings)
        .map_err(|rejection| Error::unable(format_args!("level {level}: {rejection}")))?;
    if request.as_json {
        console.json(&run)?;
    } else {
        print(&run, console)?;
    }
    run.failure().map_or(Ok(()), |failure| Err(Error::wrong(failure)))
}

fn settings(&ScriptRun { frames, ticks, flags, .. }: &ScriptRun<'_>) -> Result<Settings> {
    let Flags { lifetime } = Flags::from_arg_matches(flags).map_err(Error::unable)?;
    let ticks = ticks.map_or(Ok(USUAL_TICKS), str::parse);
    let ticks = ticks.map_err(|_| Error::unable("`--ticks` is a whole number from 0 to 255"))?;
    let frame_limit = frames.map_or(Some(DEFAULT_FRAME_LIMIT), NonZeroU32::new);
    let frame_limit = frame_limit.ok_or_else(|| Error::unable("`--frames` is at least 1"))?;
    Ok(Settings { ticks, lifetime, frame_limit })
}

fn print(run: &Run<'_>, console: &mut dyn Console) -> Result {
    writeln!(console, "{HEADING}  frame  event{HEADING:#}")?;
    for Event { frame, action } in &run.events {
        writeln!(console, "{frame:>7}  {action}")?;
    }
    let ending = match run.ending {
        Ending::Finished => "end",
        Ending::Exit => "exit the level",
        Ending::Fault(_) => "fault",
        Ending::FrameLimit => "frame limit",
    };
    writeln!(console, "{:>7}  {ending}", run.frames)?;
    if !run.quirks.is_empty() {
        writeln!(console, "\n{HEADING}known quirks of the original{HEADING:#}")?;
    }
    for (&(record, quirk), frame) in &run.quirks {
        writeln!(console, "{frame:>7}  {}: {quirk}", run.place(record))?;
    }
    Ok(())
}
