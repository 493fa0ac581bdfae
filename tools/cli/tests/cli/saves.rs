//! `run --resume` after the program has changed: by an edit, or by a later release.

use std::fs;

use camwheel_tests::workspace_path;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const GAME: &str = "
    const GAIN = 1;
    entity { hp: i16, old: u8 }
    global score: i32;
    start { for i in 0..3 { let e = spawn(Miner) else { return; }; e.hp = 200 + random(9); } }
    controller Miner { state Digging { wait 4; score += GAIN; } }";

fn saved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("game.ctl", GAME)
        .run("run game.ctl --frames 12 --seed 3 --snapshot s")
        .succeeds();
    sandbox
}

#[test]
fn a_changed_constant_loses_nothing_in_source_or_in_a_stripped_image() {
    let sandbox = saved();
    sandbox.write("game.ctl", GAME.replace("GAIN = 1", "GAIN = 100"));
    sandbox.run("build game.ctl --strip -o game.image").succeeds();
    for target in ["game.ctl", "game.image", "game.ctl --seed 3"] {
        let outcome =
            sandbox.run(&format!("run {target} --frames 15 --resume s --json")).succeeds();
        assert_eq!(
            (&outcome.json()["globals"]["score"], &outcome.json()["carried"]),
            (&json!(306), &Value::Null)
        );
        assert!(outcome.stderr.contains("nothing was dropped or restarted"), "{outcome:?}");
        assert_eq!(outcome.stderr.contains("`--seed 3` has no effect"), target.contains("seed"));
    }
}

#[test]
fn what_is_dropped_or_restarted_is_listed() {
    let sandbox = saved();
    sandbox.write("game.ctl", GAME.replace(", old: u8", "").replace("wait 4;", "wait 4; wait 1;"));
    let outcome = sandbox.run("run game.ctl --frames 18 --resume s --json").succeeds();
    let restarted = "restarted the state `Miner.Digging`, whose waits have changed (3 entities)";
    assert_eq!(outcome.stderr, format!("note: dropped the field `old`\nnote: {restarted}\n"));
    assert_eq!(
        outcome.json()["carried"],
        json!([
            { "what": "dropped_field", "name": "old", "entities": 0, "text": "dropped the field `old`" },
            { "what": "restarted_state", "controller": "Miner", "name": "Digging", "entities": 3, "text": restarted },
        ])
    );
    assert_eq!(outcome.json()["globals"]["score"], 9);
}

#[test]
fn what_cannot_be_carried_is_refused_and_the_snapshot_stays() {
    let sandbox = saved();
    let before = fs::read(sandbox.path("s")).unwrap();
    for (from, to, cause) in
        [("hp: i16", "hp: i8", "`hp` holds 20"), ("entity", "pool 2; entity", "has 2 slots")]
    {
        sandbox
            .write("game.ctl", GAME.replace(from, to))
            .run("run game.ctl --resume s --snapshot t")
            .fails(2, cause);
        assert!(fs::read(sandbox.path("s")).unwrap() == before && !sandbox.path("t").exists());
    }
}

fn with_stored(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        let file = name.rsplit('/').next().unwrap();
        fs::copy(workspace_path(name), sandbox.path(file)).unwrap();
    }
    sandbox
}

fn hash(sandbox: &Sandbox, command: &str) -> Value {
    sandbox.run(&format!("{command} --json")).succeeds().json()["hash"].clone()
}

#[test]
fn version_1_opens_with_its_source_only_while_the_state_has_the_same_shape() {
    let sandbox = with_stored(&[
        "tests/stored/1/pond.ctl",
        "tests/stored/1/pond.toml",
        "tests/stored/1/pond.snapshot",
    ]);
    let source = fs::read_to_string(sandbox.path("pond.ctl")).unwrap() + "schedule swap_last;";
    sandbox.write("pond.ctl", &source);
    assert_eq!(
        hash(&sandbox, "run pond.toml --resume pond.snapshot"),
        hash(&sandbox, "run pond.toml")
    );
    for edit in ["entity { more: u8 }", "global more: u8;", "pool 99;"] {
        sandbox.write("pond.ctl", source.clone() + edit);
        sandbox.run("run pond.toml --resume pond.snapshot").fails(2, "same shape");
    }
}

#[test]
fn the_waits_of_version_1_go_on_in_its_source() {
    let sandbox = with_stored(&[
        "tools/cli/tests/cli/version-1/kept.ctl",
        "tools/cli/tests/cli/version-1/kept.snapshot",
    ]);
    assert_eq!(
        hash(&sandbox, "run kept.ctl --frames 30 --resume kept.snapshot"),
        hash(&sandbox, "run kept.ctl --frames 30")
    );
}

