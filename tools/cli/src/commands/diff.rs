//! `camwheel diff`.

use std::path::PathBuf;

use camwheel_lab::{
    console::Console,
    diff::{ByKey, TraceFile, compare},
    error::{Error, Result},
};

use super::comparison::report;

/// Find the first frame, slot and field at which two traces differ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel diff ours.jsonl emulator.jsonl --ignore events\n  camwheel diff ours.jsonl port.jsonl --key id"
)]
pub struct Arguments {
    /// A trace, as `run --trace` writes it
    a: PathBuf,
    /// Another; it may hold only some frames and fields
    b: PathBuf,
    /// Leave out a field, global, event or argument; a key such as `hash` or `events`; or `position` in the live list
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Match entities by this field in place of `slot`, for a port with another allocator
    #[arg(long, value_name = "FIELD")]
    key: Option<String>,
    /// With --key, a field, global or argument that holds a ref, where its values do not show that
    #[arg(long = "ref", value_name = "NAME", value_delimiter = ',', requires = "key")]
    refs: Vec<String>,
    /// Print one object: the verdict, the first difference, what was compared and what only one side has
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let ignored = self.ignore.into_iter().collect();
        let open = |path| TraceFile::open(path, self.key.as_deref());
        let (a, b) = (open(&self.a)?, open(&self.b)?);
        let by_key = self.key.map(|field| ByKey { field, refs: self.refs.into_iter().collect() });
        let comparison = compare(a, b, &ignored, by_key.as_ref())?;
        let names = [self.a.to_string_lossy(), self.b.to_string_lossy()];
        let frames = comparison.coverage.frames_compared;
        let agreement = format!("the traces agree in all {frames} frames that both have");
        report(&comparison, [&names[0], &names[1]], &agreement, self.json, console)?;
        comparison.divergence.map_or(Ok(()), |divergence| {
            Err(Error::wrong(format_args!("the traces first differ in frame {}", divergence.frame)))
        })
    }
}
