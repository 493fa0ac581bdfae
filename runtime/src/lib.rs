//! Everything that bytecode calls: the pool, the scheduler and the games' intrinsics, with no heap.
//!
//! An [`Engine`] joins a verified [`Program`], the caller's words of state and a [`Game`]. The state is a [`World`],
//! which bytecode and intrinsics share without copying. An [`Observer`] hears of events, and can watch everything.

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

#[cfg(feature = "battletech")]
pub mod battletech;
mod bridge;
mod context;
#[cfg(feature = "earthsiege")]
pub mod earthsiege;
mod engine;
mod failure;
mod game;
mod hash;
mod interface;
mod observer;
mod pool;
#[cfg(feature = "red_planet")]
pub mod red_planet;
mod scheduler;
mod snapshot;
#[cfg(feature = "ssa")]
pub mod ssa;
#[cfg(any(feature = "battletech", feature = "red_planet"))]
pub mod tesla;
mod word;
mod world;

pub use bitflags;
pub use camwheel_vm::image::{Shape, Symbol, SymbolClass};
pub use camwheel_vm::{
    Budget, CodeIndex, EventId, ExportId, Fault, IntrinsicId, LoadError, MessageId, Program, Ref,
    Slot, ValueType,
};
pub use context::Context;
pub use engine::{Engine, SetupError};
pub use failure::Failure;
pub use game::{Game, Role};
pub use hash::StateHash;
pub use interface::{Interface, Mismatch};
pub use observer::{Event, Events, Observer, Quirk};
pub use pool::{Entity, Pool};
pub use scheduler::Frame;
pub use snapshot::SnapshotError;
pub use word::{Array, Field, Fixed, Global, Word};
pub use world::{Totals, World, slot_bytes, state_words};
