//! Structs, own and packed fields, enums, behaviours and tasks, in every tool.

use std::fs;

use serde_json::{Value, json};

use crate::{sandbox::Sandbox, view::recording};

const PROGRAM: &str = include_str!("constructs.ctl");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", PROGRAM);
    sandbox
}

fn last_line(sandbox: &Sandbox, trace: &str) -> Value {
    let text = fs::read_to_string(sandbox.path(trace)).unwrap();
    serde_json::from_str(text.lines().last().unwrap()).unwrap()
}

/// Asserts that each phrase is printed, in order.
#[track_caller]
fn debugger_says(commands: &str, phrases: &[&str]) -> String {
    let printed = sandbox().type_into("debug a.ctl --frames 12", commands).succeeds().stdout;
    phrases.iter().fold(&*printed, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{printed}")).1
    });
    printed
}

#[test]
fn a_trace_gives_each_entity_its_own_fields_unpacked() {
    let sandbox = sandbox();
    let summary = sandbox.run("run a.ctl --frames 1 --json --trace a.jsonl").succeeds().json();
    assert_eq!(summary["globals"], json!({ "best.shots": 3, "best.speed": 32768 }));
    let line = last_line(&sandbox, "a.jsonl");
    let [turret, shot] = [0, 1].map(|at| &line["entities"][at]);
    let expected = json!({
        "slot": 0, "kind": turret["kind"], "state": 0, "position.x": 0, "position.y": 0,
        "is_seen": false, "mode": 3, "marks": [0, -3, 0],
        "health": 2, "sound": 0, "aim.x": 98304, "aim.y": 0,
    });
    assert_eq!(*turret, expected);
    assert_eq!((&shot["fuse"], &shot["owner"], shot.get("health")), (&json!(7), &json!(0), None));
    assert_eq!(
        line["events"],
        json!([{ "name": "fired", "gun.shots": 3, "gun.speed": 32768, "by": 0 }])
    );
}

#[test]
fn an_edit_is_compared_by_name_however_its_fields_are_packed() {
    let sandbox = sandbox();
    sandbox.run("run a.ctl --frames 6 --record a.replay --trace a.jsonl").succeeds();
    sandbox
        .write("b.ctl", PROGRAM.replace("packed ", ""))
        .run("run b.ctl --frames 6 --trace b.jsonl");
    sandbox.run("diff a.jsonl b.jsonl --ignore hash").succeeds();
    sandbox.run("replay a.replay --with b.ctl").succeeds();

    sandbox
        .write("b.ctl", PROGRAM.replace("+= 1.5", "+= 2"))
        .run("run b.ctl --frames 6 --trace b.jsonl");
    for (ignored, status) in [("hash", 1), ("hash,x", 1), ("hash,aim.x", 0), ("hash,aim", 0)] {
        let outcome = sandbox.run(&format!("diff a.jsonl b.jsonl --ignore {ignored}"));
        assert_eq!(outcome.status, Some(status), "{ignored}: {outcome:?}");
    }
}

#[test]
fn the_debugger_prints_structs_and_own_and_packed_fields() {
    let printed = debugger_says(
        "b volley\nc\np gun\np self.health\np aim.x\np 1.owner.aim\np guns[1].speed * 4\np guns.shots\n\
         p GUNS[0]\np GUNS[1].shots\np marks\np mode == CHASE\ninfo locals\nb fired if gun.shots == 3\nc\np 1",
        &[
            "a.ctl:26",
            "gun = { shots: 3, speed: 0.5 }",
            "self.health = 2",
            "aim.x = 1.5",
            "1.owner.aim = { x: 1.5, y: 0 }",
            "* 4 = 2",
            "guns.shots = [1, 3]",
            "GUNS[0] = { shots: 1, speed: 2 }",
            "GUNS[1].shots = 3",
            "marks = [0, -3, 0]",
            "CHASE = true",
            "gun = { shots: 3, speed: 0.5 }",
            "slot 1, Shot.Flying\n  position = { x: 0, y: 0 }\n  mode = IDLE",
            "fuse = 0\n  owner = slot 0",
        ],
    );
    assert!(!printed.split_once("Shot.Flying").unwrap().1.contains("health"), "{printed}");
    sandbox()
        .type_into("debug a.ctl", "frame\np 1.health\np best.sped\nwatch best\np best + 1")
        .fails(2, "`health` is a field of `Crate`, and slot 1 is of `Shot`")
        .fails(2, "`best` has no field `sped`")
        .fails(2, "name one field, such as `best.shots`");
}

