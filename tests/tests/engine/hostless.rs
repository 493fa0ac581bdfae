//! Setting up and stepping a program that needs no game. What it makes is leaked, as a test can afford.

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_runtime::{Budget, Engine, Event, Events, Program, state_words};

pub const SCHEDULES: [&str; 4] = ["fair", "swap_last", "oldest_first", "by_slot"];

pub fn image(source: &str) -> Vec<u8> {
    let compiled = compile(Source::new("test.ctl", source), &FileResolver::new());
    compiled.unwrap_or_else(|errors| panic!("{errors}")).image
}

pub fn load(image: &[u8]) -> Program<'_> {
    Program::load(image, &Budget::UNLIMITED).unwrap()
}

pub fn program(source: &str) -> Program<'static> {
    load(image(source).leak())
}

pub fn engine_of(image: Vec<u8>) -> Engine<'static, ()> {
    let program = load(image.leak());
    Engine::new(program, vec![0; state_words(program.shape())].leak(), ()).unwrap()
}

pub fn started(source: &str) -> Engine<'static, ()> {
    let mut engine = engine_of(image(source));
    engine.start(&mut ()).unwrap();
    engine
}

/// The first argument of each event of the next frame.
pub fn step(engine: &mut Engine<'_, ()>) -> Vec<i32> {
    let mut heard = Vec::new();
    engine.step(&mut Events(|event: Event<'_>| heard.push(event.arguments[0]))).unwrap();
    assert_eq!(engine.check(), Ok(()));
    heard
}
