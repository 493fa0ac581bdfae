//! A frame that runs too long, or says too much, is refused by every command that plays it.

use crate::sandbox::Sandbox;

const ENDLESS: &str = "global n: u32;
start { for i in 0..100 { let _ = spawn(A); } }
controller A { state S { for i in 0..1000000000 { n += 1; } } }";

/// Its bound is huge, and its frames are as long as its input says.
const ELASTIC: &str = "input turns: u16; global n: u32;
start { let _ = spawn(A); }
controller A { state S { for i in 0..1000000000 { if i >= turns as i32 { break; } n += 1; } } }";

#[test]
fn every_command_names_the_line_and_the_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", ENDLESS).write("short.ctl", ENDLESS.replace("1000000000", "1"));
    sandbox.run("run short.ctl --frames 2 --record short.replay").succeeds();
    for command in [
        "run a.ctl --trace t --record r --snapshot s",
        "run a.ctl --check",
        "view a.ctl -o a.html",
        "debug a.ctl",
        "fuzz a.ctl",
        "replay short.replay --with a.ctl",
    ] {
        sandbox
            .type_into(&format!("{command} --max-instructions 10_000"), "continue")
            .fails(2, "limit of 10000 instructions, which --max-instructions raises\n  in frame 1")
            .fails(2, "at a.ctl:3");
    }
    sandbox.run("replay short.replay --max-instructions 50").fails(2, "`start` passed the limit");
}

#[test]
fn only_the_work_that_is_really_done_counts_and_each_frame_starts_afresh() {
    let sandbox = Sandbox::new();
    let run =
        |flags: &str| sandbox.write("a.ctl", ELASTIC).run(&format!("run a.ctl --json {flags}"));
    assert_eq!(
        run("--input turns=9 --max-instructions 200").succeeds().json()["globals"]["n"],
        5400
    );
    run("--input turns=900@7 --max-instructions 200").fails(2, "in frame 7");
    run("--input turns=900@7 --frames 9").succeeds();
}

#[test]
fn a_walk_of_the_pool_costs_an_instruction_for_each_entity() {
    for walk in ["n = count(A) as i32;", "for e in A { n += 1; break; }"] {
        let program = format!(
            "pool 300; global n: i32; start {{ for i in 0..300 {{ let _ = spawn(A); }} }}
            controller A {{ state S {{ {walk} }} }}"
        );
        let sandbox = Sandbox::new();
        sandbox.write("a.ctl", program);
        sandbox.run("run a.ctl --frames 1 --max-instructions 90000").fails(2, "in frame 1");
        sandbox.run("run a.ctl --frames 1 --max-instructions 99000").succeeds();
    }
}

#[test]
fn a_flood_of_events_is_refused_by_a_trace() {
    // Long names reach the limit soon.
    let name = "e".repeat(60);
    let parameters = ["a", "b", "c", "d"].map(|last| format!("{name}{last}: i32")).join(", ");
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ctl",
        format!("event {name}({parameters}); start {{ for i in 0..250000 {{ emit {name}(i, i, i, i); }} }}"),
    );
    sandbox.run("run a.ctl --trace t").fails(2, "limit of 64 MiB");
    assert!(!sandbox.path("t").exists());
}

#[test]
fn a_flood_of_events_is_refused_by_a_page() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ctl",
        "event e(a: i32, b: i32, c: i32, d: i32, f: i32, g: i32, h: i32, j: i32);
        start { for i in 0..4000001 { emit e(i, i, i, i, i, i, i, i); } }",
    );
    sandbox.run("view a.ctl -o a.html").fails(2, "`start` alone passes it");
}
