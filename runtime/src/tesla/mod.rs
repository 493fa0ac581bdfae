//! What *Red Planet* and *BattleTech 4.10* share of their engine: damage records, zones, routing and params.
//!
//! The originals compute in floating point. This is fixed point that saturates, so every target gives the same results.

mod damage;
mod explosion;
pub mod params;
mod vector;
mod zone;

pub use damage::{Damage, DamageType};
pub use vector::Vector;
pub use zone::{Routing, Zone, route};

/// A number with 32 bits of fraction, for what 16.16 holds too coarsely: a collision scale is near 0.0003.
pub type Wide = fixed::types::I32F32;
