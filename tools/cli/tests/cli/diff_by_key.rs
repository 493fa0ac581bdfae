//! `camwheel diff --key`.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

/// Each side is the entities of frames 1, 2 and so on.
fn diff(a: &[Value], b: &[Value], flags: &str) -> Outcome {
    let lines = |frames: &[Value]| {
        let line =
            |(frame, entities)| format!("{}\n", json!({ "frame": frame, "entities": entities }));
        String::from_iter((1..).zip(frames).map(line))
    };
    Sandbox::new().write("a", lines(a)).write("b", lines(b)).run(&format!("diff a b {flags}"))
}

/// Entities 10, 11 and so on, each with its slot and its `v`.
fn pool(slots: &[i32], values: Value) -> Value {
    let entity = |(at, slot)| json!({ "slot": slot, "id": 10 + at, "v": values[at] });
    slots.iter().enumerate().map(entity).collect()
}

fn place(outcome: Outcome) -> Value {
    let found = outcome.fails(1, "first differ").json();
    ["frame", "key", "field", "a", "b"].iter().map(|&key| found[key].clone()).collect()
}

#[test]
fn entities_are_matched_and_named_by_their_key_in_any_spelling() {
    let ours = [json!([{ "slot": 0, "id": -2, "x": 50 }, { "slot": 1, "id": 16, "x": 60 }])];
    let port = |x| [json!([{ "id": "0x10", "x": x }, { "id": "0xFFFE", "x": 50 }])];
    diff(&ours, &port(60), "--key id").succeeds();
    diff(&ours, &port(60), "").fails(2, "give `--key FIELD`");
    assert!(diff(&ours, &port(61), "--key id").stdout.starts_with("frame 1, id 16, field x\n"));
    assert_eq!(place(diff(&ours, &port(61), "--key id --json")), json!([1, 16, "x", 60, 61]));
    let fewer = [json!([{ "id": 16, "x": 60 }])];
    assert_eq!(place(diff(&fewer, &ours, "--key id --json")), json!([1, -2, "alive", false, true]));
}

#[test]
fn a_key_that_does_not_tell_entities_apart_is_refused() {
    let good = [json!([{ "ident": 1, "x": 0 }])];
    for (entities, problem) in [
        (json!([{ "ident": 1 }, { "ident": "0x1" }]), "b: line 1: two entities have `ident` 1"),
        (json!([{ "ident": 1 }, { "x": 1 }]), "`entities[1]` has no `ident`"),
        (json!([{ "ident": null }]), "neither a number nor a string"),
        (json!([{ "indent": 1 }]), "no entity has the field `ident`; did you mean `indent`?"),
    ] {
        diff(&good, &[entities], "--key ident").fails(2, problem);
    }
    diff(&good, &good, "--key ident --ref y").fails(2, "`--ref y` names nothing");
}

#[test]
fn refs_agree_if_they_name_the_same_entity() {
    let ours = [pool(&[0, 1], json!([1, null]))];
    let by_slot = diff(&ours, &[pool(&[5, 3], json!([3, null]))], "--key id --json");
    assert_eq!(by_slot.succeeds().json()["refs"], json!(["v"]));
    diff(&ours, &[json!([{ "id": 11, "v": null }, { "id": 10, "v": 11 }])], "--key id").succeeds();

    let (ours, port) = ([pool(&[0, 1], json!([null, [1]]))], [pool(&[1, 0], json!([null, [1]]))]);
    let found = diff(&ours, &port, "--key id --json").fails(1, "first differ").json();
    assert_eq!([&found["field"], &found["targets"]], [&json!("v[0]"), &json!([11, 10])]);
}

#[test]
fn a_ref_outlives_its_entity_and_the_reuse_of_its_slot() {
    let side = |[own, target, next]: [i32; 3]| {
        let reused = json!([{ "slot": own, "id": 10, "v": target }, { "slot": next, "id": 12 }]);
        let alone = pool(&[own], json!([target]));
        [pool(&[own, target], json!([target, null])), alone.clone(), alone, reused]
    };
    diff(&side([0, 1, 1]), &side([4, 5, 6]), "--key id").succeeds();

    let (ours, port) = ([pool(&[0], json!([7]))], [pool(&[0], json!([8]))]);
    diff(&ours, &port, "--key id").fails(1, "first differ");
    diff(&ours, &port, "--key id --ref v").succeeds();
}

#[test]
fn a_number_that_looked_like_a_ref_differs_where_it_first_did() {
    let ours = [pool(&[0], json!([0])), pool(&[0], json!([40]))];
    let port = [pool(&[1], json!([1])), pool(&[1], json!([40]))];
    assert_eq!(place(diff(&ours, &port, "--key id --json")), json!([1, 10, "v", 0, 1]));
}

#[test]
fn two_schedules_of_one_program_agree_by_key_alone() {
    let program = "entity { id: i32, age: i32, parent: ref }
        start { let _ = spawn(Nest); }
        controller Nest = 1 { state S { let egg = spawn(Egg) else { return; }; egg.id = frame as i32; egg.parent = self; } }
        controller Egg = 2 { state S { if frame as i32 - self.id > 3 { release(self); } } }";
    let sandbox = Sandbox::new();
    for (name, schedule) in [("a", "fair"), ("b", "oldest_first")] {
        sandbox.write("p.ctl", format!("schedule {schedule};\n{program}"));
        sandbox.run(&format!("run p.ctl --frames 30 --trace {name}")).succeeds();
    }
    sandbox.run("diff a b").fails(1, "first differ");
    sandbox.run("diff a b --key id").succeeds();
}
