//! What the language's larger constructs do when they run.

mod controllers;
mod data;
mod functions;
mod packing;
mod recursion;
mod scripts;
mod tasks;
mod values;

use camwheel_compiler::debug::DebugFile;
use camwheel_compiler::stepping::{Steppable, recompile};
use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_runtime::{Engine, Fault, state_words};

use crate::hostless::{image, load};
use crate::logs::play;

/// What a program logs in `start` and some frames, joined by `; `.
#[track_caller]
fn said(source: &str, frames: u32) -> String {
    play(&image(source), frames).0.join("; ")
}

/// The explanation of the fault that a program meets in `start` or its first ten frames.
#[track_caller]
fn fault(source: &str) -> String {
    failure(source).1
}

#[track_caller]
fn typed_fault(source: &str) -> Fault {
    failure(source).0
}

#[track_caller]
fn failure(source: &str) -> (Fault, String) {
    let image = image(source);
    let mut words = vec![0; state_words(load(&image).shape())];
    let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
    let played =
        engine.start(&mut ()).and_then(|()| (0..10).try_for_each(|_| engine.step(&mut ())));
    let failure = played.expect_err("it should fault");
    (failure.fault, engine.explain(failure).to_string())
}

/// The same program, as a debugger compiles it.
fn steppable(source: &str) -> Steppable {
    recompile(&DebugFile { name: "test.ctl".to_owned(), text: source.to_owned() }, &[], &[])
        .unwrap()
}

/// The message with which a program is refused for passing a limit.
#[track_caller]
fn refusal(source: &str) -> String {
    let refused = compile(Source::new("test.ctl", source), &FileResolver::new()).err();
    refused.filter(|it| it.is_limit()).expect("it should pass a limit").to_string()
}
