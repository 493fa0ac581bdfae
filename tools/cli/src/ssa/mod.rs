//! Serious Sam Advance's maps as people write them, and what turns them into the cartridge's bytes.

mod autopilot;
mod builder;
mod compressor;
mod level;
mod map_source;
mod threads;

pub(crate) use autopilot::Autopilot;
pub use autopilot::{Stall, Survivor, Wait};
pub use builder::{BuildError, BuiltMap, build, build_as_stored};
pub use compressor::compress;
pub(crate) use level::PROFILE;
pub use level::{CartridgeLevel, Level, LevelScripts};
pub use map_source::AuthoredMap;
pub(crate) use threads::describe_threads;
