//! Everything that bytecode calls: the pool, the scheduler and the games' intrinsics, with no heap.
//!
//! An [`Engine`] joins a verified [`Program`], the caller's words of state and a [`Game`]. The state is a [`World`],
//! which bytecode and intrinsics share without copying. An [`Observer`] hears of events, and can watch everything.
//!
//! ```
//! use camwheel_compiler::{FileResolver, Source, compile};
//! use camwheel_runtime::{Budget, Engine, Program, state_words};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let source = "start { let _ = spawn(Fuse); }
//!     controller Fuse { state Burning { wait 3; release(self); } }";
//! let image = compile(Source::new("fuse.ctl", source), &FileResolver::new())?.image;
//!
//! let program = Program::load(&image, &Budget { update_instructions: 20, ..Budget::UNLIMITED })?;
//! let mut state = vec![0; state_words(program.shape())];
//! let mut engine = Engine::new(program, &mut state, ())?;
//! engine.start(&mut ())?;
//! let mut snapshot = vec![0; engine.snapshot_bytes()];
//! engine.snapshot(&mut snapshot)?;
//! while engine.world().pool().live_count() > 0 {
//!     engine.step(&mut ())?;
//! }
//! assert_eq!(engine.world().frame(), 4);
//!
//! engine.restore(&snapshot)?;
//! assert_eq!(engine.world().pool().live_count(), 1);
//! # Ok(())
//! # }
//! ```
//!
//! Each game is a cargo feature and a module: `ssa`, `earthsiege`, `red_planet` and `battletech`. The feature `log`,
//! which is on by default, tells the `log` crate of loading, a full pool, faults, quirks and the program's `log` statements.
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

#[cfg(feature = "battletech")]
pub mod battletech;
mod bridge;
mod checkpoint;
mod context;
mod data;
#[cfg(feature = "earthsiege")]
pub mod earthsiege;
mod engine;
mod entity;
mod failure;
mod frame;
mod game;
mod hash;
#[doc(hidden)]
pub mod hooks;
mod interface;
mod link;
#[cfg(feature = "log")]
mod logging;
#[doc(hidden)]
pub mod native;
mod observer;
mod pass;
mod placement;
mod pool;
mod presence;
pub mod recording;
#[cfg(feature = "red_planet")]
pub mod red_planet;
mod schedule;
mod snapshot;
mod source;
#[cfg(feature = "ssa")]
pub mod ssa;
#[cfg(any(feature = "battletech", feature = "red_planet"))]
#[doc(hidden)]
pub mod tesla;
mod walk;
mod word;
mod world;

pub use bitflags;
#[doc(hidden)]
pub use camwheel_vm::image::PoolTotals;
pub use camwheel_vm::image::{Home, PoolSize, Schedule, Shape, Symbol, SymbolClass};
pub use camwheel_vm::{
    Budget, CodeIndex, Data, Dispatcher, EventId, ExportId, Fault, IntrinsicId, LoadError,
    MAX_DATA_BYTES, MessageId, Program, Ref, ScriptProblem, Slot, ValueType,
};
pub use checkpoint::{CheckpointError, checkpoint_words};
pub use context::Context;
pub use engine::{Engine, SetupError};
pub use entity::Entity;
pub use failure::Failure;
pub use frame::Frame;
pub use game::{Game, Role};
pub use hash::StateHash;
pub use interface::{Declaration, Interface, Mismatch};
pub use link::Link;
pub use native::{BackEnd, Interpreted, Translation};
pub use observer::{Event, Events, Observer, Quirk, Stage};
#[doc(hidden)]
pub use placement::{Placed, Placement};
pub use pool::{Pool, PoolPart};
pub use schedule::Scheduler;
pub use snapshot::{Change, Happening, Name, Obstacle, SnapshotError};
#[doc(hidden)]
pub use snapshot::{Extras, Kept, kept_by_largest_wait, snapshot_program};
#[doc(hidden)]
pub use source::state_name;
pub use source::{Explanation, LogMessage, Logs, SourceLine, Text};
#[doc(hidden)]
pub use source::{LogPoints, Place};
pub use word::{Array, Field, Fixed, Global, Word};
pub use world::{Totals, World, fail_spawn, slot_bytes, state_words};

/// Where this crate was built from, for the dependency lines that `camwheel new` writes.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
