//! The names of enums and flags, in every tool.

use serde_json::json;

use crate::sandbox::Sandbox;

const PROGRAM: &str = "flags Mf: u32 { SOLID = 2, SHOOTABLE }
enum Mt: u8 { PLAYER, TROOP }
const STATES = [10, 20];
entity { flags: Mf, type: Mt }
input held: Mf;
param order: [Mt; 2] = [Mt.PLAYER, Mt.PLAYER];
global seen: Mf;
global kinds: [Mt; 2];
event met(who: Mt);
start { let e = spawn(C) else { return; }; e.flags = Mf.SOLID | Mf.SHOOTABLE; e.type = Mt.TROOP; }
controller C { state S { seen = held; kinds = order; emit met(self.type); } }";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", PROGRAM);
    sandbox
}

#[test]
fn flags_take_names_and_a_summary_shows_them_while_json_keeps_numbers() {
    let (sandbox, run) =
        (sandbox(), "run a.ctl --input held=solid|Mf.SHOOTABLE|64 --param order=TROOP,9");
    let printed = sandbox.run(run).succeeds().stdout;
    assert!(
        printed.contains("SOLID | SHOOTABLE | 0x40\n") && printed.contains("[TROOP, 9]"),
        "{printed}"
    );
    let summary: serde_json::Value =
        serde_json::from_str(&sandbox.run(&format!("{run} --json")).succeeds().stdout).unwrap();
    assert_eq!(summary["globals"], json!({ "seen": 70, "kinds": [1, 9] }));
    sandbox.run("run a.ctl --input held=SOLD").fails(2, "did you mean `SOLID`?");
    sandbox.run("run a.ctl --input held=Mt.TROOP").fails(2, "`Mf` has no member");
    sandbox.run("run a.ctl --param order=TROOP|PLAYER,0").fails(2, "is an enum");
    sandbox.run("build a.ctl --strip -o a.img").succeeds();
    assert!(sandbox.run("run a.img --input held=6").succeeds().stdout.contains("seen   6\n"));
}

#[test]
fn a_refusal_names_the_enum_and_not_the_type_that_stores_it() {
    let sandbox = sandbox();
    for (flags, phrase) in [
        ("--input held=SOLD", "input held: Mf: `Mf` has no member `SOLD`"),
        ("--param order=TROOP", "param order: [Mt; 2]: the number of values must be 2"),
        ("--param held=SOLID", "no param `held`; it has `input held`"),
    ] {
        sandbox.run(&format!("run a.ctl {flags}")).fails(2, phrase);
    }
    sandbox.run("build a.ctl --strip -o a.img").succeeds();
    sandbox.run("run a.img --input held=SOLID").fails(2, "input held: u32: `SOLID` is not");
}

#[test]
fn a_scenario_takes_names() {
    let scenario = "controllers = ['a.ctl']
        params = { order = ['troop', 'Mt.PLAYER'] }
        inputs = [{ frame = 1, held = 'SOLID | SHOOTABLE' }]";
    let printed = sandbox().write("a.toml", scenario).run("run a.toml").succeeds().stdout;
    assert!(
        printed.contains("SOLID | SHOOTABLE\n") && printed.contains("[TROOP, PLAYER]"),
        "{printed}"
    );
}

#[test]
fn a_scenario_takes_the_top_bit_of_signed_flags_as_the_command_line_does() {
    let sandbox = Sandbox::new();
    let program =
        "flags Pad: i8 { A = 1 } param pad: Pad = Pad.A; global seen: Pad; start { seen = pad; }";
    sandbox.write("a.ctl", program);
    sandbox.write("a.toml", "controllers = 'a.ctl'\nparams.pad = 0x81");
    for target in ["a.toml", "a.ctl --param pad=0x81"] {
        let summary = sandbox.run(&format!("run {target} --json")).succeeds().json();
        assert_eq!(summary["globals"]["seen"], -127, "{target}");
    }
    sandbox.write("a.toml", "controllers = 'a.ctl'\nparams.pad = 0x100");
    sandbox.run("run a.toml").fails(1, "`256` is out of range");
}

#[test]
fn the_debugger_shows_and_takes_names() {
    let typed = "frame\nprint 0.flags\nprint 0.type\nprint STATES[1]\nprint 0.flags & !SOLID
        break C if type == Mt.TROOP\nbreak C if type == TROOP\nbreak C if flags & 2
        break C if flags & 1\nbreak met\ncontinue\ncontinue";
    let printed = sandbox().type_into("debug a.ctl", typed).succeeds().stdout;
    for phrase in [
        "0.flags = SOLID | SHOOTABLE\n0.type = TROOP\nSTATES[1] = 20\n0.flags & !SOLID = SHOOTABLE\n",
        "breakpoint 1\nbreakpoint 2\nbreakpoint 3\nframe 2",
        "breakpoint 5: met(who: TROOP)",
    ] {
        assert!(printed.contains(phrase), "no {phrase:?} in\n{printed}");
    }
    sandbox()
        .type_into("debug a.ctl", "break C if type == TROPO")
        .fails(2, "did you mean `TROOP`?");
}
