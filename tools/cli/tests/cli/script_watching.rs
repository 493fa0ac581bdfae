//! What `run`, `test`, `debug` and `fuzz` say of the scripts of a declared format.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

/// A program whose one entity runs these bytes, from 0x8000.
fn walker(bytes: &str) -> String {
    format!(
        "data Rom = [{bytes}] at 0x8000;
input key: u16;
global lamps: [bool; 2];
event lit(lamp: u8);
fn light(lamp: u8) {{ lamps[lamp] = true; emit lit(lamp); }}
script Walk in Rom max 20 {{
    thread self.walk;
    stack [i32; 2];
    stack calls: [u32; 2];
    op 0 end {{ exit; }}
    op 1 step(by: i8) {{ self.x += by; }}
    op 2 rest(frames: u8) {{ yield for frames; }}
    op 3 goto(to: jump u16) {{ jump to; }}
    op 4 push(value: i8) {{ push(value); }}
    op 5 drop {{ let _ = pop(); }}
    op 6 lamp(number: u8) {{ light(number); }}
    op 7 unless_key(wanted: u16, to: jump u16) {{ if key != wanted {{ jump to; }} }}
    op 8 call(to: call u16) {{ call to; }}
    op 9 back {{ return; }}
    op 10 await(wanted: u16) {{ yield until key == wanted; }}
    op 11 check {{ assert(self.x < 0, \"it is left of home\"); }}
}}
controller Walker {{
    fields {{ walk: Walk, x: i32 }}
    state Walking {{ if !Walk.run() {{ release(self); }} }}
}}
start {{ let walker = spawn(Walker) else {{ return; }}; walker.Walk.start(Rom.start); }}
test \"it walks\" {{ wait 5; }}
"
    )
}

fn with(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source);
    sandbox
}

/// Asserts that each phrase is printed, in order.
#[track_caller]
fn debugs(source: &str, commands: &str, phrases: &[&str]) {
    let printed = with(source).type_into("debug a.ctl --frames 20", commands).succeeds().stdout;
    phrases.iter().fold(&*printed, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{printed}")).1
    });
}

#[test]
fn every_failure_in_a_script_names_its_instruction() {
    for (bytes, message, address, instruction) in [
        ("2, 1, 6, 2", "index 2 is outside an array of 2", 0x8002, "lamp number=2"),
        ("2, 1, 11", "it is left of home", 0x8002, "check"),
        ("2, 1, 99", "an unknown opcode", 0x8002, "unknown opcode 0x63"),
        ("2, 1, 3, 0, 0x90", "a jump outside its data", 0x8002, "goto to=0x9000"),
        ("4, 1, 4, 2, 4, 3", "a full stack", 0x8004, "push value=3"),
        ("2, 1, 5", "an empty stack", 0x8002, "drop"),
        ("2, 1, 3, 0", "outside its data", 0x8002, "cut short by the end of the data"),
        ("2, 1", "outside its data", 0x8002, "outside the data"),
        ("2, 1, 3, 2, 0x80", "without a yield", 0x8002, "goto to=0x8002"),
    ] {
        let ran = with(&walker(bytes)).run("run a.ctl --json").fails(1, message);
        let scripts = json!([{ "format": "Walk", "address": address, "instruction": instruction }]);
        assert_eq!(ran.json()["failure"]["scripts"], scripts, "{bytes}");
        ran.fails(1, &format!("\n  in script Walk at {address:#06x}: {instruction}"));
    }
}

#[test]
fn every_tool_names_it() {
    const LINE: &str = "in script Walk at 0x8002: lamp number=2";
    let sandbox = with(&walker("2, 1, 6, 2"));
    sandbox.run("run a.ctl --check --record a.replay").fails(1, LINE);
    sandbox.run("replay a.replay").fails(1, LINE);
    let tested = sandbox.run("test a.ctl");
    assert!(tested.status == Some(1) && (tested.stdout + &tested.stderr).contains(LINE));
    assert!(sandbox.run("test a.ctl --json").stdout.contains("\"lamp number=2\""));
    assert!(sandbox.type_into("debug a.ctl", "continue").stdout.contains(LINE));
    sandbox.run("view a.ctl -o a.html");
    let finding = &crate::view::recording(&sandbox, "a.html")["findings"][0];
    assert!(finding["text"].as_str().unwrap().ends_with(LINE), "{finding}");
}

#[test]
fn a_failure_outside_a_script_names_none_and_a_summary_has_only_the_programs_globals() {
    let source = walker("2, 1, 0").replace("release(self);", "assert(false, \"it ended\");");
    let summary = with(&source).run("run a.ctl --json").fails(1, "it ended").json();
    assert_eq!(summary["failure"]["scripts"], Value::Null);
    assert_eq!(summary["globals"], json!({ "lamps": [false, false] }));
}

/// The op `lamp` runs a thread of another format.
#[test]
fn a_fault_after_a_native_has_run_other_scripts_is_of_the_outer_one() {
    let inner = "data Tune = [1, 0];
        global tune: Play;
        script Play in Tune max 5 { thread tune; op _ note { lamps[1 / opcode] = true; yield; } }
        fn light(lamp: u8) { if lamp == 0 { Play.start(0); } let _ = Play.run(); lamps[lamp] = true;";
    let source = |bytes| walker(bytes).replace("fn light(lamp: u8) { lamps[lamp] = true;", inner);
    let formats = |bytes| {
        let summary = with(&source(bytes)).run("run a.ctl --json").json();
        let scripts = summary["failure"]["scripts"].as_array().unwrap().iter();
        Vec::from_iter(scripts.map(|script| format!("{} {}", script["format"], script["address"])))
    };
    assert_eq!(formats("6, 0, 11"), ["\"Walk\" 32770"]);
    assert_eq!(formats("6, 0, 6, 1"), ["\"Play\" 1", "\"Walk\" 32770"]);
}

#[test]
fn a_native_may_run_a_thread_of_its_own_format() {
    let source = "data Rom = [1, 0, 0, 2];
        global threads: [S; 2];
        script S in Rom max 5 {
            thread(index: u8) threads[index];
            op 1 nest(divisor: u8) { inner(); assert(divisor > 0, \"no divisor\"); }
            op 2 end { exit; }
        }
        fn inner() max 2 { S.start(1, 3); S.run(1); }
        start { S.start(0, 0); S.run(0); }";
    with(source).run("run a.ctl").fails(1, "in script S at 0x0000: nest divisor=0");
    debugs(source, "op\nop\nop", &["0x0000: nest", "0x0003: end\nassertion failed"]);
}

/// 0x8000: step 3; push 7; call 0x800C; step -2; goto 0x8000. 0x800C: rest 2; drop; back.
const PATROL: &str = "1, 3, 4, 7, 8, 0x0C, 0x80, 1, 0xFE, 3, 0, 0x80, 2, 2, 5, 9";

#[test]
fn the_debugger_breaks_at_addresses_and_ops() {
    let source = walker(PATROL);
    debugs(
        &source,
        "break 0x800e if x > 3\nc\ninfo threads\nscript\nstep\nprint x",
        &[
            "frame 5, slot 0, Walker.Walking\n  script Walk at 0x800e: drop\n",
            "0.walk  script Walk at 0x800e: drop\n  stack = [7]\n  calls = [0x8007]\n",
            "  0x800c  rest frames=2\n> 0x800e  drop\n  0x800f  back\n",
            "  a.ctl:",
            "\n  script Walk at 0x800e: drop\n",
            "x = 4",
        ],
    );
    debugs(
        &source,
        "break op step if by < 0\nc\ninfo locals\ndelete\nbreak Walk.rest\nc\nbreak script Walk\nc",
        &[
            "frame 3",
            "0x8007: step by=-2",
            "by = -2",
            "frame 3",
            "0x800c: rest frames=2",
            "frame 5",
            "0x800e",
        ],
    );
    let typed = "break 0x9000\nbreak op stop\nscript Wolk\nscript\nbreak script 0xZ";
    let refused = with(&source).type_into("debug a.ctl", typed);
    let phrases =
        ["ends before 0x8010", "`step`", "`Walk`", "no script is running", "not an address"];
    phrases.into_iter().fold(refused, |refused, phrase| refused.fails(2, phrase));
    with("").type_into("debug a.ctl", "op").fails(2, "no script format");
}

#[test]
fn the_debugger_steps_by_instructions_both_ways() {
    debugs(
        &walker(PATROL),
        "op\nop 3\nop\nstep\nop-back\nop-back\nop-back 2\nop-back 2\nframe\nop-back",
        &[
            "frame 1",
            "0x8000: step by=3",
            "0x800c: rest frames=2",
            "frame 3",
            "0x800e: drop",
            "0x800e: drop",
            "frame 3, slot 0, Walker.Walking\n  script Walk at 0x800e: drop",
            "frame 1, slot 0, Walker.Walking\n  script Walk at 0x800c: rest frames=2",
            "0x8002: push value=7",
            "before `start`",
            "end of frame 1",
            "0x800c: rest frames=2",
        ],
    );
}

#[test]
fn the_fuzzer_tells_faults_apart_by_their_addresses_and_lists_what_never_ran() {
    // Either key leads to a bad lamp. After the second lie a `step` and a `goto` that never run.
    let bytes = "7, 0x39, 0x30, 7, 0x80, 6, 2, 7, 0x31, 0xD4, 0x13, 0x80, 6, 3, 1, 1, 3, 0, 0x80, 2, 1, 3, 0, 0x80";
    let sandbox = with(&walker(bytes));
    let report =
        sandbox.run("fuzz a.ctl --runs 96 --frames 20 --json").fails(1, "2 findings").json();
    let findings = report["findings"].as_array().unwrap().iter();
    let mut addresses = Vec::from_iter(findings.map(|it| it["scripts"][0]["address"].as_u64()));
    addresses.sort();
    assert_eq!(addresses, [Some(0x8005), Some(0x800C)]);
    let unreached = json!([{ "first": 0x800E, "last": 0x8010, "instructions": 2 }]);
    let scripts = json!([{ "format": "Walk", "reached": 6, "total": 8, "unreached": unreached }]);
    assert_eq!(report["scripts"], scripts);
    let text = sandbox.run("fuzz a.ctl --runs 1 --frames 20").succeeds().stdout;
    let lines = "4 of 8 reachable instructions ran\n  never reached: 0x8005, 0x800c-0x8010\n";
    assert!(text.ends_with(lines), "{text}");
}

#[test]
fn the_fuzzer_tries_a_scripts_operands_and_keeps_each_run_that_gets_further() {
    // Each of sixteen keys leads to an `end` of its own, through the same `.ctl`. The format's entry leads to none.
    let keys = (1..=16).map(|nth| format!("7, {nth}, {nth}, {}, 0x80, 0, ", 1 + 6 * nth));
    let source = walker(&format!("0, {} 0", String::from_iter(keys)));
    let sandbox = with(&source.replace("(Rom.start)", "(0x8001)"));
    let report = sandbox.run("fuzz a.ctl --runs 3000 --frames 1 --json").succeeds().json();
    assert_eq!(report["scripts"][0]["reached"], 33, "{report}");
    assert_eq!(report["kept"], 17, "{report}");
}

#[test]
fn scripts_that_wait_raise_no_suspicion_and_hide_none() {
    // The gate waits for the level's script, which waits for a key. Sleepers pile up, but each will wake.
    let source = "data Rom = [2, 5, 1, 250, 2, 6, 0, 1, 250, 1, 250, 0];
        input key: u8;
        global level: Level;
        global is_open: bool;
        global is_won: bool;
        script Level in Rom max 9 {
            thread level;
            op 0 end { is_open = true; exit; }
            op 1 rest(frames: u8) { yield for frames; }
            op 2 await(wanted: u8) { yield until key == wanted; }
        }
        script Nap in Rom max 9 { thread self.nap; op 0 end { exit; } op 1 rest(frames: u8) { yield for frames; } }
        controller Director { state Play { wait until !Level.run(); release(self); } }
        controller Gate { state Shut { wait until is_open; release(self); } }
        controller Sleeper { fields { nap: Nap } state Sleep { if !Nap.run() { release(self); } } }
        controller Inn { state Admit { let e = spawn(Sleeper) else { return; }; e.Nap.start(7); wait 25; } }
        controller Judge { state Watch { wait until is_won; release(self); } }
        start { let _ = spawn(Director); let _ = spawn(Gate); let _ = spawn(Inn); let _ = spawn(Judge); Level.start(0); }";
    let report = with(source).run("fuzz a.ctl --runs 16 --frames 240 --json").succeeds().json();
    let messages = report["suspicions"].as_array().unwrap().iter().map(|it| &it["message"]);
    let stuck = "`Judge` waits for what can no longer happen: `is_won` stays false";
    assert_eq!(Vec::from_iter(messages), [stuck]);
}

#[test]
fn decoding_is_no_overflow() {
    let source = "data Rom = [1, 0xFF, 0xFF, 0xFF, 0xFF, 0xFE, 2, 1, 0xFC, 0, 3, 0xFA] at 0xFFFF_FF00;
        global thread: S;
        global sum: u32;
        script S in Rom max 9 {
            thread thread;
            op 1 scaled(high: u32, low: signed high[28..32], angle: i8 * 256) { sum = high; }
            op 2 list(count: u8, ways: [(to: jump i8 * 2 from own, _: u8); count]) { yield at next + 0 * ways[0].to; }
            op 3 back(to: jump i8 * 2 from next) { yield at to; }
        }
        controller Host { state Run { let _ = S.run(); } }
        start { let _ = spawn(Host); S.start(Rom.start); }";
    let fuzzed = with(source).run("fuzz a.ctl --runs 2 --frames 9 --deny overflow").succeeds();
    assert!(fuzzed.stdout.contains("3 of "), "{fuzzed:?}");
}

#[test]
fn supplied_data_serves_every_tool() {
    const LINE: &str = "script Walk at 0x8002: lamp number=2";
    let sandbox = with(&walker("").replace(" = [] at", " at"));
    sandbox.write("rom.bin", [2, 1, 6, 2]);
    let says = |outcome: Outcome| assert!(outcome.stdout.contains(LINE), "{outcome:#?}");
    says(sandbox.run("fuzz a.ctl --data Rom=rom.bin --runs 2 --frames 5"));
    says(sandbox.type_into("debug a.ctl --data Rom=rom.bin", "op 2"));
    let tested = sandbox.run("test a.ctl --data Rom=rom.bin");
    assert!((tested.stdout + &tested.stderr).contains(LINE));
    sandbox.run("view a.ctl --data Rom=rom.bin -o a.html");
    let listing = json!([[0x8000, "rest frames=1"], [0x8002, "lamp number=2"]]);
    assert_eq!(crate::view::recording(&sandbox, "a.html")["scripts"]["0"], listing);
}

#[test]
fn the_guide_leads_from_a_hex_dump_to_a_mended_script() {
    let statuses = crate::manual::follow("guide-scripts.md", &Sandbox::new());
    // Only the first lint and the first campaign find anything.
    assert_eq!(statuses, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
}
