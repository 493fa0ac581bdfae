//! How `run` reports a fault or a broken invariant.

use serde_json::json;

use crate::sandbox::Sandbox;

pub const FUSE: &str = r#"global burnt: i32;
start { spawn(7) else { return; }; spawn(0x11) else { return; }; }
controller Fuse = 0x10 | 0x11 {
    state Lit { goto Burning; }
    state Burning {
        burnt += 1;
        assert(burnt < 2, "too short");
    }
}
"#;

#[test]
fn a_fault_names_its_frame_slot_controller_state_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("fuse.ctl", FUSE).run("build fuse.ctl -o fuse.img").succeeds();
    let expected = r#"error: assertion failed: too short
  in frame 3, slot 1, controller Fuse (kind 0x11), state Burning (1)
  at fuse.ctl:7: assert(burnt < 2, "too short");
"#;
    for target in ["fuse.ctl", "fuse.img"] {
        let outcome = sandbox.run(&format!("run {target} --json")).fails(1, "too short");
        assert_eq!(outcome.stderr, expected);
        let found = outcome.json();
        assert_eq!((&found["outcome"], &found["frames"]), (&json!("fault"), &json!(3)));
        assert_eq!(found["globals"]["burnt"], 2);
        assert_eq!((&found["failure"]["slot"], &found["failure"]["line"]), (&json!(1), &json!(7)));
    }
}

#[test]
fn a_stripped_image_still_names_the_controller_and_the_assertion() {
    let sandbox = Sandbox::new();
    sandbox.write("fuse.ctl", FUSE).run("build fuse.ctl -o fuse.img --strip").succeeds();
    let place = "too short\n  in frame 3, slot 1, controller Fuse (kind 0x11), state 1\n";
    sandbox.run("run fuse.img").fails(1, place).fails(1, "at instruction ");
}

#[test]
fn a_fault_in_start_names_the_imported_file() {
    let sandbox = Sandbox::new();
    sandbox.write("steps.ctl", "global zero: i32;\nfn divide() { zero = 1 / zero; }");
    sandbox.write("a.ctl", "use \"steps.ctl\"; start { divide(); }");
    let message = "division by zero\n  in `start`\n  at steps.ctl:2: fn divide()";
    assert_eq!(sandbox.run("run a.ctl --json").fails(1, message).json()["frames"], 0);
}

#[test]
fn a_broken_invariant_differs_from_a_fault_inside_one() {
    let sandbox = Sandbox::new();
    let aging = "entity { age: u8 } start { spawn(A) else { return; }; }
        controller A = 1 { state Grow { self.age += 1; } }\n";
    for (condition, outcome, message) in [
        ("e.age < 4", "invariant", "\"young\" is broken\n  in frame 4, slot 0, controller A"),
        ("9 / (4 - e.age) > 0", "fault", "zero, while checking invariant \"young\"\n  in frame 4"),
    ] {
        sandbox.write("a.ctl", format!("{aging}invariant \"young\" for e in A {{ {condition} }}"));
        let found = sandbox.run("run a.ctl --json").fails(1, message).fails(1, "a.ctl:3").json();
        assert_eq!(found["outcome"], outcome);
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", format!("global long: [i32; 20000];\n{FUSE}"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("run a.ctl --json").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_fault_in_a_method_names_its_receiver_from_wherever_it_was_called() {
    for (in_start, rest) in [
        ("", "controller Director { state Run { let _ = a.think(); } }"),
        ("let _ = a.think();", "controller Director {}"),
        ("", "controller Director {} invariant \"thinks\" { a.think() > 0 }"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.ctl",
            format!(
                "entity {{ n: i32 }} global a: ref; fn think() -> i32 {{ return 1 / self.n; }}
                start {{ let _ = spawn(Director); a = spawn(Mobj); {in_start} }}
                controller Mobj {{}} {rest}"
            ),
        );
        sandbox.run("run a.ctl").fails(1, "slot 1, controller Mobj");
        let session = sandbox.type_into("debug a.ctl", "break think\ncontinue").succeeds();
        assert!(session.stdout.contains("slot 1, Mobj"), "{session:#?}");
    }
}

#[test]
fn a_stale_access_names_self_even_after_its_release() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ctl",
        "entity { t: u8 } start { let _ = spawn(Foe); }
        controller Foe { state Live { goto Die; } state Die { release(self); } after { self.t += 1; } }",
    );
    let found = &sandbox.run("run a.ctl --check --json").fails(1, "stale").json()["findings"][0];
    assert_eq!((&found["controller"], &found["state_name"]), (&json!("Foe"), &json!("Die")));
    assert_eq!(found["release"]["line"], 2);
}
