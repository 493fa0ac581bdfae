//! Passes that make a routine shorter without changing what it does.

mod combine;
mod flow;
mod forms;
mod propagate;
mod verdicts;

use super::code::Code;

/// The most rounds of all the passes. Nearly every routine settles in three.
const MOST_ROUNDS: usize = 6;

/// Repeats the passes while they help. Any input may still be a constant afterwards.
pub fn improve(code: &mut Code) {
    for _ in 0..MOST_ROUNDS {
        let length = code.operations.len();
        flow::tidy(code);
        combine::combine(code);
        propagate::propagate(code);
        combine::combine(code);
        if !verdicts::skip_known_tests(code) && code.operations.len() == length {
            break;
        }
    }
    flow::tidy(code);
}

/// Leaves only what the instruction table can say.
pub fn choose_instructions(code: &mut Code) {
    forms::choose_forms(code);
    combine::combine(code);
    combine::fuse_narrowing(code);
    flow::tidy(code);
}

pub use flow::tidy;
