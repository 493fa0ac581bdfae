//! Tests that need the games' own data, a module a topic. Without `CAMWHEEL_ORIGINAL_DATA` they are shown as ignored.

mod cartridge;
mod earthsiege;
mod level_1;
mod maps;
mod script_lint;
mod script_text;
mod shots;

use std::process::ExitCode;

use camwheel_tests::{Result, original_data};
use level_1::real_level_1_plays_to_its_exit;
use libtest_mimic::{Arguments, Trial};

/// A test, named by its function's path.
macro_rules! trial {
    ($function:path) => {
        trial(stringify!($function), $function)
    };
}

fn main() -> ExitCode {
    let trials = vec![
        trial!(cartridge::level_1_loads_from_a_cartridge),
        trial!(earthsiege::tables_match),
        trial!(earthsiege::random_streams_match),
        trial!(earthsiege::samson_hits_match),
        trial!(earthsiege::the_shield_gate_matches),
        trial!(earthsiege::the_reactor_latches),
        trial!(earthsiege::hull_values_match),
        trial!(earthsiege::weapon_records_make_the_round_trip),
        trial!(real_level_1_plays_to_its_exit),
        trial!(maps::real_maps_build_with_every_thing_in_its_sector),
        trial!(script_lint::the_campaigns_faulty_waits_are_found),
        trial!(script_text::every_level_makes_the_round_trip),
        trial!(script_text::an_edited_wave_runs_as_edited),
        trial!(shots::fly_and_bounce_in_the_egyptian_arena),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(name: &str, test: fn() -> Result) -> Trial {
    Trial::test(name, move || Ok(test()?)).with_ignored_flag(original_data::folder().is_none())
}
