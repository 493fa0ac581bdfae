//! `check`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const PROGRAM: &str = r#"
    pool 10;
    entity { x: i32 }
    extern fn beep();
    export fn chime() { beep(); beep(); }
    start { beep(); }
    controller Cheap = 1 | 3 { state S { self.x += 1; } }
    controller Dear = 2 { state S { for i in 0..50 { beep(); } } }
    invariant "few" { count(Dear) < 5 }"#;

#[test]
fn every_way_in_has_its_bounds() {
    let sandbox = Sandbox::new();
    let bounds = sandbox.write("a.ctl", PROGRAM).run("check a.ctl --json").succeeds().json();
    let [cheap, dear] = &bounds["controllers"].as_array().unwrap()[..] else { panic!("{bounds}") };
    assert_eq!((&cheap["name"], &cheap["kinds"]), (&json!("Cheap"), &json!([1, 3])));
    let calls = [cheap, dear, &bounds["start"], &bounds["exports"][0]];
    assert_eq!(calls.map(|bound| bound["max_intrinsic_calls"].as_u64().unwrap()), [0, 50, 1, 2]);
    let [update, invariant] =
        [dear, &bounds["invariants"][0]].map(|bound| bound["max_instructions"].as_u64().unwrap());
    assert_eq!(bounds["max_frame_instructions"], 10 * update + invariant);
    assert_eq!(bounds["slot_bytes"], 20);
    assert!(bounds["state_bytes"].as_u64().unwrap() > 10 * 20);

    let table = sandbox.run("check a.ctl").succeeds().stdout;
    for row in ["controller Dear", "start", "export chime", "invariant \"few\""] {
        assert!(table.lines().any(|line| line.starts_with(row)), "{table}");
    }
    sandbox.run("build a.ctl -o a.img --strip").succeeds();
    assert_eq!(sandbox.run("check a.img --json").succeeds().json(), bounds);
    assert_eq!(bounds["stripped_image_bytes"], sandbox.path("a.img").metadata().unwrap().len());
}

#[test]
fn the_budget_names_each_controller_over_it() {
    let sandbox = Sandbox::new();
    let bounds = sandbox.write("a.ctl", PROGRAM).run("check a.ctl --json").json();
    let most = bounds["controllers"][1]["max_instructions"].as_u64().unwrap();
    sandbox.run(&format!("check a.ctl --budget {most}")).succeeds();
    let over = sandbox.run(&format!("check a.ctl --json --budget {}", most - 1));
    assert!(!over.stderr.contains("Cheap"));
    let mut report = over.fails(1, &format!("controller Dear could take {most}")).json();
    let errors = std::mem::take(report["diagnostics"].as_array_mut().unwrap());
    assert_eq!((errors.len(), errors[0]["severity"].as_str()), (1, Some("error")));
    assert_eq!(report, bounds);
    sandbox.run("check a.ctl --budget 0").fails(1, "Cheap").fails(1, "Dear");
}

#[test]
fn every_compile_error_is_shown_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "start {\n    first = 1;\n    second = 2;\n}\n").write("out", "old");
    for command in ["check a.ctl", "build a.ctl -o out", "run a.ctl --trace out"] {
        assert_eq!(sandbox.run(command).fails(1, "a.ctl:2").fails(1, "second = 2;").stdout, "");
        assert_eq!(std::fs::read(sandbox.path("out")).unwrap(), b"old");
    }
}

#[test]
fn a_walk_of_the_pool_is_charged_in_an_image_of_either_version() {
    let sandbox = Sandbox::new();
    let code = ".pool 500\n.routine a\n.entry controller 1\ncount r9, r9\nend";
    for version in [1, 2] {
        sandbox
            .write("a.asm", format!(".version {version}\n{code}"))
            .run("asm a.asm -o a.img")
            .succeeds();
        sandbox.run("check a.img --budget 10").fails(1, "could take 502");
    }
}

const NESTED: &str = "pool 10;
entity { x: i32 }
global total: i32;
fn sum(n: i32) {
    for i in 0..n max 7 { total += i * n; }
}
controller Cheap { state S { self.x += 1; } }
controller Dear {
    state S {
        if self.x == 0 {
            self.x = 1;
        } else {
            for e in entities {
                if e.x == 99 { total = total * 3 + random(9) + random(8); return; }
                sum(e.x);
            }
        }
    }
}
start { let _ = spawn(Cheap); let _ = spawn(Dear); }";

#[test]
fn the_costliest_path_names_its_lines_loops_and_calls() {
    let sandbox = Sandbox::new();
    let bounds = sandbox.write("a.ctl", NESTED).run("check a.ctl --json --path").succeeds().json();
    assert_eq!(bounds["controllers"][0].get("paths"), None);
    let [own, called] = &bounds["controllers"][1]["paths"].as_array().unwrap()[..] else {
        panic!("{bounds}")
    };
    let on_line = |path: &Value, line: u32| {
        let mut stretches = path["stretches"].as_array().unwrap().iter();
        stretches.rfind(|stretch| stretch["line"] == line).cloned()
    };
    assert_eq!(on_line(own, 11), None);
    let call = on_line(own, 15).unwrap();
    assert_eq!((&call["calls"], &call["times"]), (&json!("sum"), &json!(10)));
    assert_eq!((&called["routine"], &called["times"]), (&json!("sum"), &json!(10)));

    let text = sandbox.run("check a.ctl --path Dear --path start").succeeds().stdout;
    for part in ["path of controller Dear", "path of start", "in 10 turns", "a.ctl:15: sum(e.x);"] {
        assert!(text.contains(part), "{text}");
    }
    sandbox.run("check a.ctl --path Deer").fails(2, "`Dear`");
}

