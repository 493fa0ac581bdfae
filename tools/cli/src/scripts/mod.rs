//! Examining a cartridge's level scripts with no map.

pub mod lint;
pub mod listing;
pub mod stand_in;
