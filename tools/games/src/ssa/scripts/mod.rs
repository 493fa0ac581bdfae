//! Examining and editing a cartridge's level scripts with no map.

pub mod differences;
pub mod dump;
pub mod lint;
pub mod listing;
pub mod patch;
pub mod stand_in;
pub(super) mod stored;
