//! `run --trace`.

use std::fs;

use serde_json::{Value, json};

use crate::{faults::FUSE, sandbox::Sandbox};

fn lines(sandbox: &Sandbox) -> Vec<Value> {
    let text = fs::read_to_string(sandbox.path("t.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_frame_has_its_events_and_its_entities_in_live_order() {
    let source = "
        entity { x: fixed, friend: ref, marks: [bool; 2] }
        event born(who: ref); event gone(code: u32);
        start {
            let first = spawn(A) else { return; };
            let second = spawn(8) else { return; };
            let third = spawn(9) else { return; };
            third.x = 0.5; third.friend = second; third.marks[1] = true; third.state = 4;
            emit born(first);
        }
        controller A = 1 { state S { wait 1; emit gone(0xFFFFFFFF); release(self); } }";
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.ctl", source).run("run a.ctl --frames 2 --trace t.jsonl --json");
    let hash = &run.succeeds().json()["hash"];
    let [first, second] = &lines(&sandbox)[..] else { panic!("not two frames") };
    assert_eq!(first["frame"], 1);
    assert_eq!(first["events"], json!([{ "name": "born", "who": 0 }]));
    assert_ne!(&first["hash"], hash);
    let expected = json!({
        "frame": 2, "hash": hash, "events": [{ "name": "gone", "code": u32::MAX }],
        "globals": {},
        "entities": [
            { "slot": 2, "kind": 9, "state": 4, "x": 32768, "friend": 1, "marks": [false, true] },
            { "slot": 1, "kind": 8, "state": 0, "x": 0, "friend": null, "marks": [false, false] },
        ],
    });
    assert_eq!(second, &expected);
}

#[test]
fn a_declared_name_does_not_displace_the_traces_own() {
    let source = "entity { slot: u8 } event said(name: u8);
        start { let e = spawn(1) else { return; }; e.slot = 5; emit said(6); }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source).run("run a.ctl --frames 1 --trace t.jsonl").succeeds();
    let frame = &lines(&sandbox)[0];
    assert_eq!(frame["events"], json!([{ "name": "said", ".name": 6 }]));
    assert_eq!(frame["entities"], json!([{ "slot": 0, "kind": 1, "state": 0, ".slot": 5 }]));
}

#[test]
fn the_faulting_frame_is_the_last_line() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.ctl", FUSE).run("run a.ctl --trace t.jsonl --json");
    let lines = lines(&sandbox);
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[2]["hash"], run.fails(1, "in frame 3").json()["hash"]);
}

#[test]
fn a_run_that_cannot_begin_leaves_the_old_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("t.jsonl", "old").run("run --option nothing --trace t.jsonl").fails(2, "nothing");
    assert_eq!(fs::read(sandbox.path("t.jsonl")).unwrap(), b"old");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    sandbox.run("run --trace absent/t.jsonl").fails(2, "cannot write");
}
