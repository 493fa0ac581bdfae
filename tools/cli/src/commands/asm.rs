//! `camwheel asm`.

use std::path::PathBuf;

use camwheel_compiler::{MAX_ASSEMBLY_BYTES, Source};
use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files, target,
};

/// Assemble the text that `disasm` prints into a verified image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel asm game.asm -o game.img")]
pub struct Arguments {
    /// The assembly text
    file: PathBuf,
    /// Where to write the image
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, _: &mut dyn Console) -> Result {
        let text = files::read_text(&self.file, MAX_ASSEMBLY_BYTES)?;
        if text.trim().is_empty() {
            return Err(Error::file(&self.file, "it is empty"));
        }
        let image = camwheel_compiler::assemble(Source::new(self.file.to_string_lossy(), text))?;
        target::write_image(&self.output, &image, &[&self.file])
    }
}
