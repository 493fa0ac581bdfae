//! The campaign's scripts as text.

use std::num::NonZeroU32;

use camwheel_compiler::Source;
use camwheel_games::ssa::scripts::{
    dump::dump,
    patch::patch,
    stand_in::{self, Action, DEFAULT_FRAME_LIMIT, Settings},
};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_tests::{Result, original_data::script_cartridge};

pub fn every_level_makes_the_round_trip() -> Result {
    let image = script_cartridge()?;
    let cartridge = Cartridge::new(&image.bytes)?;
    let mut scripts = 0;
    for level in Level::all() {
        let text = dump(cartridge.scripts(level), level)?;
        scripts += text.lines().filter(|line| line.starts_with("script ")).count();
        assert!(!text.contains("type "), "level {level} spawns a type with no name");
        let patched = patch(&cartridge, Source::new("dump", text))?;
        assert!(patched.bytes == image.bytes && patched.warnings.is_empty(), "level {level}");
    }
    assert_eq!(scripts, 116);
    Ok(())
}

pub fn an_edited_wave_runs_as_edited() -> Result {
    const WEREBULL: u16 = 206;
    let image = script_cartridge()?;
    let cartridge = Cartridge::new(&image.bytes)?;
    let level = Level::new(1).ok_or("no level 1")?;
    let mut text = dump(cartridge.scripts(level), level)?;
    let first_entry = text.find("\n        ").ok_or("no wave")?;
    text.insert_str(first_entry, "\nwerebull at 12, -34");
    let patched = patch(&cartridge, Source::new("dump", text))?;

    let mut expected = spawns(&cartridge, level)?;
    expected.insert(0, (WEREBULL, 12, -34));
    assert_eq!(spawns(&Cartridge::new(&patched.bytes)?, level)?, expected);
    Ok(())
}

/// The type and position of all that a level's scripts spawn, each run alone.
fn spawns(cartridge: &Cartridge<'_>, level: Level) -> Result<Vec<(u16, i16, i16)>> {
    let settings =
        Settings { ticks: 3, lifetime: NonZeroU32::MIN, frame_limit: DEFAULT_FRAME_LIMIT };
    let scripts = cartridge.scripts(level);
    let mut spawns = Vec::new();
    for (id, _) in scripts.iter() {
        for event in stand_in::run(scripts, &[id], settings)?.events {
            if let Action::Spawn(spawn) = event.action {
                spawns.push((spawn.kind, spawn.x, spawn.y));
            }
        }
    }
    Ok(spawns)
}
