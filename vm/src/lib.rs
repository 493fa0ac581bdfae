//! Everything that executes bytecode, with no heap, no unsafe code and no panic.
//!
//! [`Program::load`] verifies an image in place and proves how long each update can take. `camwheel-runtime` runs it, and
//! is all that most embedders need. The feature `level_script` adds the machine for Serious Sam Advance's original scripts.
//!
//! What is hidden from this documentation is shared between Camwheel's own crates, and may change in any release.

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
#[doc(hidden)]
#[macro_use]
pub mod instruction;
#[doc(hidden)]
#[macro_use]
pub mod operations;

#[doc(hidden)]
pub mod arithmetic;
mod data;
mod fault;
#[doc(hidden)]
pub mod image;
mod interpreter;
#[cfg(feature = "level_script")]
pub mod level_script;
mod machine;
mod value;
#[doc(hidden)]
pub mod verifier;

pub use data::{Data, MAX_DATA_BYTES};
#[doc(hidden)]
pub use data::{DataInstructions, DataRecord, Reading, run_data_instruction};
pub use fault::{Fault, ScriptProblem};
pub use image::{Home, PoolSize, Schedule, Shape, Symbol, SymbolClass};
pub use instruction::CodeIndex;
pub use interpreter::Dispatcher;
#[doc(hidden)]
pub use interpreter::{Environment, Interpreter, Kinds, Trap};
pub use machine::{EventId, ExportId, IntrinsicId, MessageId, Ref, Slot};
#[doc(hidden)]
pub use machine::{
    FIRST_ARGUMENT, FIRST_FIELD, FIRST_FREE_REGISTER, FIRST_GLOBAL, KIND_FIELD, MAX_ARGUMENTS,
    POOL_FIELD, SELF_REGISTER, STATE_FIELD, SlotMask, WINDOW_WORDS, Window, word,
};
pub use value::ValueType;
#[doc(hidden)]
pub use verifier::EntryPoint;
pub use verifier::{Budget, LoadError, Program};