#[test]
fn the_parts_of_every_bound_and_slot_add_up() {
    let sandbox = Sandbox::new();
    let limited = NESTED
        .replace("in entities", "in Cheap")
        .replace("controller Cheap", "controller Cheap max 3");
    sandbox
        .write("a.ctl", NESTED)
        .write("b.ctl", limited)
        .write("c.ctl", include_str!("turrets.ctl"));
    for target in ["a.ctl", "b.ctl", "c.ctl", "demo", "duel", "mech-fight", "fountain"] {
        let bounds = sandbox.run(&format!("check {target} --json")).succeeds().json();
        let number = |of: &Value, key: &str| of[key].as_u64().unwrap_or(1);
        let counted =
            ["controllers", "invariants"].iter().flat_map(|key| bounds[key].as_array().unwrap());
        let frame: u64 =
            counted.map(|it| number(it, "counted_updates") * number(it, "max_instructions")).sum();
        assert_eq!(bounds["max_frame_instructions"], frame, "{target}");
        for pool in bounds["pools"].as_array().unwrap() {
            let controllers = pool["controllers"].as_array().unwrap().iter();
            let largest =
                controllers.map(|it| number(it, "field_bytes") + number(it, "wait_bytes")).max();
            let shared = ["built_in_bytes", "list_bytes", "common_bytes", "goal_bytes"]
                .map(|key| number(pool, key));
            assert_eq!(
                pool["slot_bytes"],
                shared.iter().sum::<u64>() + largest.unwrap_or(0),
                "{target}"
            );
        }
        let controllers = bounds["controllers"].as_array().unwrap().iter();
        let flags = controllers.map(|bound| format!(" --path {}", bound["name"].as_str().unwrap()));
        let line = format!("check {target} --json{}", String::from_iter(flags));
        for bound in sandbox.run(&line).succeeds().json()["controllers"].as_array().unwrap() {
            let stretches = bound["paths"][0]["stretches"].as_array().unwrap().iter();
            let sum: u64 = stretches.map(|it| it["instructions"].as_u64().unwrap()).sum();
            assert_eq!(bound["max_instructions"], sum, "{target} {}", bound["name"]);
        }
    }
}

#[test]
fn a_slot_is_its_fields_its_goals_and_its_largest_wait() {
    let program = "entity { x: i32, path: [u8; 2] }
        controller Idle { state S { self.x += 1; } }
        controller Brief { state S { wait 3; self.x = 0; } }
        controller Patient { state S {
            wait 1;
            let a = random(5); let b = random(6);
            wait 2;
            self.x = a - b;
        } }
        goal \"rests\" for e in Idle within 9 { e.x > 0 }";
    let sandbox = Sandbox::new();
    let pool =
        &sandbox.write("a.ctl", program).run("check a.ctl --json").succeeds().json()["pools"][0];
    let bytes =
        ["built_in", "list", "common", "goal", "slot"].map(|part| &pool[format!("{part}_bytes")]);
    assert_eq!(bytes, [12, 8, 12, 4, 48]);
    assert_eq!([0, 1, 2].map(|at| &pool["controllers"][at]["wait_bytes"]), [0, 4, 12]);
    assert_eq!(pool["sized_by"], "Patient");
    let kept = ["a", "b"].map(|name| json!({ "name": name, "type": "i32", "bits": 32 }));
    assert_eq!(pool["controllers"][2]["waiting_variables"], json!(kept));
    assert_eq!(pool["controllers"][2]["largest_wait"]["line"], 7);
    let text = sandbox.run("check a.ctl --slots").succeeds().stdout;
    for part in
        ["12 for Patient's waits", "8  path: [u8; 2]", "2 words of waiting variables, at a.ctl:7"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn each_pool_has_its_own_slot_and_its_own_share_of_the_frame() {
    let sandbox = Sandbox::new();
    let bounds =
        sandbox.write("a.ctl", include_str!("turrets.ctl")).run("check a.ctl --json").json();
    let shots = &bounds["pools"][1];
    assert_eq!(
        json!([shots["name"], shots["slots"], shots["slot_bytes"], shots["sized_by"]]),
        json!(["Shots", 200, 32, "Shot"])
    );
    assert_eq!(bounds["pools"][0]["sized_by"], "Turret");
    assert_eq!([0, 1].map(|at| &bounds["controllers"][at]["counted_updates"]), [8, 200]);
    let text = sandbox.run("check a.ctl --slots").succeeds().stdout;
    for part in ["200 slots of 32", "in Shots: ", "8 for Shot's fields", "4  owner: ref", "8 × "] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_run_shows_the_most_that_it_took_beside_the_bounds() {
    let program = "pool 5; global n: i32;
        controller Busy { state S { if frame == 4 { for i in 0..100 { n += random(3); } } } }
        controller Unused { state S { n = 0; } }
        start { let _ = spawn(Busy); let _ = spawn(Busy); }";
    let sandbox = Sandbox::new();
    let bound = &sandbox.write("a.ctl", program).run("check a.ctl --json").json()["controllers"][0];
    let bound = bound["max_instructions"].as_u64().unwrap();
    let expected = json!({
        "counted_to_frame": 9, "costliest_frame": 4, "most_in_a_frame": 2 * bound, "frame_bound": 5 * bound,
        "controllers": [{ "name": "Busy", "most": bound, "bound": bound }],
    });
    assert_eq!(sandbox.run("run a.ctl --frames 9 --json --meter").json()["instructions"], expected);
    let text = sandbox.run("run a.ctl --frames 9 --full").succeeds().stdout;
    assert!(
        text.contains(&format!("{} in frame 4; the bound is {}", 2 * bound, 5 * bound)),
        "{text}"
    );
}
