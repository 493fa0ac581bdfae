//! Everything that executes bytecode, with no heap, no unsafe code and no panic.
//!
//! [`Program::load`] verifies an [`image`] in place and proves how long each update can take. An [`Interpreter`] runs
//! it against an [`Environment`], which `camwheel-runtime` provides; most embedders need only that crate.

#![no_std]
#![cfg_attr(
    not(test),
    deny(
        clippy::panic,
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::float_arithmetic
    )
)]

#[macro_use]
mod macros;
#[macro_use]
pub mod instruction;

pub mod arithmetic;
mod fault;
pub mod image;
mod interpreter;
pub mod level_script;
mod machine;
mod value;
pub mod verifier;

pub use fault::Fault;
pub use instruction::CodeIndex;
pub use interpreter::{Dispatcher, Environment, Interpreter, Trap};
pub use machine::*;
pub use value::ValueType;
pub use verifier::{Budget, EntryPoint, LoadError, Program};
