//! `camwheel diff`.

use std::path::PathBuf;

use camwheel_lab::{
    console::Console,
    diff::{TraceFile, compare},
    error::{Error, Result},
};

use super::comparison::report;

/// Find the first frame, slot and field at which two traces differ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel diff ours.jsonl emulator.jsonl --ignore events")]
pub struct Arguments {
    /// A trace, as `run --trace` writes it
    a: PathBuf,
    /// Another; it may hold only some frames and fields
    b: PathBuf,
    /// Leave out a field, global, event or argument; a key such as `hash` or `events`; or `position` in the live list
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Print one object: the verdict, the first difference, what was compared and what only one side has
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let ignored = self.ignore.into_iter().collect();
        let comparison = compare(TraceFile::open(&self.a)?, TraceFile::open(&self.b)?, &ignored)?;
        let names = [self.a.to_string_lossy(), self.b.to_string_lossy()];
        let frames = comparison.coverage.frames_compared;
        let agreement = format!("the traces agree in all {frames} frames that both have");
        report(&comparison, [&names[0], &names[1]], &agreement, self.json, console)?;
        comparison.divergence.map_or(Ok(()), |divergence| {
            Err(Error::wrong(format_args!("the traces first differ in frame {}", divergence.frame)))
        })
    }
}
