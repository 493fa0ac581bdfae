//! `run`: its flags and its summary.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

fn run(source: &str, flags: &str) -> Outcome {
    Sandbox::new().write("a.ctl", source).run(&format!("run a.ctl {flags}"))
}

fn summary(source: &str, flags: &str) -> Value {
    run(source, &format!("--json {flags}")).succeeds().json()
}

/// Gives a param of this type a value, and copies it to the global `seen`.
fn echo(type_name: &str, default: &str, value: &str) -> Outcome {
    let source = format!(
        "param P: {type_name} = {default}; global seen: {type_name}; start {{ seen = P; }}"
    );
    run(&source, &format!("--json --frames 0 --param P={value}"))
}

const ODD_FRAMES: &str = r#"
    input unused: u8; global speed: fixed; global pair: [bool; 2]; global nobody: ref;
    event tick(); event never();
    start { spawn(Clock) else { return; }; speed = -1.5; pair[1] = true; }
    controller Clock = 1 { state Tick { emit tick(); } }
    quirk invariant "even frames" { frame < 3 || frame % 2 == 0 }"#;

#[test]
fn the_summary_is_readable_and_keeps_quirks_apart() {
    let metered = summary(ODD_FRAMES, "--frames 6 --meter");
    let (hash, taken) = (metered["hash"].as_str().unwrap(), &metered["instructions"]);
    let [frame, frame_bound] = ["most_in_a_frame", "frame_bound"].map(|key| &taken[key]);
    let [update, update_bound] = ["most", "bound"].map(|key| &taken["controllers"][0][key]);
    let brief = format!(
        "outcome  frame_limit
frames   6
hash     {hash}

globals
  speed   -1.5
  pair    [false, true]
  nobody  none

events
  tick  6

known quirks
  even frames  2, first in frame 3
"
    );
    assert_eq!(run(ODD_FRAMES, "--frames 6").succeeds().stdout, brief);
    let full = format!(
        "{}
pool
  1 spawned, 0 released, 1 live; at most 1 of 100 slots

most instructions
  a frame    {frame} in frame 3; the bound is {frame_bound}
  an update  {update} by Clock; its bound is {update_bound}
",
        brief.replace("  tick  6\n", "  tick   6\n  never  0\n")
    );
    assert_eq!(run(ODD_FRAMES, "--frames 6 --full").succeeds().stdout, full);
}

#[test]
fn json_has_only_the_globals_and_a_bare_program_runs_600_frames() {
    let mut found = summary(ODD_FRAMES, "");
    assert_eq!(found.as_object_mut().unwrap().remove("hash").unwrap().as_str().unwrap().len(), 16);
    let expected = json!({
        "frames": 600, "outcome": "frame_limit",
        "spawned": 1, "released": 0, "live": 1, "peak_live": 1, "slots": 100,
        "globals": { "speed": -98304, "pair": [false, true], "nobody": null },
        "events": { "tick": 600, "never": 0 },
        "quirks": { "even frames": { "count": 299, "first_frame": 3 } },
    });
    assert_eq!(found, expected);
}

