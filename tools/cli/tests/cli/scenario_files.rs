//! What each key of a scenario does.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const ONE: i32 = 1 << 16;

/// The summary and the trace, which a failed run has too.
fn play(sandbox: &Sandbox, arguments: &str) -> (Value, Vec<Value>) {
    let outcome = sandbox.run(&format!("run {arguments} --json --trace out.jsonl"));
    assert!(!outcome.stdout.is_empty(), "{}", outcome.stderr);
    let trace = fs::read_to_string(sandbox.path("out.jsonl")).unwrap();
    (outcome.json(), trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

const PLAIN: &str = r#"
controllers = '''
    flags Mood: u8 { CALM, HUNGRY, LOUD }
    entity { x: fixed, mood: Mood, friend: ref, pair: [i8; 2], age: u16 }
    alias years = age;
    input push: i16;
    option double;
    param STEP: [fixed; 2] = [1.0, 1.0];
    global total: i32;
    global seen_by_start: u8;
    global drawn: i32;
    start { seen_by_start = count(Cat); drawn = random(1000); }
    controller Cat { state Idle {} state Walk { self.x += STEP[1]; total += if double { 2 * push } else { push }; } }
'''
frames = 4
seed = 0xABCDEF
options = ["double"]
params = { STEP = [0, 0.25] }
inputs = [{ frame = 4, push = -10 }, { push = 1 }]
bodies = [
    { type = "cat", state = 1, x = 1.5, mood = ["calm", "LOUD"], friend = 2, pair = [-1, 0b11], years = 9 },
    { type = 7 },
]
"#;

#[test]
fn every_key_of_a_plain_scenario_takes_effect_and_flags_amend_it() {
    let sandbox = Sandbox::new();
    let (summary, trace) = play(sandbox.write("a.toml", PLAIN), "a.toml");
    let drawn =
        (u64::from(0xABCDEF_u32.wrapping_mul(1664525).wrapping_add(1013904223)) * 1000) >> 32;
    assert_eq!(summary["globals"], json!({ "total": -14, "seen_by_start": 1, "drawn": drawn }));
    let cat = json!({
        "slot": 0, "kind": 1, "state": 1, "x": 5 * ONE / 2, "mood": 5, "friend": 1, "pair": [-1, 3], "age": 9,
    });
    assert_eq!((&trace[3]["entities"][0], &trace[3]["entities"][1]["kind"]), (&cat, &json!(7)));
    assert_eq!(play(&sandbox, "a.toml --frames 5 --input push=0@4").0["globals"]["total"], 6);

    sandbox.write("saved.TOML", format!("\u{FEFF}{}", PLAIN.replace('\n', "\r\n")));
    assert_eq!(play(&sandbox, "saved.TOML").0, summary);
    sandbox.write("b.toml", "base = 'a.toml'\nframes = 2");
    assert_eq!(play(&sandbox, "b.toml").0, play(&sandbox, "a.toml --frames 2").0);
}

#[test]
fn what_a_scenario_leaves_out_of_an_array_of_structs_stays_as_its_base_has_it() {
    let sandbox = Sandbox::new();
    let program = "struct Wave { n: u8, m: u8 } param waves: [Wave; 2] = [Wave { n: 1, m: 1 }, Wave { n: 1, m: 1 }];
        global seen: [u8; 4]; start { seen = [waves[0].n, waves[0].m, waves[1].n, waves[1].m]; }";
    sandbox.write("a.ctl", program);
    sandbox.write("a.toml", "controllers = 'a.ctl'\nparams.waves = [{ n = 7 }, { n = 8 }]");
    sandbox.write("b.toml", "base = 'a.toml'\nparams.waves = [{ n = 9 }, { m = 2 }]");
    let summary = sandbox.run("run b.toml --json").succeeds().json();
    assert_eq!(summary["globals"]["seen"], serde_json::json!([9, 1, 8, 2]));
}

const SCRIPT: &str = "script 1 wave {\n spawn group 1 { kamikaze at 10, -20 }\n end\n}\n";

fn raised_room() -> String {
    camwheel_corpus::ROOM.replace("floor = 0", "floor = 40")
}

/// A scenario in `level/`, with each of its parts in a file.
fn level() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("level")).unwrap();
    let map: Value = toml::from_str(&raised_room()).unwrap();
    sandbox
        .write("level/map.json", format!("\u{FEFF}{map}"))
        .write("level/map.toml", raised_room());
    sandbox.write("level/a.ctl", "use \"b.ctl\";").write("level/b.ctl", "global unused: u8;");
    sandbox.write("level/waves.txt", SCRIPT).write("level/top.toml", "base = 'a.toml'");
    sandbox.write("level/a.toml", level_text("'a.ctl'", "'waves.txt'", "map = 'map.json'"));
    sandbox
}

fn level_text(controllers: &str, script: &str, map: &str) -> String {
    format!(
        "game = 'ssa'\ncontrollers = {controllers}\nscript = {script}\nstart_scripts = ['wave']\nframes = 3
        passive = ['kamikaze', 201]\nbodies = [{{ type = 'player_1' }}, {{ type = 205, x = 300, z = 99 }}]\n{map}"
    )
}

