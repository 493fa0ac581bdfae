//! What users have stored goes on opening. The files in `tests/stored` are never edited; a new version gets a new folder.

use std::fs;

use camwheel_tests::workspace_path;
use serde_json::json;

use crate::sandbox::Sandbox;

/// With the files of these versions.
fn stored(versions: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = |version| fs::read_dir(workspace_path(format!("tests/stored/{version}"))).unwrap();
    for entry in versions.iter().flat_map(folder).map(Result::unwrap) {
        fs::copy(entry.path(), sandbox.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    sandbox
}

fn version_1() -> Sandbox {
    stored(&[1])
}

#[test]
fn version_2_of_an_image_and_its_snapshot_give_the_stored_hash() {
    let sandbox = stored(&[2]);
    let ending = |flags| {
        sandbox.run(&format!("run hive.image --frames 60 --json {flags}")).succeeds().json()
    };
    assert_eq!(ending("")["hash"], "1f353ef897905b8c");
    assert_eq!(ending("--resume hive.snapshot")["globals"], ending("")["globals"]);
}

#[test]
fn a_replay_that_begins_with_a_saved_state_plays_as_it_was_recorded() {
    assert_eq!(stored(&[2]).run("replay edited.replay --json").succeeds().json()["frames"], 35);
}

#[test]
fn a_listing_assembles_to_the_stored_bytes_and_they_play() {
    let sandbox = stored(&[2]);
    sandbox
        .run("script assemble walk.ctl walk.listing --data Rom=walk.bin -o again.bin")
        .succeeds();
    assert_eq!(
        fs::read(sandbox.path("again.bin")).unwrap(),
        fs::read(sandbox.path("walk.bin")).unwrap()
    );
    let summary =
        sandbox.run("run walk.ctl --data Rom=again.bin --frames 20 --json").succeeds().json();
    assert_eq!(summary["globals"]["x"], 24);
}

#[test]
fn an_image_its_snapshot_and_its_replay_give_the_stored_hash() {
    let sandbox = version_1();
    let run =
        "run pond.image --frames 20 --seed 5 --option hurry --param BROOD=4 --input crumbs=2@3";
    for command in [run, &format!("{run} --resume pond.snapshot"), "replay pond.replay"] {
        assert_eq!(
            sandbox.run(&format!("{command} --json")).succeeds().json()["hash"],
            "0f291db34f25be06",
            "{command}"
        );
    }
}

#[test]
fn a_replay_with_a_call_a_ref_input_and_a_failed_spawn_shows_its_finding() {
    let played = stored(&[2]).run("replay varied.replay").fails(1, "assertion failed: all three");
    assert!(!played.stderr.contains("diverges"), "{played:#?}");
}

#[test]
fn a_recording_gives_the_stored_hash() {
    let sandbox = stored(&[1, 2]);
    let played = sandbox.run("replay pond.recording --program pond.image --json").succeeds();
    assert_eq!((played.json()["hash"].as_str(), &*played.stderr), (Some("0f291db34f25be06"), ""));
}

/// A replay checks each of its frames' hashes.
#[test]
fn each_games_replay_plays_as_it_was_recorded() {
    let sandbox = version_1();
    for (name, frames) in [("level", 66), ("duel", 120), ("football", 120), ("mech-fight", 120)] {
        assert_eq!(
            sandbox.run(&format!("replay {name}.replay --json")).succeeds().json()["frames"],
            frames
        );
    }
}

/// A better compiler may change a hash, and nothing else.
#[test]
fn scenarios_source_and_script_text_behave_as_their_trace_and_replay() {
    let sandbox = version_1();
    // The changelog's upgrade step, without which the ducklings no longer lose turns.
    let source = fs::read_to_string(sandbox.path("pond.ctl")).unwrap();
    sandbox.write("pond.ctl", source + "schedule swap_last;");
    sandbox.run("run pond.toml --trace now").succeeds();
    let report = sandbox.run("diff pond.trace now --ignore hash --json").succeeds().json();
    assert_eq!(
        ["frame", "frames_compared", "only_a", "only_b"].map(|key| &report[key]),
        [&json!(null), &json!(20), &json!({}), &json!({})]
    );
    assert_eq!(
        sandbox.run("run level.toml --trace now --json").succeeds().json()["outcome"],
        "exit"
    );
    sandbox.run("replay level.replay --trace then").succeeds();
    // The player's own state is now kept for each of four players, and has all ten weapons.
    let of_players = "ammunition eye_height eye_offset fire_was_held forward_speed is_at_switch is_attacking knockback \
        knockback_heading recoil strafe_speed ticks_dead turn_speed view_pitch weapon_drop weapon_in_hand weapons_owned";
    let ignored = String::from_iter(of_players.split(' ').map(|name| format!(" --ignore {name}")));
    sandbox.run(&format!("diff then now --ignore hash{ignored}")).succeeds();
}

/// The first release recorded it, with `run demo --frames 12`. It took the pistol in frame 10.
#[test]
fn a_replay_that_a_corrected_rule_changes_says_where_and_why() {
    let sandbox = Sandbox::new();
    let stored = fs::read(workspace_path("tests/stored/corrected/pickup.replay")).unwrap();
    let outcome = sandbox
        .write("pickup.replay", stored)
        .run("replay pickup.replay")
        .fails(1, "diverges from the replay in frame 10");
    assert!(outcome.stderr.contains("before the rules of pickups and weapons were corrected"));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for (file, from, to, command, status) in [
        ("pond.image", "CAMW\x01", "CAMW\x09", "run pond.image", 2),
        ("pond.snapshot", "CAMS\x01", "CAMS\x09", "run pond.image --resume pond.snapshot", 2),
        ("pond.replay", "\"version\":1", "\"version\":9", "replay pond.replay", 2),
        ("pond.trace", "{", "{\"version\":9,", "diff pond.trace pond.trace", 2),
        ("pond.toml", "version = 1", "version = 9\nnew_key = 1", "run pond.toml", 2),
        ("level.txt", "version 1", "version 9", "run level.toml", 1),
    ] {
        let sandbox = version_1();
        let mut bytes = fs::read(sandbox.path(file)).unwrap();
        let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
        bytes.splice(at..at + from.len(), to.bytes());
        sandbox.write(file, bytes).run(command).fails(status, "version 9");
    }
}

#[test]
fn line_ends_of_any_system_change_nothing() {
    for line_end in ["\r\n", "\r"] {
        let sandbox = version_1();
        let hashes = || {
            ["pond.toml", "level.toml"].map(|name| {
                sandbox.run(&format!("run {name} --json")).succeeds().json()["hash"].clone()
            })
        };
        let plain = hashes();
        for name in ["pond.ctl", "pond.toml", "level.txt", "level.toml"] {
            sandbox.write(
                name,
                fs::read_to_string(sandbox.path(name)).unwrap().replace('\n', line_end),
            );
        }
        assert_eq!(hashes(), plain);
    }
}
