//! What `camwheel fuzz` varies: calls, refs, failed spawns, options and params.

use std::fs;

use serde_json::{Value, json};

use crate::{sandbox::Sandbox, view::recording};

const HIT: &str = "global n: i32;
export fn hit(amount: i32) {
    n = 100 / amount;
}
export fn weigh(light: bool, mass: u32) { assert(light || mass != 3000000000, \"heavy\"); }";

/// Each mole soon dies, so a ref that the host kept would go stale.
const MOLES: &str = "entity { n: i32 }
input target: ref;
start { spawn(Hill) else { return; }; }
controller Hill { state Go {
    if target != none { target.n += 1; }
    assert(self.n < 1000, \"never\");
    let _ = spawn(Mole);
} }
controller Mole { state Go { wait 2; if self != target || frame % 2 == 0 { release(self); } } }
export fn whack(mole: ref) { release(mole); }
export fn peek() { if target != none { target.n += 1; } }";

/// No quota can make the second spawn fail and the third succeed.
const CHAIN: &str = "entity { n: i32 }
start { spawn(Maker) else { return; }; }
controller Link { state Go { wait 1; } }
controller Maker { state Go {
    wait 75;
    let head = spawn(Link);
    let middle = spawn(Link);
    let tail = spawn(Link);
    if head != none && tail != none { middle.n = 1; }
    wait 1000;
} }";

fn with(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source);
    sandbox
}

fn fuzz(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    let report = sandbox.run(&format!("fuzz a.ctl --runs 200 --frames 100 --json {flags}")).json();
    report["findings"].as_array().unwrap().clone()
}

/// The needs of each finding, once every tool has shown it again.
fn needs(sandbox: &Sandbox, flags: &str) -> Value {
    let findings = fuzz(sandbox, flags);
    for finding in &findings {
        let [replay, message] = ["replay", "message"].map(|key| finding[key].as_str().unwrap());
        let played = sandbox.run(&format!("replay {replay}")).fails(1, message);
        assert!(!played.stderr.contains("diverges"), "{played:#?}");
        for need in finding["needs"].as_array().unwrap() {
            assert!(played.stderr.contains(need.as_str().unwrap()), "{played:#?}");
        }
        sandbox.run(&format!("replay {replay} --with a.ctl")).fails(1, message);
        let stopped = sandbox.type_into(&format!("debug {replay}"), "continue\n");
        assert!(stopped.stdout.contains(message), "{stopped:#?}");
        sandbox.run(&format!("view {replay} -o a.html")).succeeds();
        assert_eq!(
            recording(sandbox, "a.html")["findings"][0]["incident"]["line"],
            finding["line"]
        );
    }
    findings.into_iter().map(|finding| finding["needs"].clone()).collect()
}

#[test]
fn exports_are_called_with_any_arguments_unless_that_is_narrowed() {
    let sandbox = with(HIT);
    let mut found = needs(&sandbox, "").as_array().unwrap().clone();
    found.sort_by_key(Value::to_string);
    let heavy = json!(["the call weigh(light: false, mass: 3000000000) after `start`"]);
    assert_eq!(found, [json!(["the call hit(amount: 0) after `start`"]), heavy.clone()]);

    assert_eq!(needs(&sandbox, "--only-call weigh(mass=2000000000..4000000000)"), json!([heavy]));
    for flags in [
        "--no-calls",
        "--only-call hit(amount=1..100) --only-call weigh(light=true)",
        "--only-call hit(amount=-9..=-1) --only-call weigh(mass=0..2999999999)",
    ] {
        assert_eq!(fuzz(&sandbox, flags), [] as [Value; 0], "{flags}");
    }
}

#[test]
fn refs_are_none_or_alive_and_never_stale_by_the_fuzzers_doing() {
    let sandbox = with(MOLES);
    assert_eq!(needs(&sandbox, ""), json!([["the call whack(mole: none) after `start`"]]));
    assert_eq!(needs(&sandbox, "--only-call whack(mole=living) --only-call peek"), json!([]));

    let guarded = MOLES.replace("release(mole);", "assert(mole.kind == Mole, \"a hill\");");
    sandbox.write("a.ctl", guarded);
    assert_eq!(needs(&sandbox, "--only-call whack(mole=Mole)"), json!([]));
    let hill = json!([["the call whack(mole: slot 0) after `start`"]]);
    assert_eq!(needs(&sandbox, "--only-call whack(mole=living)"), hill);
}

#[test]
fn a_ref_in_a_replay_still_names_a_living_entity_once_the_program_is_edited() {
    let faulty = MOLES.replace("1000", "3");
    let sandbox = with(&faulty);
    assert_eq!(needs(&sandbox, "--no-calls"), json!([[]]));
    let replay = fuzz(&sandbox, "--no-calls")[0]["replay"].as_str().unwrap().to_owned();
    // The hill has the same slot, and a later generation of it.
    let reborn = "start { let first = spawn(Mole) else { return; }; release(first);";
    sandbox.write("b.ctl", faulty.replace("start {", reborn));
    let played = sandbox.run(&format!("replay {replay} --with b.ctl")).fails(1, "never");
    assert!(!played.stderr.contains("stale"), "{played:#?}");
}

#[test]
fn one_spawn_fails_while_those_around_it_succeed() {
    let expected = json!([["spawn 2 of frame 76 to fail: that of Link, at a.ctl:7"]]);
    assert_eq!(needs(&with(CHAIN), ""), expected);

    let sandbox = with(
        &CHAIN
            .replace("controller Maker { state Go {\n    wait 75;", "fn make() {\n")
            .replace("    wait 1000;\n} }", "}")
            .replace("spawn(Maker) else { return; };", "make();"),
    );
    assert_eq!(needs(&sandbox, ""), json!([]));
    let expected = json!([["spawn 2 of `start` to fail: that of Link, at a.ctl:7"]]);
    assert_eq!(needs(&sandbox, "--vary-start-spawns"), expected);
}

#[test]
fn options_and_params_vary_on_request_and_a_finding_keeps_only_those_that_it_needs() {
    let sandbox = with(
        "global n: i32;\noption hard;\noption loud;\nparam speed: i16 = 5;\nparam spare: [u8; 2] = [1, 2];
        start { assert(!hard || speed < 40, \"too fast\"); }",
    );
    for flags in ["", "--vary-options", "--vary-options --vary-param speed=-5..39"] {
        assert_eq!(needs(&sandbox, flags), json!([]), "{flags}");
    }
    assert_eq!(
        needs(&sandbox, "--vary-options --vary-param speed=1..900 --vary-param spare"),
        json!([["the option hard on", "the param speed = 40"]])
    );
}

#[test]
fn params_that_a_game_refuses_are_counted_and_are_no_findings() {
    let command = "fuzz football --runs 20 --frames 3 --vary-param mass_kg=-9..0";
    let printed = Sandbox::new().run(command).succeeds().stdout;
    assert!(printed.contains("refused the options or params of 19 runs"), "{printed}");
}

#[test]
fn a_request_that_cannot_be_met_is_refused_with_its_cause() {
    let sandbox = with(&format!("{MOLES}\nparam speed: u8 = 1;\nexport fn hit(amount: i8);"));
    for (flags, cause) in [
        ("--only-call wack", "did you mean `whack`?"),
        ("--only-call whack(mol=none)", "did you mean `mole`?"),
        ("--only-call whack(mole=Mol)", "did you mean `Mole`?"),
        ("--only-call whack(mole", "write NAME, or NAME(ARGUMENT"),
        ("--only-call peek --only-call peek()", "named twice"),
        ("--only-call hit", "no body"),
        ("--only-call hit(amount=0..200)", "out of range: -128 to 127"),
        ("--vary-param sped=1..2", "did you mean `speed`?"),
        ("--vary-param speed=2..1", "the lower end first"),
        ("--vary-options", "has no options"),
    ] {
        sandbox.run(&format!("fuzz a.ctl {flags}")).fails(2, cause);
    }
    assert!(fs::metadata(sandbox.path("findings")).is_err());
}

#[test]
fn a_quota_of_none_is_told_as_every_spawn_failing() {
    let source = "global fails: i32; start { let _ = spawn(Gun); }
        controller Gun { state S { if spawn(Shot) == none { fails += 1; } assert(fails < 12, \"starved\"); } }
        controller Shot { state S { release(self); } }";
    let sandbox = Sandbox::new();
    let fuzzed = sandbox.write("a.ctl", source).run("fuzz a.ctl --runs 200 --frames 40");
    let told = fuzzed.fails(1, "1 finding").stdout;
    assert!(told.contains("it needs every spawn to fail, from frame 1\n"), "{told}");
}
