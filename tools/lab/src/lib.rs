//! Runs, replays, compares, fuzzes and debugs a program, in any game. It knows no game and no terminal.
//!
//! A game joins in through a [`Kit`]. A [`Lab`] is a list of kits, and opens targets for them. A [`Plan`](run::Plan) is
//! the plain data that fixes a run, a [`Run`](run::Run) plays it, and a [`Replay`](replay::Replay) is a stored plan.
//!
//! What is hidden from this documentation is shared between Camwheel's own crates, and may change in any release.

pub mod console;
#[doc(hidden)]
pub mod debug;
#[doc(hidden)]
pub mod diff;
pub mod error;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod fuzz;
pub mod kit;
mod lab;
#[doc(hidden)]
pub mod live;
mod outlook;
#[doc(hidden)]
pub mod program;
mod released;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod scenario;
pub mod script;
#[doc(hidden)]
pub mod suggestion;
#[doc(hidden)]
pub mod target;
#[doc(hidden)]
pub mod test_blocks;
mod testing;
#[doc(hidden)]
pub mod view;

pub use error::{Error, Result};
#[cfg(feature = "arbitrary")]
#[doc(inline)]
pub use fuzz::external as fuzzing;
pub use kit::Kit;
pub use lab::{Bundle, Lab};
pub use run::Class;
pub use testing::Played;