#[test]
fn a_level_plays_alike_from_files_and_inline() {
    let sandbox = level();
    let (summary, trace) = play(&sandbox, "level/a.toml");
    let entities = &trace[2]["entities"];
    assert_eq!([&entities[0]["z"], &entities[1]["z"]], [40 * ONE, 99 * ONE]);
    assert_eq!(
        [&entities[2]["kind"], &entities[2]["x"], &entities[2]["animation"]],
        [205, 10 * ONE, 8]
    );
    assert_eq!(summary["globals"]["player_bodies"][0], 0);

    for map in ["map = 'map.toml'".to_owned(), format!("[map]\n{}", raised_room())] {
        let text = level_text("'global unused: u8;'", &format!("'''{SCRIPT}'''"), &map);
        assert_eq!(play(sandbox.write("level/b.toml", text), "level/b.toml").0, summary);
    }
}

#[test]
fn a_spawn_type_can_be_replaced() {
    let sandbox = level();
    let entry = "spawn_types = [{ index = 9, type = 'kamikaze', state = 2, animation = 77 }]";
    sandbox.write("level/a.toml", level_text("'a.ctl'", "'waves.txt'", entry));
    let spawned = &play(&sandbox, "level/a.toml").1[2]["entities"][2];
    assert_eq!([&spawned["state"], &spawned["animation"]], [2, 77]);
}

#[test]
fn no_output_replaces_a_file_that_a_scenario_names() {
    let sandbox = level();
    for name in ["top.toml", "a.toml", "a.ctl", "b.ctl", "map.json", "waves.txt"] {
        for command in ["run level/top.toml --trace", "build level/top.toml -o"] {
            sandbox.run(&format!("{command} level/{name}")).fails(2, "overwrite an input");
        }
    }
}

#[test]
fn a_bare_program_that_uses_ssa_runs_in_a_room_at_any_ticks() {
    let sandbox = Sandbox::new();
    let source = "use ssa; global time: i32; global is_walled: bool;
        export fn run_weapons() { time += ticks; is_walled = !walk_ray(0, 0, 2000.0, 30.0); }";
    sandbox.write("a.ctl", source).run("build a.ctl -o a.img --strip").succeeds();
    sandbox.write(
        "a.toml",
        "game = 'ssa'\ncontrollers = 'a.ctl'\nticks = 2\ninputs = { frame = 10, ticks = 9 }",
    );
    for (arguments, time) in
        [("a.ctl", 70), ("a.img --ticks 1", 10), ("a.toml", 27), ("a.toml --ticks 3", 30)]
    {
        let globals = &play(&sandbox, &format!("{arguments} --frames 10")).0["globals"];
        assert_eq!((&globals["time"], &globals["is_walled"]), (&json!(time), &json!(true)));
    }
    sandbox.run("run a.ctl --ticks 256").fails(2, "0 to 255");
    sandbox.run("run fountain --ticks 1").fails(2, "no input `ticks`");
}

#[test]
fn a_type_with_a_handler_and_no_controller_is_a_fault_that_keeps_earlier_effects() {
    let sandbox = Sandbox::new();
    let text = "game = 'ssa'\ncontrollers = 'ssa_projectiles'\nticks = 1
        bodies = [{ type = 'drifter', vx = 3 }, { type = 'werebull', x = 500 }]";
    sandbox.write("a.toml", text).run("run a.toml").fails(1, "no controller for type 0xCE");
    let (summary, trace) = play(&sandbox, "a.toml");
    assert_eq!((&summary["outcome"], &summary["failure"]["kind"]), (&json!("fault"), &json!(0xCE)));
    assert_eq!((trace.len(), &trace[0]["hash"]), (1, &summary["hash"]));
    assert_eq!(trace[0]["entities"][0]["x"], 6 * ONE);
}

#[test]
fn the_manuals_example_plays() {
    let manual = include_str!("../../../../docs/scenarios.md");
    let example = manual.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let (summary, _) = play(Sandbox::new().write("a.toml", example), "a.toml");
    assert_eq!((&summary["outcome"], &summary["released"]), (&json!("frame_limit"), &json!(1)));
}

#[test]
fn things_are_placed_only_if_asked_and_need_no_script_or_controllers() {
    let sandbox = Sandbox::new();
    let map = "[map]
        things = [{ type = 'player_start', x = 64, y = 64 }, { type = 'pistol', x = 400, y = 400 }]
        sectors = [{ ceiling = 256, outline = [[0, 0], [0, 512], [512, 512], [512, 0]] }]";
    for (keys, kinds) in [
        ("", vec![]),
        ("place_things = true", vec![0xE1, 0xC9]),
        ("place_things = true\nspawn_types = [{ index = 26, type = 7 }]", vec![7, 0xC9]),
    ] {
        sandbox.write("a.toml", format!("game = 'ssa'\nframes = 1\n{keys}\n{map}"));
        let (_, trace) = play(&sandbox, "a.toml");
        let placed = trace[0]["entities"].as_array().unwrap().iter().map(|body| &body["kind"]);
        assert_eq!(json!(Vec::from_iter(placed)), json!(kinds), "{keys}");
    }
}
