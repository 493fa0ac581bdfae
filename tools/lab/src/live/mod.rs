//! A game that a person plays while its program is edited. It knows no socket: a [`Session`] answers JSON with JSON.
//!
//! Its past is kept twice. *Takes* hold what is needed to play any frame again, one for each program that has played.
//! *Reels* hold what the page shows.

pub mod controls;
mod game;
mod messages;
mod reel;
mod session;
mod stage;
mod take;

pub use controls::Controls;
pub use game::Memory;
pub use session::{Session, TabId};
