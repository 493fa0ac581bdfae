//! Serious Sam Advance's maps as people write them, and what turns them into the cartridge's bytes.

mod builder;
mod compressor;
mod map_source;

pub use builder::{BuildError, BuiltMap, build, build_as_stored};
pub use compressor::compress;
pub use map_source::AuthoredMap;
