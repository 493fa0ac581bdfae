//! Differential testing of the compiler: a [`Case`] is a random program and what its host does, and [`check`] runs
//! it both compiled and under a plain reference evaluator that shares no code with the compiler or the runtime.

mod compiled;
mod externs;
mod generator;
mod print;
mod reference;
mod shrink;
mod snapshot;
mod tree;

pub use compiled::{BySiblingCalls, Coverage, Disagreement, check};
pub use shrink::shrink;
pub use tree::Case;
