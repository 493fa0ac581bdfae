//! Opening a run that has been played before: a replay, or a host's recording.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    replay::{Converted, Replay, is_recording},
    run::Plan,
    target::Target,
};

use super::data::DataFlags;

/// What a replay or a recording needs besides itself.
#[derive(clap::Args)]
pub struct Companions {
    /// Your copy of a cartridge or game file that a replay names [default: one of that name, beside it or here]
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,
    /// The .ctl file, image, scenario or cartridge that a host's recording was made from [default: the host's program]
    #[arg(long, value_name = "TARGET")]
    pub program: Option<PathBuf>,
}

/// A replay, or a recording as one.
pub struct Played {
    pub replay: Replay,
    /// Every file that it was made from.
    pub files: Vec<PathBuf>,
    /// Why it holds only the beginning of a recording.
    pub damage: Option<Error>,
}

impl Companions {
    /// Refuses the flags that a file has no use for.
    pub fn refuse_unused(&self, is_replay: bool, is_recording: bool) -> Result {
        if !self.rom.is_empty() && !is_replay {
            return Err(Error::unable(if is_recording {
                "`--rom` is only for a replay; give a recording its cartridge with --program"
            } else {
                "`--rom` is only for a replay; to play a cartridge, name it as the target"
            }));
        }
        if self.program.is_some() && !is_recording {
            return Err(Error::unable(
                "`--program` is only for a host's recording, which lacks one",
            ));
        }
        Ok(())
    }

    pub fn open(
        &self,
        lab: &Lab,
        path: &Path,
        level: Option<u32>,
        data: &DataFlags,
        max_instructions: u64,
        console: &mut dyn Console,
    ) -> Result<Played> {
        if !is_recording(path) {
            let (mut replay, files) = Replay::open_with_data(lab, path, &self.rom, &data.named)?;
            self.refuse_unused(true, false)?;
            if level.is_some() {
                return Err(Error::unable("a replay has its own level"));
            }
            replay.plan.max_instructions = max_instructions;
            return Ok(Played { replay, files, damage: None });
        }
        self.refuse_unused(false, true)?;
        let unnamed =
            |_| Error::file(path, "a recording lacks its program: name it with --program");
        let name = self.program.clone().map_or_else(|| lab.usual_target().map_err(unnamed), Ok)?;
        let mut target = Target::open_at(lab, &name, level, console)?;
        data.supply_to(&mut target)?;
        let Target { plan, mut files } = target;
        files.push(path.to_owned());
        let Converted { replay, damage } =
            Replay::from_recording(path, Plan { max_instructions, ..plan }, &name, console)?;
        Ok(Played { replay, files, damage })
    }
}