#[test]
fn a_packed_field_is_watched_and_explained_apart_from_its_neighbours() {
    debugger_says(
        "frame\nwatch 0.sound\nc\nwhy 0.health\nwhy 0.marks[1]\nwhy 0.aim.x",
        &[
            "QUIET",
            "BANG",
            "a.ctl:39",
            "was 2",
            "a.ctl:38",
            "-3, and was 0",
            "a.ctl:34",
            "a.ctl:36",
        ],
    );
}

#[test]
fn a_watch_on_an_own_field_passes_over_the_next_controller_in_its_slot() {
    let printed = debugger_says(
        "goto 4\nwatch 0.health\nc\nc\np 0.fuse",
        &["a.ctl:38", "frame_limit", "0.fuse = "],
    );
    assert_eq!(printed.matches("changed from").count(), 1, "{printed}");
}

#[test]
fn a_breakpoint_in_a_behaviour_stops_in_each_of_its_controllers() {
    for place in ["20", "21", "Dying"] {
        debugger_says(&format!("b {place}\nc\nc"), &["Crate.Dying", "Turret.Dying"]);
    }
}

#[test]
fn a_page_has_each_controllers_fields_and_a_word_for_each_value() {
    let sandbox = sandbox();
    sandbox.run("view a.ctl --frames 1 -o a.html").succeeds();
    let page = recording(&sandbox, "a.html");
    let number = |value: &Value| value.as_i64().unwrap();
    let mut state = vec![0; number(&page["words"]) as usize];
    for frame in page["frames"].as_array().unwrap() {
        let mut word = 0;
        for change in frame[0].as_array().unwrap().chunks(2) {
            word += number(&change[0]) as usize;
            state[word] += number(&change[1]);
        }
    }
    let value = |slot: i64, fields: &Value, name: &str, element: i64| {
        let field = fields.as_array().unwrap().iter().find(|field| field["name"] == name).unwrap();
        let base = 1 + number(&page["slots"]) + slot * number(&page["slotWords"]);
        let group = field["group"].as_u64().map(|at| page["groups"][at as usize]["name"].clone());
        (state[(base + number(&field["word"]) + element) as usize], group)
    };
    assert_eq!(value(0, &page["fields"], "marks", 1), (-3, None));
    assert_eq!(value(0, &page["fields"], "mode", 0), (3, Some(json!("Mode"))));
    assert_eq!(value(0, &page["ownFields"]["Turret"], "sound", 0), (0, Some(json!("Sound"))));
    assert_eq!(value(0, &page["ownFields"]["Turret"], "aim.x", 0), (98304, None));
    assert_eq!(value(1, &page["ownFields"]["Shot"], "fuse", 0), (7, None));
}

#[test]
fn a_ref_to_a_reused_slot_is_its_slot_on_a_page() {
    let program = "event seen(it: ref);
        start { let old = spawn(1) else { return; }; release(old); emit seen(spawn(1)); }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", program).run("view a.ctl --frames 0 -o a.html").succeeds();
    assert_eq!(recording(&sandbox, "a.html")["frames"][0][1][3], json!([5, 1]));
}

#[test]
fn a_scenario_sets_structs_and_own_and_packed_fields() {
    let scenario = r#"controllers = ["a.ctl", "test \"set\" { log(\"{} {}\", guns, spare); }"]
        params = { guns = [{ speed = 9 }, { shots = 7 }], spare.speed = 0.25 }
        [[bodies]]
        type = "Turret"
        position = { x = 1, y = 2 }
        "aim.y" = 3
        marks = [-1, 2, -4]
        is_seen = true
        health = 9
        sound = "BANG""#;
    let sandbox = sandbox();
    sandbox.write("a.toml", scenario).run("run a.toml --frames 1 --trace a.jsonl").succeeds();
    let turret = &last_line(&sandbox, "a.jsonl")["entities"][0];
    let values =
        ["position.y", "aim.y", "marks", "is_seen", "health", "sound"].map(|key| &turret[key]);
    assert_eq!(json!(values), json!([2 << 16, 3 << 16, [-1, -3, -4], true, 9, 1]));
    let logged = sandbox.run("test a.toml --param spare.shots=5").succeeds().stderr;
    let guns =
        "[Gun { shots: 1, speed: 9 }, Gun { shots: 7, speed: 0.5 }] Gun { shots: 5, speed: 0.25 }";
    assert!(logged.contains(guns), "{logged}");

    for (right, wrong, complaint) in [
        ("health = 9", "fuse = 9", "it is a field of `Shot`"),
        ("y = 2", "z = 2", "unknown field `z`"),
        ("{ x = 1, y = 2 }", "[1, 2]", "expected a table"),
        (", { shots = 7 }", "", "expected a list of 2"),
        ("is_seen = true", "mode = 4", "`Mode` has no member `4`"),
    ] {
        sandbox
            .write("a.toml", scenario.replace(right, wrong))
            .run("run a.toml")
            .fails(1, complaint);
    }
    sandbox.run("run a.ctl --param spare=1").fails(2, "such as `spare.shots`");
    sandbox.run("run a.ctl --input order=4").fails(2, "`Mode` has no member `4`");
    sandbox.run("run a.ctl --input order=200 --input order=chase@2").succeeds();
}

