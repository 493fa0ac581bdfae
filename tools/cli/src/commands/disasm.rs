//! `camwheel disasm`.

use std::path::PathBuf;

use camwheel_lab::{Lab, console::Console, error::Result, target::Target};

/// Print an image as text that `asm` turns back into the same bytes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel disasm game.img > game.asm")]
pub struct Arguments {
    /// An image, or a .ctl file or bundled scenario to compile first
    image: PathBuf,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let target = Target::open(lab, &self.image, console)?;
        write!(console, "{}", camwheel_compiler::disassemble(&target.plan.program()?))
    }
}
