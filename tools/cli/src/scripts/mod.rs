//! Examining a cartridge's level scripts with no map.

pub mod listing;
pub mod stand_in;
