//! Earthsiege's weapons. The cases in the folder of this name run on our chassis, with the original's weapons.

use std::fs;

use camwheel_tests::workspace_path;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn original_weapons() -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = workspace_path("tools/cli/tests/cli/earthsiege_weapons");
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    sandbox
}

fn passes(cases: &str) {
    let sandbox = original_weapons();
    let [rig, source] =
        ["rig.toml", cases].map(|name| fs::read_to_string(sandbox.path(name)).unwrap());
    sandbox.write("a.toml", format!("controllers = '{cases}'\n{rig}"));
    let printed = sandbox.run("test a.toml").succeeds().stdout;
    let count = source.matches("\ntest \"").count();
    assert!(printed.contains(&format!("\n{count} passed")), "{printed}");
}

#[test]
fn each_class_fires_as_the_original_does() {
    passes("firing.ctl");
}

#[test]
fn bullets_and_rockets_fly() {
    passes("flight.ctl");
}

#[test]
fn sensors_lock_and_are_jammed() {
    passes("sensors.ctl");
}

fn battle(flags: &str) -> Value {
    Sandbox::new().run(&format!("run herc-battle --json {flags}")).succeeds().json()
}

#[test]
fn the_battle_names_the_side_that_is_left_standing() {
    for (loser, outcome) in [(0, "side 1 wins"), (1, "side 0 wins")] {
        let found = battle(&format!("--input cease_fire={}", 1 << loser));
        assert_eq!(found["outcome"], outcome);
        assert_eq!(found["globals"]["standing"][loser], 0);
    }
}

#[test]
fn the_battle_replays_and_its_pool_drops_nothing() {
    let sandbox = Sandbox::new();
    let found = sandbox.run("run herc-battle --check --record a --json").succeeds().json();
    assert!(found["outcome"].as_str().unwrap().ends_with("wins"), "{found:#}");
    assert!(found["events"]["launched"].as_u64().unwrap() > 50, "{found:#}");
    assert_eq!(found["events"]["launch_dropped"].as_u64().unwrap_or(0), 0);
    assert_eq!(sandbox.run("replay a --json").succeeds().json(), found);
}

#[test]
fn a_program_with_its_own_pool_and_controller_still_has_the_whole_game() {
    for pool in ["", "pool 3;"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.ctl",
            format!(
                "use earthsiege_game; {pool}
                start {{ let _ = spawn(Judge); }}
                controller Judge {{ state _ {{ for herc in Herc {{ if herc.is_wrecked() {{ stop \"over\"; }} }} }} }}"
            ),
        );
        let found = sandbox.run("run a.ctl --frames 3000 --json").succeeds().json();
        assert_eq!(found["outcome"], json!("over"));
    }
}
