//! Serious Sam Advance (Game Boy Advance, European release).

mod cartridge;

pub use cartridge::{Cartridge, CartridgeError, Level};
