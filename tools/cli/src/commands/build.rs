//! `camwheel build`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::Console,
    error::Result,
    target::{self, Target},
};

/// Compile a program to an image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel build game.ctl -o game.img --strip")]
pub struct Arguments {
    /// A .ctl file, a bundled scenario's name, or an image to strip [default: the host's program]
    file: Option<PathBuf>,
    /// Where to write the image
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
    /// Leave out the debug data: the source, its lines and the states' names
    #[arg(long)]
    strip: bool,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let Target { plan, files } =
            Target::open(lab, &lab.program_or(self.file.clone())?, console)?;
        let image =
            if self.strip { camwheel_compiler::strip(&plan.program()?) } else { plan.image };
        target::write_image(&self.output, &image, &files)
    }
}
