//! `check`.

use serde_json::json;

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
    assert_eq!(over.fails(1, &format!("controller Dear could take {most}")).json(), bounds);
    sandbox.run("check a.ctl --budget 0").fails(1, "Cheap").fails(1, "Dear");
}

#[test]
fn every_compile_error_is_shown_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "start {\n    first = 1;\n    second = 2;\n}\n").write("out", "old");
    for command in ["check a.ctl --json", "build a.ctl -o out", "run a.ctl --trace out"] {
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
