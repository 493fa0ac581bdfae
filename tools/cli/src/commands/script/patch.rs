//! `camwheel script patch`.

use std::path::PathBuf;

use camwheel::{
    cartridge::CartridgeFile,
    console::Console,
    error::Result,
    files,
    scripts::patch::{Patched, patch},
};
use camwheel_compiler::{Source, level_text::MAX_TEXT_BYTES};

/// Assemble a level's text into a copy of the cartridge
///
/// An edit that fits is made in place, and a script or list that grows is appended. A script that the text leaves out
/// stays as it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script patch ssa.gba level1.txt -o hack.gba")]
pub struct Arguments {
    /// The European cartridge, or a hack of it
    rom: PathBuf,
    /// The text, as `script dump` prints it
    file: PathBuf,
    /// Where to write the copy
    #[arg(short, long, value_name = "NEW")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result {
        let rom = CartridgeFile::read(&self.rom)?;
        let cartridge = rom.load(console)?;
        let source =
            Source::new(self.file.to_string_lossy(), files::read_text(&self.file, MAX_TEXT_BYTES)?);
        let Patched { bytes, level, changes, warnings } = patch(&cartridge, source)?;
        if !warnings.is_empty() {
            console.message(warnings.styled());
        }
        files::write(&self.output, &bytes, &[&self.rom, &self.file])?;
        if changes.is_empty() {
            console.message(format_args!("level {level} is unchanged, so the copy is identical"));
        }
        for change in changes {
            console.message(format_args!("level {level} {change}"));
        }
        Ok(())
    }
}
