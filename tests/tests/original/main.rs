//! Tests that need the games' own data, a module a topic. Without it they are shown as ignored.

mod cartridge;
mod earthsiege;
mod levels;
mod maps;
mod script_lint;
mod script_text;
mod shots;
mod sky;

use std::{
    process::ExitCode,
    sync::{Arc, OnceLock},
};

use camwheel_tests::{
    Result,
    original_data::{self, GameFiles},
};
use libtest_mimic::{Arguments, Trial};

/// A test, named by its function's path.
macro_rules! trial {
    ($function:path) => {
        trial(stringify!($function), $function)
    };
}

fn main() -> ExitCode {
    let mut trials = vec![
        trial!(cartridge::level_1_loads_from_a_cartridge),
        trial!(earthsiege::tables_match),
        trial!(earthsiege::random_streams_match),
        trial!(earthsiege::samson_hits_match),
        trial!(earthsiege::the_shield_gate_matches),
        trial!(earthsiege::the_reactor_latches),
        trial!(earthsiege::hull_values_match),
        trial!(earthsiege::weapon_records_make_the_round_trip),
        trial!(maps::real_maps_build_with_every_thing_in_its_sector),
        trial!(script_lint::the_campaigns_faulty_waits_are_found),
        trial!(script_text::every_level_makes_the_round_trip),
        trial!(script_text::an_edited_wave_runs_as_edited),
        trial!(shots::fly_and_bounce_in_the_egyptian_arena),
    ];
    let files = SharedFiles::default();
    trials.extend([
        files.trial("the_bosses_waves_are_derived", levels::the_bosses_waves_are_derived),
        files.trial(
            "exports_have_the_cartridges_scripts",
            levels::exports_have_the_cartridges_scripts,
        ),
        files.trial("every_marker_is_in_its_sector", levels::every_marker_is_in_its_sector),
    ]);
    for level in levels::CAMPAIGN {
        trials.extend([
            files.trial(&format!("level_{level:02}_exits_from_its_export"), move |files| {
                levels::exits_from_its_export(files, level)
            }),
            files.trial(&format!("level_{level:02}_exits_from_a_cartridge"), move |files| {
                levels::exits_from_a_cartridge(files, level)
            }),
            files.trial(&format!("level_{level:02}_is_survived"), move |files| {
                levels::is_survived(files, level)
            }),
        ]);
    }
    trials.extend(levels::ARENAS.map(|level| {
        files.trial(&format!("level_{level}_ends_a_match_of_four"), move |files| {
            levels::a_match_of_four_ends(files, level)
        })
    }));
    trials.extend((0..camwheel_tests::sky::MODULES).map(|module| {
        let name = format!("sky::module_{module}_survives_dump_and_assemble");
        Trial::test(name, move || Ok(sky::survives_dump_and_assemble(module)?))
            .with_ignored_flag(camwheel_tests::sky::folder().is_none())
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(name: &str, test: impl FnOnce() -> Result + Send + 'static) -> Trial {
    Trial::test(name, move || Ok(test()?)).with_ignored_flag(original_data::folder().is_none())
}

/// Written by the first test that needs them, and removed after the last.
#[derive(Default)]
struct SharedFiles(Arc<OnceLock<std::result::Result<GameFiles, String>>>);

impl SharedFiles {
    fn trial(&self, name: &str, test: impl FnOnce(&GameFiles) -> Result + Send + 'static) -> Trial {
        let shared = self.0.clone();
        trial(&format!("levels::{name}"), move || {
            let files =
                shared.get_or_init(|| GameFiles::write().map_err(|error| error.to_string()));
            test(files.as_ref().map_err(String::as_str)?)
        })
    }
}
