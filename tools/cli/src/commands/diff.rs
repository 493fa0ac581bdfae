//! `camwheel diff`.

use std::path::PathBuf;

use camwheel::{
    console::Console,
    diff::{Comparison, TraceFile, compare},
    error::{Error, Result},
};
use serde_json::json;

/// Find the first frame, slot and field at which two traces differ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel diff ours.jsonl emulator.jsonl --ignore events")]
pub struct Arguments {
    /// A trace, as `run --trace` writes it
    a: PathBuf,
    /// Another; it may hold only some frames and fields
    b: PathBuf,
    /// Leave out a field or a global; or `hash`, `events`, or `position` in the live list
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Print one object: frame (null if they agree), slot and field where an entity differs, and the values a and b
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result {
        let ignored = self.ignore.into_iter().collect();
        match compare(TraceFile::open(&self.a)?, TraceFile::open(&self.b)?, &ignored)? {
            Comparison::Same(frames) if self.json => {
                console.json(&json!({ "frame": null, "frames_compared": frames }))
            }
            Comparison::Same(frames) => {
                writeln!(console, "the traces agree in all {frames} frames that both have")
            }
            Comparison::Different(divergence) => {
                let names = [self.a.to_string_lossy(), self.b.to_string_lossy()];
                // The status matters more than a closed pipe.
                _ = if self.json {
                    console.json(&divergence)
                } else {
                    write!(console, "{}", divergence.display([&names[0], &names[1]]))
                };
                Err(Error::wrong(format_args!(
                    "the traces first differ in frame {}",
                    divergence.frame
                )))
            }
        }
    }
}
