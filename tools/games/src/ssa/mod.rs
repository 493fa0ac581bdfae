//! Serious Sam Advance's kit, with its cartridge, its level scripts, maps as people write them, and an autopilot.

mod autopilot;
mod builder;
mod campaign;
mod cartridge;
mod commands;
mod compressor;
mod export;
mod files;
mod kit;
mod level;
pub mod level_text;
mod map_source;
mod released;
mod scenario;
mod scenery;
mod scoreboard;
mod script_source;
pub mod scripts;
mod threads;
mod waves;

pub use builder::{BuildError, BuiltMap, build, build_as_stored};
pub use compressor::compress;
pub use export::{Export, ExportLevel};
pub use kit::SsaKit;
pub use level::{CartridgeLevel, Level, LevelScripts};
pub use map_source::AuthoredMap;
pub use script_source::ScriptSource;
