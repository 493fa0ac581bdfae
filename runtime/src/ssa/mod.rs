//! Serious Sam Advance (Game Boy Advance, European release).

/// Generated from `interface.ctl`.
pub mod bindings;
mod cartridge;
#[doc(hidden)]
pub mod combat;
mod game;
mod kinds;
pub mod map;
pub mod math;
pub mod movers;
#[doc(hidden)]
pub mod space;
mod successors;

#[doc(hidden)]
pub use cartridge::MovedArray;
pub use cartridge::{Cartridge, CartridgeError, CartridgeTable, Level, LevelError, Param};
pub use game::{Animations, Ssa, Stage, State};
pub use kinds::{has_handler, is_enemy};
#[doc(hidden)]
pub use successors::Successors;

use crate::{Schedule, Shape};

/// The module `ssa`, which the game's controllers import and from which [`bindings`] is generated.
pub const INTERFACE_TEXT: &str = include_str!("interface.ctl");

/// The shape of a [`World`](crate::World) that has just the interface, for using the native code with no program.
#[doc(hidden)]
pub const INTERFACE_SHAPE: Shape = {
    let mut shape = Shape::new(100, 36, 415);
    shape.schedule = Schedule::SwapLast;
    shape
};
