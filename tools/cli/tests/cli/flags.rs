//! No flag, and no hash of a replay, is passed over in silence.

use std::fs;

use camwheel_lab::replay::Replay;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const DICE: &str = "input push: i32; global n: i32;
start { let _ = spawn(A); }
controller A { state S { n += push + random(100); } }";

const FAULTY: &str = r#"global n: i32;
start { spawn(A) else { return; }; }
controller A { state S { n += 1; assert(n != 3, "three"); } }"#;

fn dice() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", DICE);
    sandbox
}

#[test]
fn a_failed_run_writes_no_snapshot_and_keeps_the_old_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", FAULTY).run("run a.ctl --frames 2 --snapshot s").succeeds();
    let sound = fs::read(sandbox.path("s")).unwrap();
    sandbox.run("run a.ctl --snapshot s").fails(1, "three").fails(1, "no snapshot was written");
    assert_eq!(fs::read(sandbox.path("s")).unwrap(), sound);
    sandbox.run("run a.ctl --resume s").fails(1, "three");
}

#[test]
fn a_failed_runs_snapshot_from_the_first_release_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.image", include_bytes!("version-1/faulty.image"));
    sandbox.write("s", include_bytes!("version-1/faulty.snapshot"));
    sandbox.run("run a.image --resume s").fails(2, "had failed").fails(2, "three\n  in frame 3");
}

#[test]
fn a_snapshot_at_or_past_the_usual_last_frame_plays_as_many_again() {
    let sandbox = dice();
    for (frame, last) in [(599, 600), (600, 1200), (700, 1300)] {
        sandbox.run(&format!("run a.ctl --frames {frame} --snapshot s")).succeeds();
        let whole = sandbox.run(&format!("run a.ctl --frames {last} --json")).succeeds().json();
        assert_eq!(sandbox.run("run a.ctl --resume s --json").succeeds().json(), whole);
    }
    sandbox.run("run a.ctl --resume s --frames 100").fails(2, "plays nothing");
    sandbox.write("a.ctl", "start { stop \"won\"; }").run("run a.ctl --snapshot s").succeeds();
    sandbox.run("run a.ctl --resume s").fails(2, "`won`");
}

#[test]
fn flags_about_a_snapshots_past_must_be_true_of_it() {
    let sandbox = dice();
    let run = |flags: &str| sandbox.run(&format!("run a.ctl --json {flags}"));
    let flags = "--seed 5 --input push=1@3 --input push=2@11";
    run(&format!("{flags} --frames 10 --snapshot s")).succeeds();
    let whole = run(flags).succeeds().json();
    for same in [flags, "--input push=2@11"] {
        assert_eq!(run(&format!("{same} --resume s")).succeeds().json(), whole);
    }
    run("--resume s --seed 6 --input push=1@3").fails(2, "--seed 6");
    run("--resume s --seed 5 --input push=1@4").fails(2, "NAME=VALUE@11");
    run("--resume s --input push=9").fails(2, "--input push=9@1");
    sandbox.run("run crossroads --frames 2 --snapshot level").succeeds();
    sandbox.run("run crossroads --resume level --ticks 11").fails(2, "--ticks 11");
}

#[test]
fn a_flag_that_could_do_nothing_is_refused() {
    let sandbox = dice();
    sandbox.run("run a.ctl --frames 9 --input push=1@9 --record a.replay").succeeds();
    for command in
        ["run a.ctl", "view a.ctl -o a.html", "debug a.ctl", "fuzz a.ctl", "debug a.replay"]
    {
        sandbox.run(&format!("{command} --input push=1@601")).fails(2, "comes after frame");
    }
    sandbox.run("run a.ctl --frames 3 --input push=1@4").fails(0, "so it is not played");
    for command in ["debug a.ctl", "debug a.replay", "replay a.replay"] {
        sandbox.run(&format!("{command} --rom a.ctl")).fails(2, "--rom");
    }
    sandbox.run("debug a.replay --no-autopilot").fails(2, "no autopilot");
    sandbox.run("view a.replay -o a.html --seed 1").fails(0, "not the run that was recorded");
}

#[test]
fn every_command_says_where_a_replay_diverges() {
    let sandbox = dice();
    sandbox.run("run a.ctl --frames 9 --record a.replay").succeeds();
    let mut file: Value =
        serde_json::from_slice(&fs::read(sandbox.path("a.replay")).unwrap()).unwrap();
    file["replay"]["hashes"][4] = json!("0000000000000000");
    let altered: Replay = serde_json::from_value(file["replay"].take()).unwrap();
    sandbox.write("a.replay", altered.to_bytes().unwrap());

    let message = "diverges from the replay in frame 4";
    for command in ["replay a.replay", "replay a.replay --with a.ctl", "view a.replay -o a.html"] {
        sandbox.run(command).fails(1, message);
    }
    assert!(sandbox.path("a.html").exists());
    let session = sandbox.type_into("debug a.replay", "continue").fails(1, message);
    assert!(session.stdout.contains("0000000000000000\nend of frame 4"), "{session:#?}");
    sandbox.run("view a.replay -o a.html --frames 3").succeeds();
}
