//! `test`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const COUNTER: &str = r#"entity { x: i32 }
input step: i32;
option is_doubled;
param START: i32 = 0;
global total: i32;
controller Counter { state On { total += if is_doubled { 2 * step } else { step }; } }
start { total = START; let _ = spawn(Counter); }
invariant "small" { total < 1000 }
"#;

/// With the tests from line 9 on.
fn counter(tests: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", format!("{COUNTER}{tests}"));
    sandbox
}

fn frames(report: &Value) -> Vec<u64> {
    let tests = report["tests"].as_array().unwrap().iter();
    tests.map(|test| test["frames"].as_u64().unwrap()).collect()
}

#[test]
fn two_turrets_fire_twelve_shots() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("a.ctl", include_str!("turrets.ctl")).run("test a.ctl --json");
    assert_eq!(frames(&report.succeeds().json()), [300]);
}

#[test]
fn waits_play_frames_and_keep_variables_in_a_world_for_each_test() {
    let sandbox = counter(
        r#"fn nudge() { self.x += 1; }
        fn triangle(n: i32) -> i32 max 9 { if n == 0 { 0 } else { n + triangle(n - 1) } }
        task pause(frames: i32) -> u32 { wait frames; frame }
        test "none" { assert(frame == 0 && count(Counter) == 1, "after start"); total = 500; }
        test "loops" {
            let seen = [0; 3];
            for i in 0..3 { for j in 0..2 { step = i + j; wait 2; } seen[i] = total; }
            assert(seen[0] == 2 && seen[1] == 8 && seen[2] == 18 && frame == 12, "kept");
        }
        test "until" { step = 3; wait until total >= 0; wait until total >= 10; assert(total == 12, "at once"); }
        test "calls" {
            let e = spawn(Counter { x: 4 }) else { return; };
            let then = pause(5);
            e.nudge();
            confirm(e.x, then);
            log("x is {}", e.x);
            wait 0;
        }
        fn confirm(x: i32, then: u32) { assert(x == 5 && then == 5 && triangle(x) == 15, "called"); }"#,
    );
    let outcome = sandbox.run("test a.ctl --json").succeeds();
    assert_eq!(frames(&outcome.json()), [0, 12, 4, 6]);
    assert!(outcome.stderr.contains("x is 5"), "{outcome:?}");
    let text = sandbox.run("test a.ctl loo").succeeds().stdout;
    assert_eq!(text, "ok      loops (12 frames)\n\n1 passed, 0 failed, 3 filtered out\n");
}

#[test]
fn a_failure_names_its_test_line_message_and_frame_and_the_others_still_run() {
    let sandbox = counter(
        r#"test "wrong" { step = 1; wait 7;
            assert(total == 8, "eight"); }
        test "broken" { step = 400;
            wait 9; }
        test "fine" { wait 1; }"#,
    );
    let outcome = sandbox.run("test a.ctl --json");
    let outcome =
        outcome.fails(1, "test \"wrong\" (a.ctl:9): assertion failed: eight\n  in frame 7");
    let report = outcome.fails(1, "at a.ctl:10").fails(1, "waiting at a.ctl:12").json();
    assert_eq!([&report["passed"], &report["failed"]], [1, 2]);
    let [wrong, broken] = [0, 1].map(|at| &report["tests"][at]);
    assert_eq!([&wrong["failure"]["line"], &wrong["failure"]["frame"]], [10, 7]);
    assert_eq!(wrong.get("waiting_at"), None);
    assert!(broken["failure"]["message"].as_str().unwrap().contains("small"));
    assert_eq!((&broken["frames"], &broken["passed"]), (&json!(3), &json!(false)));
}

#[test]
fn a_failure_before_frame_1_is_the_tests_or_that_of_start() {
    let test = "test \"t\" { assert(false, \"no\"); }";
    counter(test).run("test a.ctl").fails(1, "no\n  in frame 0\n  at a.ctl:9");
    let program = format!("start {{ assert(false, \"early\"); }} {test}");
    Sandbox::new().write("a.ctl", program).run("test a.ctl").fails(1, "early\n  in `start`");
}

#[test]
fn a_test_may_wait_up_to_the_limit_and_no_longer() {
    let sandbox =
        counter("test \"five\" { wait 5; }\ntest \"never\" { wait 1;\nwait until total == 1; }");
    sandbox.run("test a.ctl five --frames 5").succeeds();
    sandbox.run("test a.ctl five --frames 4").fails(1, "still waiting after 4 frames");
    sandbox.run("test a.ctl never").fails(1, "after 100000 frames").fails(1, "waiting at a.ctl:11");
}

