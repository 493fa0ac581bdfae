//! The real first level, from a cartridge image, played by the autopilot.

use std::fs;

use camwheel::{
    console::Console,
    error,
    run::{Host, Player, Run},
    target::Target,
};
use camwheel_runtime::StateHash;
use camwheel_tests::{Result, original_data};

/// Plays to the end, and gives the outcome, the last frame and its hash.
struct ToTheEnd;

impl Player for ToTheEnd {
    type Output = (String, u32, StateHash);

    fn play<G: Host>(self, mut run: Run<'_, G>) -> error::Result<Self::Output> {
        loop {
            if let Some(ending) = run.advance(&mut ()) {
                let engine = run.engine();
                return Ok((ending.outcome().to_owned(), engine.world().frame(), engine.hash()));
            }
        }
    }
}

pub fn real_level_1_plays_to_its_exit() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("ssa.gba");
    fs::write(&path, original_data::level_1_cartridge()?.bytes)?;
    let level = camwheel::cartridge::parse_level("1")?;
    let mut plan = Target::open_at(&path, Some(level), &mut Console::new())?.plan;
    plan.options.insert("god_mode".to_owned());

    let first = plan.play(ToTheEnd)?;
    assert_eq!(first.0, "exit", "{first:?}");
    assert_eq!(plan.play(ToTheEnd)?, first);
    Ok(())
}
