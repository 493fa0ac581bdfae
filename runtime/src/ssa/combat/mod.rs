//! Damage and blasts.

mod blast;
mod damage;
mod requests;

pub use blast::Blast;
pub(super) use damage::{Beneficiary, damage};
pub(super) use requests::send_request;
