//! `camwheel script list`.

use std::path::PathBuf;

use crate::ssa::{
    ScriptSource,
    cartridge::parse_level,
    scripts::listing::{self, Entry},
};
use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
};
use camwheel_runtime::ssa::Level;

/// List every level's scripts, with their addresses and lengths
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script list ssa.gba")]
pub struct Arguments {
    /// The European cartridge, a hack of it, or a level export (level-NN.json)
    file: PathBuf,
    /// List only this level, from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Level>,
    /// Print an array of objects with level, id, address and records
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let source = ScriptSource::read(&self.file, console)?;
        let entries = listing::list(&source.levels(self.level)?);
        if self.json {
            console.json(&entries)?;
        } else {
            print(&entries, console)?;
        }

        let mut problems =
            entries.iter().filter_map(|entry| Some((entry, entry.problem.as_ref()?)));
        let Some((Entry { level, id, .. }, problem)) = problems.next() else { return Ok(()) };
        let others = match problems.count() {
            0 => String::new(),
            count => format!(" (and {count} more, marked in the list)"),
        };
        Err(Error::wrong(format_args!("level {level} script {id} is corrupt: {problem}{others}")))
    }
}

fn print(entries: &[Entry], console: &mut dyn Console) -> Result {
    writeln!(console, "{HEADING}level  script  address     records{HEADING:#}")?;
    for Entry { level, id, address, records, problem } in entries {
        write!(console, "{level:>5}  {id:>6}  {address}  {records:>7}")?;
        match problem {
            Some(problem) => writeln!(console, "  {problem}")?,
            None => writeln!(console)?,
        }
    }
    Ok(())
}