#[test]
fn a_stop_fails_only_a_wait_that_it_cuts_short() {
    let sandbox = counter(
        r#"controller Clock { state On { wait 2; stop "done"; } }
        test "in time" { let _ = spawn(Clock); wait 3; assert(frame == 3, "three"); }
        test "too long" { let _ = spawn(Clock); wait 4; assert(false, "unreached"); }
        test "its own" { stop "early"; wait 1; }"#,
    );
    sandbox.run("test a.ctl time").succeeds();
    sandbox.run("test a.ctl long").fails(1, "stopped with `done` before the wait was over");
    sandbox.run("test a.ctl own").fails(1, "stopped with `early`");
}

#[test]
fn finding_no_test_is_no_pass() {
    counter("").run("test a.ctl").fails(2, "it has no tests");
    let sandbox = counter("test \"one\" { }");
    sandbox.run("test a.ctl two").fails(2, "no test has `two`").fails(2, "one");
    sandbox.run("build a.ctl -o a.img").succeeds();
    sandbox.run("test a.img").succeeds();
    sandbox.run("build a.ctl -o a.img --strip").succeeds();
    sandbox.run("test a.img").fails(2, "carries no source");
}

#[test]
fn a_test_takes_its_scenario_and_flags_and_keeps_the_inputs_that_it_assigns() {
    let sandbox = counter(
        r#"test "set up" {
            assert(count(Counter) == 2, "a body");
            let drawn = random(1000);
            log("drew {}", drawn);
            wait 2;
            step = 5;
            wait 4;
            assert(total == 7 + 2 * 2 * (2 * 1 + 4 * 5), "all");
        }"#,
    );
    let scenario = "controllers = \"a.ctl\"\nframes = 1\nbodies = [{ type = \"Counter\" }]\n\
        inputs = [{ step = 1 }, { frame = 4, step = 9 }]";
    sandbox.write("a.toml", scenario).run("test a.toml").fails(1, "all");
    let drawn = |seed: u32| {
        let line = format!("test a.toml --option is_doubled --param START=7 --seed {seed}");
        sandbox.run(&line).succeeds().stderr
    };
    assert_ne!(drawn(1), drawn(900_000));
}

#[test]
fn a_test_in_a_game_takes_its_player_from_the_autopilot() {
    let sandbox = Sandbox::new();
    let demo = include_str!("../../../../corpus/scenarios/demo.toml");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../corpus/scenarios/");
    let demo = demo
        .replace("maps/", &format!("{folder}maps/"))
        .replace("scripts/", &format!("{folder}scripts/"));
    let tests = r#"use ssa_game;
        test "steered" { wait until move != 0; }
        test "held" { turn = 0; wait 20; assert(move == 0 && turn == 0, "left alone"); }"#;
    sandbox.write("a.ctl", tests).write("a.toml", format!("controllers = \"a.ctl\"\n{demo}"));
    sandbox.run("test a.toml --frames 20").succeeds();
}

#[test]
fn tests_change_nothing_in_an_image() {
    let program = "const A = [3, 1, 4]; const B = [2, 7, 1]; const ACTIONS = [only_tested]; global n: i32;
        fn only_tested() { assert(n < 99, \"unused\"); }
        fn long() { n += A[n & 1]; n ^= n << 3; n += random(5); n ^= n << 5; n += random(7); n ^= n << 7;
            n += random(9); n ^= n >> 3; n += random(11); }
        controller C { state S { long(); assert(n != 7, \"seven\"); } }";
    let calls = "long(); ".repeat(20);
    let test = format!(
        "test \"t\" {{ {calls} n = B[n & 1]; ACTIONS[n & 0](); assert(n > 0, \"new\"); for e in C {{ n += 1; }} }}"
    );
    let sandbox = Sandbox::new();
    let images = [program.to_owned(), format!("{test}\n{program}")].map(|text| {
        sandbox.write("a.ctl", text).run("build a.ctl -o a.img --strip").succeeds();
        std::fs::read(sandbox.path("a.img")).unwrap()
    });
    assert!(images[0] == images[1]);
    sandbox.run("test a.ctl").succeeds();
}

#[test]
fn a_test_needs_room_among_the_globals() {
    let sandbox = Sandbox::new();
    let run = |words: u32| {
        let program = format!("global a: [i32; {words}]; test \"t\" {{ a[0] = 1; wait 1; }}");
        sandbox.write("a.ctl", program).run("test a.ctl")
    };
    run(65_087).succeeds();
    run(65_088).fails(2, "65087 words");
}