#[test]
fn version_2_opens_with_its_source() {
    let sandbox = with_stored(&["tests/stored/2/hive.ctl", "tests/stored/2/hive.snapshot"]);
    let source = fs::read_to_string(sandbox.path("hive.ctl")).unwrap();
    let ending = |flags: &str| {
        let summary =
            sandbox.run(&format!("run hive.ctl --frames 60 --json {flags}")).succeeds().json();
        ["globals", "live", "spawned", "carried"].map(|key| summary[key].clone())
    };
    for edit in ["", "entity { more: u8 }"] {
        sandbox.write("hive.ctl", format!("{edit}{source}"));
        assert_eq!(ending("--resume hive.snapshot"), ending(""));
    }
}

/// The first release took each of these in frame 50. They still play as they did then.
const UNCHANGED: [&str; 9] = [
    "boss-volley",
    "boss-volley-immune",
    "cannonball",
    "football",
    "fountain",
    "fountain-full",
    "full-pool",
    "gunrilla",
    "gunrilla-corrected",
];

/// Resumes a bundled scenario's version 1 snapshot, and gives the summary.
///
/// If this fails after the corpus has changed, mend the layouts in `tools/games/src/released`.
fn resume_released(sandbox: &Sandbox, name: &str, target: &str) -> Value {
    let stored = workspace_path(format!("tools/cli/tests/cli/version-1/{name}.snapshot"));
    fs::copy(stored, sandbox.path("s")).unwrap();
    let summary = sandbox.run(&format!("run {target} --resume s --json")).succeeds().json();
    for change in summary["carried"].as_array().into_iter().flatten() {
        let what = change["what"].as_str().unwrap();
        assert!(
            !["dropped_entities", "dropped_state", "restarted_state", "assumed_layout"]
                .contains(&what),
            "{name}: {change}"
        );
    }
    summary
}

#[test]
fn version_1_of_a_bundled_scenario_opens_by_name_and_ends_as_if_it_had_never_stopped() {
    let sandbox = Sandbox::new();
    for name in UNCHANGED {
        let unbroken = sandbox.run(&format!("run {name} --json")).succeeds().json();
        let resumed = resume_released(&sandbox, name, name);
        for key in ["outcome", "frames", "spawned", "live", "globals", "tables"] {
            assert_eq!(resumed[key], unbroken[key], "{name}: {key}");
        }
    }
}

/// Its shots could not miss then, so it goes on by today's rules, with links that it had no need of.
#[test]
fn version_1_of_the_mech_fight_is_still_won() {
    let summary = resume_released(&Sandbox::new(), "mech-fight", "mech-fight");
    assert_eq!(summary["outcome"], "won");
}

/// The first release's weapons had no rounds to count, so they are loaded as it resumes.
#[test]
fn version_1_of_the_duel_keeps_its_damage_and_fights_on() {
    let sandbox = Sandbox::new();
    let next = resume_released(&sandbox, "duel", "duel --frames 51");
    let received = [0, 1].map(|herc| next["tables"]["damage"][herc]["received"].clone());
    assert_eq!(received, [8791, 5430]);
    let last = resume_released(&sandbox, "duel", "duel --check");
    assert_eq!(last["tables"]["salvage"][0]["side"], last["globals"]["losing_side"]);
}

/// The first release lost turns, and won in this frame.
#[test]
fn version_1_of_the_shooter_ends_as_it_did_under_its_old_schedule() {
    let sandbox = Sandbox::new();
    let source = fs::read_to_string(workspace_path("corpus/programs/shooter.ctl")).unwrap();
    sandbox.write("shooter.ctl", source + "schedule swap_last;");
    let summary = resume_released(&sandbox, "shooter", "shooter.ctl --frames 2000");
    assert_eq!([&summary["frames"], &summary["globals"]["score"]], [1446, 11200]);
}

/// These two have the program of every cartridge.
#[test]
fn version_1_of_a_level_has_a_player_who_can_fight() {
    for name in ["crossroads", "demo"] {
        let summary =
            resume_released(&Sandbox::new(), name, &format!("{name} --frames 120 --check"));
        let globals = &summary["globals"];
        assert_eq!(
            [&summary["frames"], &globals["lives"], &globals["ammunition"][0][0]],
            [120, 3, 999]
        );
    }
}