#[test]
fn the_fuzzer_gives_an_enum_each_of_its_members_and_nothing_else() {
    let program = |banned: &str| {
        format!(
            "enum Mode {{ IDLE, CHASE = 3, FLEE = 200 }}
            struct Order {{ mode: Mode, count: u8 }}
            input order: Order; param usual: Mode = Mode.IDLE; global told: Mode;
            export fn tell(mode: Mode) {{ told = mode; }}
            fn is_member(mode: Mode) -> bool {{ let n = mode as i32; n == 0 || n == 3 || n == 200 }}
            invariant \"members\" {{ is_member(order.mode) && is_member(usual) && is_member(told) }}
            invariant \"banned\" {{ {banned} }}"
        )
    };
    let sandbox = Sandbox::new();
    let fuzz = |banned| {
        sandbox
            .write("a.ctl", program(banned))
            .run("fuzz a.ctl --runs 64 --frames 40 --vary-param usual")
    };
    fuzz("true").succeeds();
    let found = fuzz("told != Mode.FLEE || order.mode != Mode.CHASE");
    assert_eq!(found.status, Some(1));
    assert!(found.stdout.contains("tell(mode: FLEE)"), "{found:?}");
}

/// In frame 1 the first shot and the first turret go, and each is not the last of its pool.
const POOLS: &str = "pool 4; pool Shots 3;
    controller Turret max 2 { fields { plan: [i32; 5] } state S { if self.plan[0] == 1 { release(self); } } }
    controller Shot in Shots { fields { is_spent: bool } state S { if self.is_spent { release(self); } } }
    start {
        let _ = spawn(Shot { is_spent: true }); let _ = spawn(Shot); let _ = spawn(Shot);
        let _ = spawn(Turret { plan: [1; 5] }); let _ = spawn(Turret);
    }";

#[test]
fn a_summary_the_debugger_and_a_page_keep_the_pools_apart() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.write("a.ctl", POOLS).run("run a.ctl --frames 2 --json").succeeds().json();
    let expected = json!([
        { "name": "", "live": 1, "peak_live": 2, "slots": 4 },
        { "name": "Shots", "live": 2, "peak_live": 3, "slots": 3 },
    ]);
    assert_eq!(summary["pools"], expected);
    let text = sandbox.run("run a.ctl --frames 2 --full").stdout;
    assert!(text.contains("Shots    2 live; at most 3 of 3 slots"), "{text}");

    let printed = sandbox.type_into("debug a.ctl", "frame\ninfo pool\np 5").succeeds().stdout;
    for part in [
        "1 of 4 slots are live; the next spawn takes slot 0",
        "2 of 3 slots are live in Shots; the next spawn takes slot 4",
        "is_spent = false",
    ] {
        assert!(printed.contains(part), "{printed}");
    }

    sandbox.run("view a.ctl --frames 1 -o a.html").succeeds();
    let page = recording(&sandbox, "a.html");
    assert_eq!(page["pools"][1], json!({ "name": "Shots", "first": 4, "slots": 3 }));
    let moves = [0, 1].map(|at| [1, 3].map(|part| &page["frames"][1][1][at][part]));
    assert_eq!(moves, [[0, 1], [4, 6]]);
}

#[test]
fn a_scenario_has_room_for_bodies_by_pool_and_by_max() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", POOLS);
    let run = |kind: &str, count: usize| {
        let bodies = format!("[[bodies]]\ntype = \"{kind}\"\n").repeat(count);
        sandbox.write("a.toml", format!("controllers = \"a.ctl\"\n{bodies}")).run("check a.toml")
    };
    run("Shot", 3).succeeds();
    run("Shot", 4).fails(1, "the pool `Shots` has 3");
    run("Turret", 2).succeeds();
    run("Turret", 3).fails(1, "`Turret` has `max 2`");
}
