//! The real first level, from a cartridge image, played by the autopilot.

use std::fs;

use camwheel_lab::{
    console::Transcript,
    run::{Run, Storage},
    target::Target,
};
use camwheel_tests::{Result, original_data};

pub fn real_level_1_plays_to_its_exit() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("ssa.gba");
    fs::write(&path, original_data::level_1_cartridge()?.bytes)?;
    let level = 1;
    let mut plan =
        Target::open_at(camwheel_games::lab(), &path, Some(level), &mut Transcript::default())?
            .plan;
    plan.options.insert("god_mode".to_owned());

    let (mut first_storage, mut second_storage) = (Storage::default(), Storage::default());
    let [first, second] =
        [Run::new(&plan, &mut first_storage)?, Run::new(&plan, &mut second_storage)?]
            .map(|mut run| (run.finish().outcome(), run.world().frame(), run.hash()));
    assert_eq!(first.0, "exit", "{first:?}");
    assert_eq!(first, second);
    Ok(())
}
