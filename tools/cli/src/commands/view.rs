//! `camwheel view`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::Console,
    error::Result,
    files::{Kind, OutputFile},
};

use super::setup::{Opened, Subject};

const EXAMPLES: &str = "\
Examples:
  camwheel view demo -o demo.html
  camwheel view findings/stale-5d0c11aa.replay -o bug.html";

/// Write a run as one web page, to watch and search with no network or server
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The page
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let Opened { target, finding, divergence } = self.subject.open(lab, console)?;
        let file = OutputFile::create(&self.output, Kind::Page, &target.files)?;
        let progress = crate::terminal::progress(target.plan.frames.into(), "frames")?;
        let page = camwheel_web::page(
            &self.subject.name(lab)?,
            &target.plan,
            finding.as_ref(),
            divergence.as_ref(),
            |frame| progress.set_position(frame.into()),
        );
        progress.finish_and_clear();
        file.commit_with(page?.as_bytes())?;
        divergence.map_or(Ok(()), |divergence| Err(divergence.into()))
    }
}
