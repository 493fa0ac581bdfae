//! Controllers, level scripts and scenarios bundled with Camwheel.

/// The scenarios: the demo, the fountain, then the rest by name. Each is the [`file()`] `scenarios/NAME.toml`.
pub const SCENARIOS: &[&str] = include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

/// What is played when no scenario is named.
pub const DEMO: &str = "demo";

/// The map of one empty room, as TOML.
#[doc(hidden)]
pub const ROOM: &str = include_str!("../scenarios/maps/room.toml");

/// Our own Earthsiege chassis, weapons and debris, as TOML.
#[doc(hidden)]
pub const DESIGNS: &str = include_str!("../earthsiege/designs.toml");

/// The path and text of each scenario, and of every file that one names.
#[doc(hidden)]
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of a scenario, or of a file that one names.
pub fn file(path: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(known, _)| known == path).map(|&(_, text)| text)
}

/// The name and text of each module that `use name;` can import from here. `GAME/PART.ctl` is `GAME_PART`.
pub const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
