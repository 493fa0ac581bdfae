//! `camwheel script run`.

use std::{num::NonZeroU32, path::PathBuf};

use crate::ssa::{
    ScriptSource,
    cartridge::parse_level,
    scripts::stand_in::{self, DEFAULT_FRAME_LIMIT, Ending, Event, Run, Settings},
};
use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
};
use camwheel_runtime::ssa::Level;
use camwheel_vm::level_script::ScriptId;

/// Run a level's script with no map, and print what it does
///
/// The host is a stand-in: its pool never fills, it defeats everything spawned after a fixed number of frames, and it
/// starts no further scripts.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script run ssa.gba --level 1 --id 2")]
pub struct Arguments {
    /// The European cartridge, a hack of it, or a level export (level-NN.json)
    file: PathBuf,
    /// The level, from 1. An export needs none
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Level>,
    /// The script, from 1; give it up to five times to run scripts together
    #[arg(long, value_name = "K", required = true)]
    id: Vec<u16>,
    /// Sixtieths of a second that each frame covers
    #[arg(long, value_name = "N", default_value_t = 3)]
    ticks: u8,
    /// Frames from a spawn to its defeat
    #[arg(long, value_name = "N", default_value = "40")]
    lifetime: NonZeroU32,
    /// Give up after this many frames, and say where each script is
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAME_LIMIT)]
    frames: NonZeroU32,
    /// Print one object with events, frames, exit and group_zero
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let Self { file, level, id, ticks, lifetime, frames, json } = self;
        let source = ScriptSource::read(&file, console)?;
        let (level, scripts) = source.level(level)?;
        let ids: Vec<ScriptId> = id.into_iter().map(ScriptId).collect();
        let run = stand_in::run(scripts, &ids, Settings { ticks, lifetime, frame_limit: frames })
            .map_err(|rejection| Error::unable(format_args!("level {level}: {rejection}")))?;
        if json {
            console.json(&run)?;
        } else {
            print(&run, console)?;
        }
        run.failure().map_or(Ok(()), |failure| Err(Error::wrong(failure)))
    }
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
