//! The `log` statement in each command, and `--verbose`.

use std::fs;

use serde_json::json;

use crate::{sandbox::Sandbox, view::recording};

const PROGRAM: &str = "pool 1; entity { hp: i16 }
start { let _ = spawn(T); let _ = spawn(T); }
controller T { state S {
    self.hp -= 1;
    log(\"<b>\u{1B}[2J hp {}\", self.hp);
} }";
const SAID: &str = "log: frame 1, slot 0, a.ctl:5: <b>\\u{1b}[2J hp -1
log: frame 2, slot 0, a.ctl:5: <b>\\u{1b}[2J hp -2\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", PROGRAM);
    sandbox
}

#[test]
fn run_replay_and_debug_print_it_apart_from_their_results() {
    let sandbox = sandbox();
    let ran = sandbox.run("run a.ctl --frames 2 --json --record a.replay").succeeds();
    assert_eq!((&*ran.stderr, &ran.json()["frames"]), (SAID, &json!(2)));
    assert_eq!(sandbox.run("replay a.replay").succeeds().stderr, SAID);
    assert_eq!(sandbox.type_into("debug a.replay", "continue\nback\n").succeeds().stderr, SAID);
}

#[test]
fn the_viewer_lists_it_as_text() {
    let sandbox = sandbox();
    sandbox.run("view a.ctl --frames 1 -o a.html").succeeds();
    let page = recording(&sandbox, "a.html");
    assert_eq!(page["frames"][1][1], json!([[4, 0]]));
    assert_eq!(page["texts"][0], "<b>\\u{1b}[2J hp -1 (slot 0, a.ctl:5)");
}

#[test]
fn a_stripped_image_is_silent_and_takes_the_same_snapshots() {
    let sandbox = sandbox();
    sandbox.run("build a.ctl --strip -o a.image").succeeds();
    assert!(!fs::read(sandbox.path("a.image")).unwrap().windows(3).any(|bytes| bytes == b"<b>"));
    sandbox.run("run a.ctl --frames 2 --snapshot half").succeeds();
    let stripped = sandbox.run("run a.image --resume half --frames 4 --json").succeeds();
    assert_eq!(stripped.stderr, "");
    assert_eq!(stripped.json()["hash"], sandbox.run("run a.ctl --frames 4 --json").json()["hash"]);
}

#[test]
fn verbose_shows_what_the_runtime_logs() {
    let sandbox = sandbox();
    let told = sandbox.run("run a.ctl --frames 2 -v").succeeds().stderr;
    assert!(told.contains("loaded program") && told.contains("the pool is full"), "{told}");
    assert_eq!(told.matches("hp -1").count(), 1);
    let chosen = sandbox.command("run a.ctl --frames 0").env("RUST_LOG", "warn").output().unwrap();
    let told = String::from_utf8(chosen.stderr).unwrap();
    assert!(!told.contains("loaded program") && told.contains("the pool is full"), "{told}");
    sandbox.run("-v run demo --frames 60").fails(0, "starts in thread 0");
}
