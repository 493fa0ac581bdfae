//! The corpus's own declaration of the format, on each back end.

use std::time::Duration;

use anyhow::{Context, Result};
use camwheel_runtime::{
    BackEnd, Budget, Engine, Field, Global, Program, SetupError, SymbolClass, state_words,
};

use super::State;
use crate::engine::time_frames;

mod built {
    include!(concat!(env!("OUT_DIR"), "/scripts.rs"));
}

pub(super) fn interpret(module: &[u8], frames: u32) -> Result<(Duration, State)> {
    play(module, frames, |engine| Ok(engine))
}

pub(super) fn run_natively(module: &[u8], frames: u32) -> Result<(Duration, State)> {
    play(module, frames, |engine| engine.with_native(built::Native))
}

/// `choose` gives the engine its back end.
fn play<B: BackEnd>(
    module: &[u8],
    frames: u32,
    choose: impl for<'a> FnOnce(Engine<'a, ()>) -> Result<Engine<'a, (), B>, SetupError>,
) -> Result<(Duration, State)> {
    let data = [module];
    let program = Program::load(built::IMAGE, &Budget::UNLIMITED)?.with_data(&data);
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = choose(Engine::new(program, &mut words, ())?)?;
    engine.start(&mut ())?;
    let time = time_frames(frames, |_| Ok(engine.step(&mut ())?))?;

    let symbol = |class, name: &str| {
        let found = program.symbols().find(|symbol| symbol.class == class && symbol.name() == name);
        found.with_context(|| format!("the workload has no `{name}`"))
    };
    let world = engine.world();
    let global = |name| {
        let symbol = symbol(SymbolClass::Global, name)?;
        anyhow::Ok(Vec::from_iter(
            world.array::<u32>(Global::at(symbol.index), symbol.words).iter(),
        ))
    };
    let compact = symbol(SymbolClass::Field, "compact")?;
    let (first, words) = (Field::at(compact.index.try_into()?), compact.words.try_into()?);
    let state = State {
        instructions: global("instructions")?[0],
        hash: global("hash")?[0],
        variables: global("variables")?,
        compacts: world
            .pool()
            .live()
            .flat_map(|actor| actor.array::<u16>(first, words).iter())
            .collect(),
    };
    Ok((time, state))
}
