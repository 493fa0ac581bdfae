//! `camwheel script patch`.

use std::path::PathBuf;

use crate::ssa::level_text::MAX_TEXT_BYTES;
use crate::ssa::{
    cartridge::{CARTRIDGE, CartridgeFile},
    scripts::patch::{Patched, patch},
};
use camwheel_compiler::Source;
use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files::{self, OutputFile},
};

/// Names that promise a list of changes. People pass those on, which they must not do with a whole game.
const PATCH_EXTENSIONS: [&str; 7] = ["ips", "ips32", "bps", "ups", "ppf", "xdelta", "vcdiff"];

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
    pub fn run(self, console: &mut dyn Console) -> Result {
        if PATCH_EXTENSIONS.iter().any(|extension| files::has_extension(&self.output, extension)) {
            return Err(Error::file(
                &self.output,
                "that is the name of a patch file, and this command writes a whole cartridge; give it a name that ends in `.gba`",
            ));
        }
        let rom = CartridgeFile::read(&self.rom)?;
        let cartridge = rom.load(console)?;
        let source =
            Source::new(self.file.to_string_lossy(), files::read_text(&self.file, MAX_TEXT_BYTES)?);
        let output = OutputFile::create(&self.output, CARTRIDGE, &[&self.rom, &self.file])?;
        let Patched { bytes, level, changes, warnings } = patch(&cartridge, source)?;
        if !warnings.is_empty() {
            console.message(warnings.styled());
        }
        output.commit_with(&bytes)?;
        if changes.is_empty() {
            console.message(format_args!("level {level} is unchanged, so the copy is identical"));
        }
        for change in changes {
            console.message(format_args!("level {level} {change}"));
        }
        Ok(())
    }
}
