//! What the language's larger constructs do when they run.

mod controllers;
mod functions;
mod values;

use camwheel_runtime::{Engine, state_words};

use crate::logs::{image, load, play};

/// What a program logs in `start` and some frames, joined by `; `.
#[track_caller]
fn said(source: &str, frames: u32) -> String {
    play(&image(source), frames).0.join("; ")
}

/// The explanation of the fault that a program meets in `start` or its first ten frames.
#[track_caller]
fn fault(source: &str) -> String {
    let image = image(source);
    let mut words = vec![0; state_words(load(&image).shape())];
    let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
    let played =
        engine.start(&mut ()).and_then(|()| (0..10).try_for_each(|_| engine.step(&mut ())));
    engine.explain(played.expect_err("it should fault")).to_string()
}
