//! `camwheel script dump`.

use std::path::PathBuf;

use crate::ssa::{ScriptSource, cartridge::parse_level, scripts::dump::dump};
use camwheel_lab::{console::Console, error::Result};
use camwheel_runtime::ssa::Level;

/// Print a level's scripts as text, to read or to edit for `script patch`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script dump ssa.gba --level 1 > level1.txt")]
pub struct Arguments {
    /// The European cartridge, a hack of it, or a level export (level-NN.json)
    file: PathBuf,
    /// The level, from 1. An export needs none
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Level>,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let source = ScriptSource::read(&self.file, console)?;
        let (level, scripts) = source.level(self.level)?;
        let text = dump(scripts, level)?;
        write!(console, "{text}")
    }
}
