//! `camwheel script dump`.

use std::path::PathBuf;

use crate::ssa::{
    cartridge::{CartridgeFile, parse_level},
    scripts::dump::dump,
};
use camwheel_lab::{console::Console, error::Result};
use camwheel_runtime::ssa::Level;

/// Print a level's scripts as text, to read or to edit for `script patch`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script dump ssa.gba --level 1 > level1.txt")]
pub struct Arguments {
    /// The European cartridge, or a hack of it
    rom: PathBuf,
    /// The level, from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Level,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let file = CartridgeFile::read(&self.rom)?;
        let text = dump(&file.load(console)?, self.level)?;
        write!(console, "{text}")
    }
}
