//! *Red Planet*: Martian football, in which damage is physics and every hit is a transfer of score.
//!
//! [`RedPlanet`] hosts the controllers. It has no data or state of its own: params describe the vehicles and the
//! [`Arena`], and all that changes is in the entities' fields.

mod arena;
mod armour;
/// Generated from `interface.ctl`.
pub mod bindings;
mod body;
mod game;
mod impact;
mod limits;
mod motion;
mod ray;

pub use crate::tesla::params::ParamError;
pub use arena::{Arena, Block};
pub use game::RedPlanet;
pub use limits::check_params;

/// The module `red_planet`, which the game's controllers import and from which [`bindings`] is generated.
pub const INTERFACE_TEXT: &str = include_str!("interface.ctl");
