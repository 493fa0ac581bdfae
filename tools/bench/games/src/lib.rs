//! Planted bugs, and how many runs it takes to find each. The bench `planted` tabulates that.

mod bugs;
mod planting;
mod searches;

pub use bugs::{BUGS, Bug};
pub use planting::Planted;
pub use searches::Search;

/// Whatever goes wrong ends the measurement.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
