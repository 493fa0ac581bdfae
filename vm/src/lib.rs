//! Everything that executes bytecode.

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

pub mod arithmetic;
pub mod level_script;
mod value;

pub use value::ValueType;
