//! Taking a snapshot into an edited program. Every image here is stripped.

mod forged;
mod properties;
mod slots;
mod states;
mod variables;

use camwheel_compiler::strip;
use camwheel_runtime::{Engine, Event, Events, Game, SnapshotError, state_words};

use crate::hostless::{image, load};

type Run<G = ()> = Engine<'static, G>;

/// Every program may `emit say(n);`.
#[track_caller]
fn hosted<G: Game>(source: &str, game: G) -> Run<G> {
    let program = load(strip(&load(&image(&format!("event say(n: i32);\n{source}")))).leak());
    Engine::new(program, vec![0; state_words(program.shape())].leak(), game).unwrap()
}

#[track_caller]
fn played(source: &str, frames: u32) -> Run {
    let mut run = hosted(source, ());
    run.start(&mut ()).unwrap();
    hear(&mut run, frames);
    run
}

/// What is said in the next frames.
#[track_caller]
fn hear(run: &mut Run<impl Game>, frames: u32) -> Vec<i32> {
    let mut heard = Vec::new();
    for _ in 0..frames {
        let stepped = run.step(&mut Events(|event: Event<'_>| heard.push(event.arguments[0])));
        stepped.unwrap_or_else(|failure| panic!("{}", run.explain(failure)));
        assert_eq!(run.check(), Ok(()));
    }
    heard
}

fn save(run: &Run<impl Game>) -> Vec<u8> {
    run.snapshot(&mut vec![0; run.snapshot_bytes()]).unwrap().to_vec()
}

/// Gives the report. Either way the result must be a state that the program could have saved itself.
#[track_caller]
fn take_up(run: &mut Run<impl Game>, snapshot: &[u8]) -> Result<Vec<String>, SnapshotError> {
    let (before, mut report) = (save(run), Vec::new());
    let restored = run.restore_reporting(snapshot, |change| report.push(change.to_string()));
    let after = save(run);
    assert!(
        restored.is_ok() || before == after && report.is_empty(),
        "a refusal changed something"
    );
    assert_eq!(run.restore_exact(&after), Ok(()));
    restored.map(|()| report)
}

/// `source`, with each first text replaced by the second.
#[track_caller]
fn edit(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "there is no `{from}`");
        source.replace(from, to)
    })
}

/// Plays some frames, edits the program, and takes the snapshot into a run of that which is under way.
#[track_caller]
fn try_patch(
    source: &str,
    frames: u32,
    edits: &[(&str, &str)],
) -> (Run, Result<Vec<String>, SnapshotError>) {
    let mut run = played(&edit(source, edits), 0);
    let report = take_up(&mut run, &save(&played(source, frames)));
    (run, report)
}

#[track_caller]
fn patch(source: &str, frames: u32, edits: &[(&str, &str)]) -> (Run, Vec<String>) {
    let (run, report) = try_patch(source, frames, edits);
    (run, report.unwrap_or_else(|refusal| panic!("{refusal}")))
}

#[track_caller]
fn assert_refused(source: &str, frames: u32, edits: &[(&str, &str)], cause: &str) {
    let refusal = try_patch(source, frames, edits).1.expect_err("it should be refused").to_string();
    assert!(refusal.contains(cause), "{refusal}");
}

/// The report has just one line for each phrase, in order.
#[track_caller]
fn assert_report(report: &[String], phrases: &[&str]) {
    let mut pairs = report.iter().zip(phrases);
    assert!(
        report.len() == phrases.len() && pairs.all(|(line, phrase)| line.contains(phrase)),
        "{report:#?}"
    );
}

const RENUMBERED: &str = "have other numbers";
