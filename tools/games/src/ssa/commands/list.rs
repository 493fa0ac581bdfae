//! `camwheel script list`.

use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
};
use camwheel_runtime::ssa::Level;

use crate::ssa::{
    ScriptSource,
    scripts::listing::{self, Entry},
};

pub fn list(
    source: &ScriptSource,
    level: Option<Level>,
    as_json: bool,
    console: &mut dyn Console,
) -> Result {
    let entries = listing::list(&source.levels(level)?);
    if as_json {
        console.json(&entries)?;
    } else {
        print(&entries, console)?;
    }

    let mut problems = entries.iter().filter_map(|entry| Some((entry, entry.problem.as_ref()?)));
    let Some((Entry { level, id, .. }, problem)) = problems.next() else { return Ok(()) };
    let others = match problems.count() {
        0 => String::new(),
        count => format!(" (and {count} more, marked in the list)"),
    };
    Err(Error::wrong(format_args!("level {level} script {id} is corrupt: {problem}{others}")))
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
