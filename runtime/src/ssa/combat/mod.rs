//! Damage and blasts.

mod blast;
mod damage;

pub use blast::Blast;
pub use damage::{Beneficiary, damage};
