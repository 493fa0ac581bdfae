//! One of the game's scripts, under the bundled stand-in natives.

use camwheel_lab::{
    program::Variable,
    run::{Ending, Run, Storage},
};
use camwheel_runtime::{Event, Observer, SymbolClass, World};
use camwheel_tests::{Result, sky};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Case, hash::fnv_1a};

const IDS_A_MODULE: usize = 4096;
/// The length of the param `extra`.
const MOST_EXTRA: usize = 32;

#[derive(Deserialize)]
struct Input {
    script: usize,
    seed: u32,
    extra: Vec<u32>,
}

/// Each call of a native: its update, its number, its count of arguments, and those.
struct Calls(Vec<Vec<u32>>);

impl Observer for Calls {
    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        let words = event.arguments.iter().take(2 + event.arguments[1] as usize);
        self.0.push([world.frame()].into_iter().chain(words.map(|&word| word as u32)).collect());
    }
}

pub fn run(case: &Case) -> Result<Value> {
    let Input { script, seed, extra } = case.input()?;
    let mut plan = sky::plan(script / IDS_A_MODULE)?.clone();
    plan.seed = seed;
    let mut words = Vec::from_iter(extra.iter().map(|&value| value as i32));
    words.resize(MOST_EXTRA, 0);
    let params = [
        ("script", vec![(script % IDS_A_MODULE) as i32]),
        ("extra", words),
        ("extra_count", vec![extra.len() as i32]),
    ];
    plan.params.extend(params.map(|(name, words)| (name.to_owned(), words)));

    let (storage, mut calls) = (&mut Storage::default(), Calls(Vec::new()));
    let mut run = Run::new(&plan, storage)?;
    let ending = loop {
        match run.advance(&mut calls) {
            Some(Ending::Failed(failure)) => return Err(failure.into()),
            Some(ending) => break ending,
            None => {}
        }
    };

    let (program, world) = (run.program(), run.world());
    let global =
        |name| Variable::find(program, SymbolClass::Global, name).map(|it| it.words(world));
    let actor = world.pool().live().next().ok_or("nothing runs the script")?;
    let compact = Variable::find(program, SymbolClass::Field, "compact")?;
    let state = global("variables")?.iter().chain(compact.values(actor));
    let first = calls.0.iter().take(3).map(|call| [&call[..2], &call[3..]].concat());
    Ok(json!({
        "outcome": ending.outcome(),
        "updates": world.frame(),
        "instructions": global("instructions")?.get(0),
        "calls": global("calls")?.get(0),
        "first": Vec::from_iter(first),
        "calls_hash": fnv_1a(calls.0.concat()),
        "state_hash": fnv_1a(state.map(i32::cast_unsigned)),
    }))
}
