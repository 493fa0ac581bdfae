//! Differential testing of the compiler: a [`Case`] is a random program and what its host does, and [`check`] runs
//! it both compiled and under a plain reference evaluator that shares only its trigonometry with the product.

mod compiled;
mod constructs;
mod data;
mod externs;
mod generator;
mod print;
mod reference;
mod shrink;
mod snapshot;
mod tree;
mod types;

use std::{env, ops::Range};

use arbitrary::Unstructured;

pub use compiled::{ByMatch, BySiblingCalls, Coverage, Disagreement, check, check_runs};
pub use constructs::Construct;
pub use shrink::shrink;
pub use tree::Case;

const BYTES_PER_CASE: usize = 32 << 10;

/// The seeds to try: `CAMWHEEL_CASES` of them, or else `cases`, from `CAMWHEEL_SEED` on.
pub fn seeds(cases: u64) -> Range<u64> {
    let setting = |name| {
        let text = env::var(name).ok()?;
        Some(text.parse().unwrap_or_else(|_| panic!("{name} is no number")))
    };
    let first = setting("CAMWHEEL_SEED").unwrap_or(0);
    first..first + setting("CAMWHEEL_CASES").unwrap_or(cases)
}

impl Case {
    /// The same case for a seed, every time.
    pub fn of_seed(seed: u64) -> Self {
        let mut bytes = vec![0; BYTES_PER_CASE];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        Unstructured::new(&bytes).arbitrary().expect("any bytes make a case")
    }
}
