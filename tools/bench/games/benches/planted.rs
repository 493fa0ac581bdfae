//! The runs to the first finding of each planted bug, as a Markdown table.
//!
//! Arguments that are bugs' targets choose the rows. Another is the path of cargo-fuzz's build of `play`, for its column.

use std::{env, fs};

use camwheel_game_benchmarks::{BUGS, Planted, Result, Search};

const SEEDS: u32 = 3;
const CAP: u32 = 1000;

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let (chosen, mut others): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| BUGS.iter().any(|bug| bug.target == argument));
    if others.len() > 1 {
        return Err(
            format!("only one of {others:?} can be a path, and none is a bug's target").into()
        );
    }
    let canonical = |path| fs::canonicalize(&path).map_err(|error| format!("{path}: {error}"));
    let binary = others.pop().map(canonical).transpose()?;
    let mut searches = vec![("`camwheel fuzz`", Search::Guided), ("Unguided", Search::Unguided)];
    searches.extend(binary.as_deref().map(|binary| ("cargo-fuzz", Search::CargoFuzz(binary))));

    let headings = String::from_iter(searches.iter().map(|(heading, _)| format!(" {heading} |")));
    println!("| Bug | Target |{headings}\n|---|---|{}", "--:|".repeat(searches.len()));
    for &bug in
        BUGS.iter().filter(|bug| chosen.is_empty() || chosen.iter().any(|it| it == bug.target))
    {
        let planted = Planted::new(bug)?;
        let mut row = format!("| {} | `{}` |", bug.kind, bug.target);
        for (heading, search) in &searches {
            let counts = (0..SEEDS).map(|seed| search.runs_to_find(&planted, seed, CAP));
            let counts = counts.collect::<Result<Vec<_>>>()?;
            eprintln!("{}, {heading}: {counts:?}", bug.target);
            row += &format!(" {} |", cell(&counts));
        }
        println!("{row}");
    }
    Ok(())
}

/// The median, in which a miss counts as more than any find, and how many seeds found it if not all did.
fn cell(counts: &[Option<u32>]) -> String {
    let mut found = Vec::from_iter(counts.iter().flatten());
    found.sort_unstable();
    let median = found.get(counts.len() / 2).map_or(format!("over {CAP}"), ToString::to_string);
    match found.len() {
        0 => "not found".to_owned(),
        all if all == counts.len() => median,
        some => format!("{median} ({some} of {})", counts.len()),
    }
}
