//! `camwheel build`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    files::OutputFile,
    target::{self, Target},
};

use super::bindings::RUST;

/// Compile a program to an image, or to native Rust
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel build game.ctl -o game.img --strip\n  camwheel build game.ctl --emit rust -o game.rs"
)]
pub struct Arguments {
    /// A .ctl file, a bundled scenario's name, or an image to strip [default: the host's program]
    file: Option<PathBuf>,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the debug data: the source, its lines and the states' names
    #[arg(long)]
    strip: bool,
    /// What to write
    #[arg(long, value_enum, value_name = "FORM", default_value_t = Form::Image)]
    emit: Form,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// Bytecode, for the interpreter
    Image,
    /// A Rust module with the image and its native code, for `Engine::with_native`
    Rust,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let Target { plan, files } =
            Target::open(lab, &lab.program_or(self.file.clone())?, console)?;
        let image =
            if self.strip { camwheel_compiler::strip(&plan.program()?) } else { plan.image };
        match self.emit {
            Form::Image => target::write_image(&self.output, &image, &files),
            Form::Rust => {
                let text = camwheel_native::translate(&image).map_err(Error::unable)?;
                OutputFile::create(&self.output, RUST, &files)?.commit_with(text.as_bytes())
            }
        }
    }
}
