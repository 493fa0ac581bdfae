//! From the field to the desk: what a host's recorder wrote, made into a replay.

use std::{collections::BTreeMap, path::Path};

use camwheel_runtime::recording::{MAGIC, Reader, Remainder, ShortHash};

use super::{Replay, transcription::Transcription};
use crate::{
    console::Console,
    error::{Error, Result},
    files,
    run::{Plan, Run, Storage},
};

const MAX_BYTES: usize = 64 << 20;

/// Whether a file is a recording, by its extension or else its first bytes.
pub fn is_recording(path: &Path) -> bool {
    let is_marked = |start: Vec<u8>| start.starts_with(&MAGIC) && start.contains(&0);
    files::has_extension(path, "recording") || files::peek(path, 8).is_some_and(is_marked)
}

/// A recording, as a replay.
#[derive(Debug)]
pub struct Converted {
    /// It diverges in the first frame whose recorded hash does not come again.
    pub replay: Replay,
    /// Why it holds only the beginning of the file, if that is so.
    pub damage: Option<Error>,
}

impl Replay {
    /// Reads a recording, and plays it to check its hashes. `origin` has the program, the game's data and the bodies that
    /// it was made with, and is called `origin_name`. All the rest comes from the recording.
    pub fn from_recording(
        path: &Path,
        origin: Plan,
        origin_name: &Path,
        console: &mut dyn Console,
    ) -> Result<Converted> {
        let bytes = files::read(path, MAX_BYTES)?;
        let mut reader = Reader::new(&bytes).map_err(|error| Error::file(path, error))?;
        check_origin(&reader, &origin, origin_name).map_err(|error| Error::file(path, error))?;
        let mut transcription = Transcription::new(&origin)?;
        reader
            .try_for_each(|record| transcription.add(record))
            .map_err(|error| Error::file(path, error))?;
        let Transcription { mut plan, frame, hashes, .. } = transcription;
        plan.frames =
            frame.ok_or_else(|| Error::file(path, "the recording ends before `start`"))?;
        let damage = match reader.remainder() {
            Remainder::Nothing => None,
            Remainder::Torn => {
                console
                    .note(format_args!("the recording is cut short after frame {}", plan.frames));
                None
            }
            Remainder::Damaged(length) => Some(Error::file(
                path,
                format_args!(
                    "the recording is corrupt after frame {}, so its last {length} bytes are not played",
                    plan.frames
                ),
            )),
        };
        Ok(Converted { replay: check_hashes(plan, &hashes, console)?, damage })
    }
}

fn check_origin(reader: &Reader<'_>, origin: &Plan, name: &Path) -> Result {
    let (name, fingerprint) = (name.display(), origin.program()?.fingerprint());
    if reader.program != fingerprint {
        return Err(Error::unable(format_args!(
            "wrong program: the recording was made by program {:08x}, and `{name}` is {:08x}\n  \
             give --program the source, scenario or image that the host ran, as it was then; \
             another release of the compiler makes another program",
            reader.program.0, fingerprint.0
        )));
    }
    if reader.game_data != Run::new(origin, &mut Storage::default())?.session().fingerprint() {
        return Err(Error::unable(format_args!(
            "wrong level: the recording was made with other game data than `{name}` has\n  \
             give --program the scenario or the game's file that the host ran, and --data any data that it supplied"
        )));
    }
    Ok(())
}

/// Plays the plan, and keeps the hashes that it has, but for the first that the recording disputes.
fn check_hashes(
    mut plan: Plan,
    recorded: &BTreeMap<u32, ShortHash>,
    console: &mut dyn Console,
) -> Result<Replay> {
    let (mut storage, mut hashes) = (Storage::default(), Vec::new());
    let (mut last_agreed, mut disputed) = (None, None);
    let mut run = Run::new(&plan, &mut storage)?;
    run.play_out(&mut (), |run, ()| {
        let frame = run.world().frame();
        hashes.push(run.hash().to_string());
        match recorded.get(&frame).filter(|_| disputed.is_none()) {
            Some(&hash) if hash == run.hash_before_deeds().into() => last_agreed = Some(frame),
            Some(hash) => {
                disputed = Some(frame);
                hashes[frame as usize] = format!("{:08x}…", hash.0);
            }
            None => {}
        }
        Ok(())
    })?;
    let last = run.world().frame();
    drop(run);
    let checked =
        last_agreed.map_or("no hash".to_owned(), |frame| format!("no hash after frame {frame}"));
    match disputed {
        Some(_) => console.note(format_args!(
            "{checked} is as recorded; a recording lacks what a host does between frames to entities or to \
             its own state, and whatever an intrinsic learns from outside the run"
        )),
        None if last < plan.frames => console.note(format_args!(
            "the run ends in frame {last}; the host went on to frame {}, and that is not played",
            plan.frames
        )),
        None if last_agreed != Some(last) => console.note(format_args!(
            "the recording has {checked}, so the run is unchecked from there to frame {last}"
        )),
        None => {}
    }
    plan.frames = last;
    plan.inputs.retain(|input| input.frame <= last);
    Ok(Replay { finding: None, needs: Vec::new(), plan, hashes })
}
