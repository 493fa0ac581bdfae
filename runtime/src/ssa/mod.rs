//! Serious Sam Advance (Game Boy Advance, European release).

mod cartridge;
mod kinds;
mod successors;

pub use cartridge::{Cartridge, CartridgeError, Level};
pub use kinds::{has_handler, is_enemy};
pub use successors::Successors;
