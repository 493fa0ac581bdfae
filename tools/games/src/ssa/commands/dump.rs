//! `camwheel script dump`.

use std::path::PathBuf;

use crate::ssa::{ScriptSource, cartridge::parse_level, scripts::dump::dump};
use camwheel_lab::{console::Console, error::Result};
use camwheel_runtime::ssa::Level;

/// Print the scripts of one level or all as text, to read or to edit for `script patch`
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script dump ssa.gba --level 1 > level1.txt\n  camwheel script dump ssa.gba > campaign.txt"
)]
pub struct Arguments {
    /// The European cartridge, a hack of it, or a level export (level-NN.json)
    file: PathBuf,
    /// Print only this level, from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Level>,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let source = ScriptSource::read(&self.file, console)?;
        let levels = source.levels(self.level)?.into_iter();
        let texts = levels.map(|(level, scripts)| dump(scripts, level));
        write!(console, "{}", texts.collect::<Result<Vec<String>>>()?.join("\n"))
    }
}
