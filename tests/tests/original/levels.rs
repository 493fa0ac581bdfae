//! The real levels, played by the autopilot from export files and from a cartridge image.

use std::path::Path;

use camwheel_games::ssa::{ExportLevel, ScriptSource, scripts::dump::dump};
use camwheel_lab::{
    console::Transcript,
    program::{Legend, Variable},
    run::{Checker, Class, Plan, Run, Storage},
    target::Target,
};
use camwheel_runtime::{
    SymbolClass,
    ssa::{Level, math::units},
};
use camwheel_tests::{
    Result,
    original_data::{GameFiles, MAPS},
    read_json,
};
use serde_json::Value;

/// The campaign's levels whose maps are among the data.
pub const CAMPAIGN: [u8; 9] = [1, 2, 3, 4, 6, 7, 8, 10, 12];
/// The same of the arenas.
pub const ARENAS: [u8; 3] = [13, 14, 15];

fn open(path: &Path, level: u8) -> Result<Plan> {
    let console = &mut Transcript::default();
    Ok(Target::open_at(camwheel_games::lab(), path, Some(level.into()), console)?.plan)
}

pub fn exits_from_its_export(files: &GameFiles, level: u8) -> Result {
    exits(open(&files.export(level), level)?)
}

pub fn exits_from_a_cartridge(files: &GameFiles, level: u8) -> Result {
    exits(open(&files.cartridge(), level)?)
}

fn exits(mut plan: Plan) -> Result {
    plan.options.insert("god_mode".to_owned());
    ends_cleanly(&plan, "exit")
}

pub fn is_survived(files: &GameFiles, level: u8) -> Result {
    let mut plan = open(&files.export(level), level)?;
    plan.set_param("difficulty", "0")?;
    ends_cleanly(&plan, "exit")
}

pub fn a_match_of_four_ends(files: &GameFiles, level: u8) -> Result {
    for path in [files.export(level), files.cartridge()] {
        let mut plan = open(&path, level)?;
        plan.set_param("players", "4")?;
        plan.set_param("kill_limit", "5")?;
        ends_cleanly(&plan, "match_over")?;
    }
    Ok(())
}

/// As `run --check`.
fn ends_cleanly(plan: &Plan, outcome: &str) -> Result {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let program = *run.program();
    let legend = Legend::of(&program)?;
    let mut checker = Checker::new(&legend, program);
    while run.ending().is_none() {
        run.advance(&mut checker);
        checker.end_frame(&run);
    }
    let found = checker.findings().iter().filter(|found| found.signature.class != Class::Quirk);
    assert_eq!(Vec::from_iter(found.map(ToString::to_string)), [""; 0]);
    assert_eq!(run.finish().outcome(), outcome, "in frame {}", run.world().frame());
    Ok(())
}

pub fn the_bosses_waves_are_derived(files: &GameFiles) -> Result {
    for (level, expected) in [
        (6, ["[[11, 12], [0, 0]]", "[[25, 26], [255, 255]]"]),
        (12, ["[[0, 0], [9, 10]]", "[[255, 255], [20, 21]]"]),
    ] {
        for path in [files.export(level), files.cartridge()] {
            let (plan, mut storage) = (open(&path, level)?, Storage::default());
            let run = Run::new(&plan, &mut storage)?;
            for (name, expected) in ["wave_scripts", "wave_counters"].into_iter().zip(expected) {
                let param = Variable::find(run.program(), SymbolClass::Param, name)?;
                assert_eq!(param.within(run.world()).to_string(), expected, "{path:?}");
            }
        }
    }
    Ok(())
}

pub fn exports_have_the_cartridges_scripts(files: &GameFiles) -> Result {
    let console = &mut Transcript::default();
    let cartridge = ScriptSource::read(&files.cartridge(), console)?;
    for level in MAPS {
        let export = ScriptSource::read(&files.export(level), console)?;
        let (number, scripts) = export.level(None)?;
        assert_eq!(Some(number), Level::new(level));
        assert_eq!(dump(scripts, number)?, dump(cartridge.level(Some(number))?.1, number)?);
    }
    Ok(())
}

pub fn every_marker_is_in_its_sector(files: &GameFiles) -> Result {
    let mut strays = Vec::new();
    for level in MAPS {
        let (plan, stated) =
            (open(&files.export(level), level)?, read_json::<Value>(&files.export(level))?);
        let map = plan.game.get::<ExportLevel>().ok_or("no export")?.export().stage()?.map;
        for marker in stated["markers"].as_array().ok_or("no markers")? {
            let [x, y] = ["x", "y"].map(|key| marker[key].as_i64().unwrap() as i16);
            let sector = map.sector_at(units(x), units(y)).0;
            if sector != marker["sector"] {
                strays.push((level, x, y, sector, marker["sector"].to_string()));
            }
        }
    }
    assert_eq!(strays, []);
    Ok(())
}
