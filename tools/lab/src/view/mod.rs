//! A whole run, in the form that the viewer's `types.js` describes.
//!
//! The state is one array of words, and a frame is what to add to it. So the page steps back as cheaply as forward.

mod camera;
mod events;
mod film;
mod header;
mod threads;
mod trace;
mod vocabulary;

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    kit::{Cell, Drawing, Table},
    program::Legend,
    replay::Divergence,
    run::{Checker, Class, Finding, Plan, Run, Signature, Storage, chief_globals},
};
pub(crate) use camera::Camera;
use events::Events;
pub(crate) use film::Film;
pub(crate) use header::header;
pub(crate) use threads::{Row, Scripts};
pub use trace::{is_trace, record_trace};

/// The most numbers in all frames together, which a browser can hold with ease.
const MAX_NUMBERS: usize = 40_000_000;
/// An empty frame costs a browser about as much as this many numbers.
const FRAME_COST: usize = 16;
/// A slot's words begin with its occupant's serial number (0 if free), its kind and its state, as an entity's own do.
const SERIAL: usize = 0;
const KIND: usize = camwheel_vm::KIND_FIELD as usize;
const STATE: usize = camwheel_vm::STATE_FIELD as usize;
const FIRST_FIELD: usize = camwheel_vm::FIRST_FIELD as usize;

/// The events that the page adds to the program's, which are numbered after them.
#[derive(Clone, Copy)]
enum Happening {
    /// A slot and its kind.
    Spawn,
    /// A slot, its kind, and the slot that takes its position or -1.
    Release,
    /// A slot and its kind.
    SkippedTurn,
    /// A text.
    Quirk,
    /// A text.
    Log,
    /// The first of the program's own.
    Declared,
}

/// Everything that the viewer shows.
#[derive(Serialize)]
pub struct Recording {
    #[serde(flatten)]
    header: Value,
    threads: Vec<Row>,
    scripts: Scripts,
    texts: Vec<String>,
    frames: Vec<Frame>,
}

/// Pairs of a distance from the last changed word and what to add; then events; then the threads, as numbers of rows.
#[derive(Default, Serialize)]
pub(crate) struct Frame(Vec<i32>, Events, Vec<i32>);

/// A frame's changes, from the index of each word that changed, rising, and what to add to it.
fn encode_changes(changes: impl Iterator<Item = (usize, i32)>) -> Vec<i32> {
    let mut last = 0;
    changes
        .flat_map(|(index, change)| [(index - std::mem::replace(&mut last, index)) as i32, change])
        .collect()
}

/// Plays a plan. The viewer opens at `divergence`, or else at the finding that is `wanted` if that shows.
pub fn record(
    title: &str,
    plan: &Plan,
    wanted: Option<&Signature>,
    divergence: Option<&Divergence>,
    progress: impl Fn(u32),
) -> Result<Recording> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let program = *run.program();
    let legend = Legend::of(&program)?;
    Drawing::new(&plan.view, plan.kit.profile(), &program).check()?;
    let (mut film, mut checker) = (Film::new(&legend), Checker::new(&legend, program));
    let mut observers = (Camera::new(&legend, &mut film), &mut checker);
    let ending = run.play_out(&mut observers, |run, (camera, checker)| {
        checker.end_frame(run);
        camera.end_frame(run);
        progress(run.world().frame());
        if camera.is_overfull() { Err(too_long(run.world().frame())) } else { Ok(()) }
    })?;

    checker.end_run(&run, wanted);
    let mut findings = checker.findings().to_vec();
    findings.retain(|finding| {
        finding.signature.class != Class::Quirk || Some(&finding.signature) == wanted
    });
    findings.sort_by_key(|finding| Some(&finding.signature) != wanted);
    let divergence = divergence.map(|divergence| {
        let text = divergence.to_string();
        json!({ "text": text, "incident": { "message": text, "frame": divergence.frame } })
    });
    let mut header = header(title, plan, &run, &legend, &film);
    header["outcome"] = json!(ending.outcome());
    header["words"] = json!(film.words());
    header["findings"] = divergence.into_iter().chain(findings.iter().map(describe)).collect();
    header["result"] = json!(run.result());
    header["tables"] = tables(&run, &legend);
    Ok(Recording {
        header,
        scripts: film.threads.scripts(&legend),
        threads: Vec::from_iter(film.threads.rows),
        texts: Vec::from_iter(film.texts),
        frames: film.frames,
    })
}

fn too_long(frame: u32) -> Error {
    let advice = match frame {
        0 => "`start` alone passes it".to_owned(),
        frame => format!("end it before frame {frame} with --frames"),
    };
    Error::unable(format_args!(
        "the run is too long for a page, whose limit is {MAX_NUMBERS} numbers; {advice}"
    ))
}

/// A finding, for the page.
pub(crate) fn describe(finding: &Finding) -> Value {
    json!({ "text": finding.to_string(), "incident": finding.incident })
}

/// What the game has to report by now, and the globals that `run` would print, for the page.
pub(crate) fn tables(run: &Run<'_>, legend: &Legend<'_>) -> Value {
    let tables = run.session().tables();
    let rows = chief_globals(run, legend, &tables).into_iter();
    let rows = rows.map(|(name, value)| vec![Cell::new(name), value]).collect();
    let mut globals =
        Table { title: "globals", columns: &["global", "value"], rows }.for_the_page(run.world());
    globals["isList"] = json!(true);
    tables.iter().map(|table| table.for_the_page(run.world())).chain([globals]).collect()
}