#[test]
fn stop_gives_the_programs_own_outcome_even_in_the_last_frame() {
    let source = r#"start { spawn(A) else { return; }; }
        controller A = 1 { state S { wait 4; stop "done"; } }"#;
    for (flags, frames, outcome) in
        [("", 5, "done"), ("--frames 5", 5, "done"), ("--frames 4", 4, "frame_limit")]
    {
        let found = summary(source, flags);
        assert_eq!((&found["frames"], &found["outcome"]), (&json!(frames), &json!(outcome)));
    }
    assert_eq!(summary(r#"start { stop "at once"; }"#, "")["frames"], 0);
}

#[test]
fn the_seed_is_the_generators_first_state() {
    let source = "global drawn: i32; start { drawn = random(1000); }";
    for (flag, seed) in [("", 0), ("--seed 4000", 4000), ("--seed 0xFFFFFFFF", u32::MAX)] {
        let state = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        assert_eq!(summary(source, flag)["globals"]["drawn"], (u64::from(state) * 1000) >> 32);
    }
    run(source, "--seed 4294967296").fails(2, "out of range");
    run(source, "--frames -1").fails(2, "out of range");
}

#[test]
fn values_are_read_by_their_type() {
    for (type_name, default, text, expected) in [
        ("bool", "false", "true", json!(true)),
        ("bool", "true", "0", json!(false)),
        ("i8", "0", "-128", json!(-128)),
        ("u8", "0", "0xFF", json!(255)),
        ("i16", "0", "-0x10", json!(-16)),
        ("u16", "0", "65_535", json!(65535)),
        ("i32", "0", "-2147483648", json!(i32::MIN)),
        ("u32", "0", "4294967295", json!(u32::MAX)),
        ("fixed", "0.0", "1.5", json!(0x18000)),
        ("fixed", "0.0", "-32768", json!(i32::MIN)),
        ("fixed", "0.0", "0.1", json!(6554)),
        ("[u16; 1]", "[0]", "7", json!([7])),
        ("[u16; 2]", "[0; 2]", "60,90", json!([60, 90])),
        ("[u16; 2]", "[0; 2]", "[60,90]", json!([60, 90])),
        ("[[i8; 3]; 2]", "[[0; 3]; 2]", "[[1,2,3],[4,5,-6]]", json!([[1, 2, 3], [4, 5, -6]])),
        ("[[i8; 3]; 2]", "[[0; 3]; 2]", "1,2,3,4,5,6", json!([[1, 2, 3], [4, 5, 6]])),
    ] {
        let found = echo(type_name, default, text).succeeds().json();
        assert_eq!(found["globals"]["seen"], expected, "{text}");
    }
}

#[test]
fn a_value_outside_its_type_is_refused() {
    for (type_name, default, text, phrase) in [
        ("bool", "false", "2", "neither `true` nor `false`"),
        ("i8", "0", "-129", "param P: i8: `-129` is out of range: -128 to 127"),
        ("i8", "0", "0x80", "out of range"),
        ("u8", "0", "256", "0 to 255"),
        ("u8", "0", "-1", "0 to 255"),
        ("u8", "0", "1.5", "not a whole number"),
        ("u8", "0", "", "not a whole number"),
        ("i32", "0", "2147483648", "out of range"),
        ("u32", "0", "99999999999999999999999", "out of range"),
        ("fixed", "0.0", "32768", "out of range"),
        ("fixed", "0.0", "fast", "not a number"),
        ("[u8; 2]", "[0; 2]", "1", "must be 2, not 1"),
        ("[u8; 2]", "[0; 2]", "[1,2", "brackets"),
        ("[u8; 2]", "[0; 2]", "1,256", "out of range"),
        ("[[u8; 3]; 2]", "[[0; 3]; 2]", "[[1,2],[3,4],[5,6]]", "brackets"),
    ] {
        assert_eq!(echo(type_name, default, text).fails(2, phrase).stdout, "");
    }
}

const RECORDER: &str = "
    input button: u8; option doubled; param OFFSET: u8 = 1; global seen: [u8; 6];
    fn record() { seen[frame] = if doubled { button * 2 } else { button + OFFSET }; }
    start { spawn(A) else { return; }; record(); }
    controller A = 1 { state S { record(); } }";

#[test]
fn an_input_holds_from_its_frame_until_it_is_changed() {
    for (flags, expected) in [
        ("", [1, 1, 1, 1, 1, 1]),
        ("--input button=3", [1, 4, 4, 4, 4, 4]),
        ("--input button=3@0 --option doubled", [6, 6, 6, 6, 6, 6]),
        ("--input button=9@4 --input button=5@2 --param OFFSET=0", [0, 0, 5, 5, 9, 9]),
        ("--input button=1@3 --input button=2@3 --input button=7@6", [1, 1, 1, 3, 3, 3]),
    ] {
        let found = summary(RECORDER, &format!("--frames 5 {flags}"));
        assert_eq!(found["globals"]["seen"], json!(expected), "{flags}");
    }
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    for (flags, phrase) in [
        ("--input buton=1", "no input `buton`; did you mean `button`?"),
        ("--param offset=1", "did you mean `OFFSET`?"),
        ("--option double", "did you mean `doubled`?"),
        ("--option zzz", "choose from `doubled`"),
        ("--param button=1", "it has `input button`"),
        ("--input button", "NAME=VALUE"),
        ("--input button=1@soon", "the frame `soon` is not a whole number"),
    ] {
        run(RECORDER, flags).fails(2, phrase);
    }
    run("start { }", "--option any").fails(2, "it has none");
}

#[test]
fn a_program_that_needs_a_host_builds_but_does_not_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "extern fn beep(pitch: u8); start { beep(1); }");
    sandbox.run("check a.ctl").succeeds();
    sandbox.run("build a.ctl -o a.img").succeeds();
    sandbox
        .run("run a.img --trace t")
        .fails(2, "beep(pitch: u8)`, which the host does not provide");
    assert!(!sandbox.path("t").exists());
}
