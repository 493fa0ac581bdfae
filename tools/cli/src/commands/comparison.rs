//! Showing a comparison, for `diff` and `replay --with`.

use camwheel_compiler::text::counted;
use camwheel_lab::{
    console::Console,
    diff::{Comparison, Coverage, Divergence, Names, Subject, Unmatched, Verdict},
    error::{Error, Result},
};
use serde::Serialize;

/// Names of one group that are printed before the rest are only counted.
const MOST_LISTED: usize = 40;

#[derive(Serialize)]
struct Report<'a> {
    verdict: Verdict,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    coverage: &'a Coverage,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Place<'a> {
    Found(&'a Divergence),
    Nowhere { frame: () },
}

/// Prints it, with a name for each side, and refuses it if it settles nothing. `agreement` is the line for sides that agree.
pub fn report(
    comparison: &Comparison,
    sides: [&str; 2],
    agreement: &str,
    json: bool,
    console: &mut dyn Console,
) -> Result {
    let (verdict, coverage) = (comparison.verdict(), &comparison.coverage);
    let divergence =
        comparison.divergence.as_deref().filter(|_| verdict != Verdict::NothingCompared);
    if json {
        let place = divergence.map_or(Place::Nowhere { frame: () }, Place::Found);
        console.json(&Report { verdict, place, coverage })?;
    } else {
        if let Some(divergence) = divergence {
            print_divergence(divergence, sides, console)?;
        } else if verdict == Verdict::Agree {
            writeln!(console, "{agreement}")?;
        }
        print_coverage(coverage, sides, console)?;
    }
    match verdict {
        Verdict::Agree | Verdict::Differ => Ok(()),
        Verdict::Unmatched => Err(unmatched(&coverage.unmatched, sides)),
        Verdict::NothingCompared => Err(Error::unable(format_args!(
            "nothing was compared: {} and {} have nothing in common, {}",
            sides[0],
            sides[1],
            if coverage.frames_compared == 0 {
                "not even a frame"
            } else {
                "no field, global, event or hash"
            }
        ))),
    }
}

fn unmatched(names: &[Unmatched], sides: [&str; 2]) -> Error {
    let mut text = String::new();
    for Unmatched { side, what, name, nearest } in names {
        let (own, other, what) = (sides[*side], sides[1 - side], what.noun());
        text +=
            &format!("the {what} `{}` of {own} matches nothing in {other}", name.escape_debug());
        text += &match nearest {
            Some(nearest) if nearest == name => {
                ", which never gives it in the same place".to_owned()
            }
            Some(nearest) => format!("; the nearest is `{}`", nearest.escape_debug()),
            None => String::new(),
        };
        text += "\n       ";
    }
    Error::unable(text + "Give both sides the same names, or leave one out with `--ignore NAME`.")
}

fn print_divergence(
    divergence: &Divergence,
    sides: [&str; 2],
    console: &mut dyn Console,
) -> Result {
    let Divergence { frame, subject, a, b, targets, events } = divergence;
    let [a, b] =
        [(0, a), (1, b)].map(|(side, value)| match targets.as_ref().map(|keys| keys[side].get()) {
            Some("null") if value.get() != "null" => format!("{value}, a ref to no live entity"),
            None | Some("null") => value.to_string(),
            Some(key) => format!("{value}, a ref to the entity whose key is {key}"),
        });
    let subject = match subject {
        Subject::Entity { slot, field } => format!("slot {slot}, field {}", field.escape_debug()),
        Subject::KeyedEntity { key_field, key, field } => {
            format!("{} {key}, field {}", key_field.escape_debug(), field.escape_debug())
        }
        Subject::Global { global } => format!("global {}", global.escape_debug()),
        Subject::Key { key } => format!("key {}", key.escape_debug()),
        Subject::Event => "an event".to_owned(),
        Subject::Hash => {
            "only the hash: the difference is in state that the traces do not show".to_owned()
        }
        Subject::Length => "which only one side has".to_owned(),
    };
    let width = sides.iter().map(|side| side.chars().count()).max().unwrap_or(0);
    writeln!(
        console,
        "frame {frame}, {subject}\n  {:width$}  {a}\n  {:width$}  {b}",
        sides[0], sides[1]
    )?;
    for (side, frames) in sides.iter().zip(events).filter(|(_, frames)| !frames.is_empty()) {
        writeln!(console, "\nevents around it in {side}")?;
        for events in frames {
            events
                .iter()
                .try_for_each(|event| writeln!(console, "  frame {}  {event}", events.frame))?;
        }
    }
    writeln!(console)
}

fn print_coverage(coverage: &Coverage, sides: [&str; 2], console: &mut dyn Console) -> Result {
    let (values, frames) =
        (counted(coverage.values_compared, "value"), counted(coverage.frames_compared, "frame"));
    writeln!(console, "compared {values} in {frames}")?;
    print_names(&coverage.compared, console)?;
    if let Some(refs) = coverage.refs.as_ref().filter(|refs| !refs.is_empty()) {
        writeln!(console, "  read as refs: {}", listed(refs))?;
    }
    for (side, names) in [&coverage.only_a, &coverage.only_b].into_iter().enumerate() {
        let skipped = coverage.frames_skipped[side];
        if skipped > 0 || !names.is_empty() {
            writeln!(console, "only in {}", sides[side])?;
        }
        if skipped > 0 {
            writeln!(console, "  frames: {skipped}")?;
        }
        print_names(names, console)?;
    }
    if !coverage.ignored.is_empty() {
        writeln!(console, "ignored")?;
    }
    print_names(&coverage.ignored, console)
}

fn print_names(groups: &Names, console: &mut dyn Console) -> Result {
    groups
        .iter()
        .try_for_each(|(group, names)| writeln!(console, "  {}s: {}", group.noun(), listed(names)))
}

fn listed(names: &[String]) -> String {
    let mut listed =
        Vec::from_iter(names.iter().take(MOST_LISTED).map(|name| name.escape_debug().to_string()));
    if names.len() > MOST_LISTED {
        listed.push(format!("and {} more", names.len() - MOST_LISTED));
    }
    listed.join(", ")
}
