//! A game that is written in C: the functions that its callbacks call, and the [`Game`](camwheel_runtime::Game) that
//! calls it. The static library and the tools' loader both build on this crate, so one C source gives one run in both.
//!
//! `camwheel.h` documents it, and states what its callers promise. As Rust, it may change in any release.

#![no_std]

mod callbacks;
mod handle;
mod item;
mod linking;
mod memory;
mod state;
pub mod text;
mod types;

pub use callbacks::*;
pub use handle::*;
pub use item::Item;
pub use linking::*;
pub use memory::Memory;
pub use state::*;
