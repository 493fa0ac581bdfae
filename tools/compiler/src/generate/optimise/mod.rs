//! Passes that make a routine shorter without changing what it does.

mod combine;
mod constants;
mod flow;
mod forms;
mod fusions;
mod propagate;
mod repeats;
mod verdicts;

pub use flow::tidy;
pub use repeats::skip_repeated_tests;

use super::code::{Code, Kind};
use super::waits::MOST_WAITS;
use camwheel_vm::verifier::MAX_INSTRUCTIONS;

/// The most rounds of all the passes. Nearly every routine settles in three.
const MOST_ROUNDS: usize = 6;

/// A routine that is longer than this after a round will not fit an image, so it gets no more.
const HOPELESSLY_LONG: usize = 3 * MAX_INSTRUCTIONS;

/// Repeats the passes while they help. Any input may still be a constant afterwards.
pub fn improve(code: &mut Code) {
    for _ in 0..MOST_ROUNDS {
        let length = code.operations.len();
        flow::tidy(code);
        combine::combine(code);
        propagate::propagate(code);
        constants::spread(code);
        combine::combine(code);
        let is_settled = !verdicts::skip_known_tests(code) && code.operations.len() == length;
        if is_settled || is_hopeless(code) {
            break;
        }
    }
    flow::tidy(code);
}

fn is_hopeless(code: &mut Code) -> bool {
    let is_too_long = |code: &Code| {
        let waits = code.operations.iter().filter(|it| matches!(it.kind, Kind::Suspend { .. }));
        code.instruction_count() > HOPELESSLY_LONG || waits.count() > MOST_WAITS
    };
    if !is_too_long(code) {
        return false;
    }
    // The round may have cut off code without dropping it.
    flow::tidy(code);
    is_too_long(code)
}

/// Leaves only what the instruction table can say.
pub fn choose_instructions(code: &mut Code) {
    flow::tidy(code);
    forms::choose_forms(code);
    combine::combine(code);
    combine::fuse_calculations(code);
    flow::tidy(code);
}
