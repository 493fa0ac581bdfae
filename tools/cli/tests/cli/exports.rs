//! Level exports as targets, and as the source of the `script` commands.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

const TWO_ROOMS: &str = include_str!("../../../../tests/exports/two-rooms.json");
const SPHINX: (u16, u16, u16) = (15, 215, 83);
const KAMIKAZE: (u16, u16, u16) = (9, 205, 8);

pub fn two_rooms() -> Value {
    serde_json::from_str(TWO_ROOMS).unwrap()
}

fn edited(edits: &[(&str, Value)]) -> Value {
    let mut export = two_rooms();
    for (pointer, value) in edits {
        *export.pointer_mut(pointer).unwrap() = value.clone();
    }
    export
}

/// Gives the marker's id.
fn add_marker(
    export: &mut Value,
    origin: &str,
    (x, y): (i16, i16),
    (index, kind, animation): (u16, u16, u16),
) -> String {
    let markers = export["markers"].as_array_mut().unwrap();
    let id = format!("M{:03}", markers.len() + 1);
    markers.push(json!({
        "id": id, "x": x, "y": y, "heading": 0, "type": index, "entity_type": kind, "animation": animation,
        "trigger": 0, "origin": origin, "sector": 0,
    }));
    id
}

fn run(export: &Value, flags: &str) -> Outcome {
    Sandbox::new().write("level.json", export.to_string()).run(&format!("run level.json {flags}"))
}

fn outcome(export: &Value) -> Value {
    run(export, "--option god_mode --check --json").succeeds().json()["outcome"].take()
}

#[test]
fn an_export_plays_to_its_exit_with_one_note() {
    let played = run(&two_rooms(), "--option god_mode --check --json").succeeds();
    assert_eq!(played.json()["outcome"], "exit");
    assert_eq!(played.stderr.lines().count(), 1, "{played:?}");
    assert!(played.stderr.contains("stand-ins are used: sines"), "{played:?}");
}

#[test]
fn every_command_that_plays_takes_an_export() {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", TWO_ROOMS);
    sandbox.run("check level.json").succeeds();
    sandbox.run("fuzz level.json --runs 2 --frames 20").succeeds();
    sandbox.run("view level.json --frames 5 -o level.html").succeeds();
    assert!(sandbox.path("level.html").is_file());
    let debugged = sandbox.type_into("debug level.json", "frame 3\n").succeeds();
    assert!(debugged.stdout.contains("frame 3"), "{debugged:?}");
}

#[test]
fn how_the_file_was_saved_changes_nothing() {
    let pretty = format!("{:#}\n", two_rooms()).replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{pretty}");
    let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let files: [(&str, Vec<u8>); 5] = [
        ("plain.json", two_rooms().to_string().into()),
        ("MARKED.JSON", marked.clone().into()),
        ("little.json", wide(u16::to_le_bytes)),
        ("big.json", wide(u16::to_be_bytes)),
        ("level-01.json.txt", TWO_ROOMS.into()),
    ];
    let results = files.map(|(name, bytes)| {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        [format!("run {name} --frames 30"), format!("script dump {name}")]
            .map(|command| sandbox.run(&command).succeeds().stdout)
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
}

#[test]
fn a_file_that_is_no_sound_export_is_refused_with_its_cause() {
    let text = |edits: &[(&str, Value)]| edited(edits).to_string();
    let set = |pointer, value: Value| text(&[(pointer, value)]);
    let cases = [
        (TWO_ROOMS[..TWO_ROOMS.len() / 2].to_owned(), "cut short"),
        (String::new(), "the file is empty"),
        ("<!DOCTYPE html>".to_owned(), "a web page"),
        (TWO_ROOMS.replace("\"lines\":", "\"lines\""), "not valid JSON"),
        ("[1, 2]".to_owned(), "not an object"),
        (r#"{"name": "x"}"#.to_owned(), "not a Serious Sam Advance level export"),
        (r#"{"sectors": []}"#.to_owned(), "a scenario's `map`"),
        (" ".repeat(16 << 20) + TWO_ROOMS, "the limit is 16 MiB"),
        (text(&[("/viewer/schema", json!(2)), ("/lines", json!({}))]), "`viewer.schema` is 2"),
        (TWO_ROOMS.replace("\"movers\"", "\"doors\""), "missing field `movers`"),
        (set("/vertices/3/0", json!(40_000)), "vertices[3][0]"),
        (set("/level", json!(16)), "`level` is 16"),
        (set("/lines/4/id", json!(5)), "`lines` has id 5 where 4 should be"),
        (set("/lines/4/b", json!(99)), "line 4 names vertex 99"),
        (set("/lines/5/back", json!(-1)), "line 5 is two-sided"),
        (set("/movers/0/sector", json!(7)), "sector 7"),
        (set("/switches/0/line", json!(70)), "switch 1 names line 70"),
        (set("/markers/0/origin", json!("script")), "the player's start"),
        (set("/markers/1/type", json!(64)), "has type 64"),
        (set("/markers/3/animation", json!(1)), "both have type 8"),
        (set("/markers/3/id", json!("M001")), "two markers have the id"),
        (set("/scripts/1/ops/0/markers/1", json!("M999")), "no marker \"M999\""),
        (set("/scripts/1/ops/0/args/0", json!(4)), "outside any cartridge"),
        (set("/scripts/1/ops/1/rom_address", json!(8)), "script 2, record 2"),
        (set("/scripts/2/ops/0/op", json!(8)), "script 3 has no end"),
        (set("/scripts/2/ops/0/rom_address", json!(0x0844_E000)), "has other contents"),
    ];
    let sandbox = Sandbox::new();
    for (contents, cause) in cases {
        sandbox.write("bad.json", contents);
        for command in ["run", "script list"] {
            sandbox.run(&format!("{command} bad.json")).fails(2, "bad.json: ").fails(2, cause);
        }
    }
}

#[test]
fn the_games_own_slips_are_taken_as_they_are() {
    let unclosed = edited(&[("/lines/8/front", json!(0))]);
    let door_line_with_no_mover = edited(&[("/lines/0/kind", json!(1))]);
    let unknown_kind_and_flags =
        edited(&[("/lines/12/kind", json!(11)), ("/lines/12/flags", json!(57))]);
    let spawn_on_a_line = edited(&[("/markers/2/x", json!(1056)), ("/markers/2/y", json!(512))]);
    for export in [unclosed, door_line_with_no_mover, unknown_kind_and_flags, spawn_on_a_line] {
        assert_eq!(outcome(&export), "exit", "{export}");
    }
}

#[test]
fn a_wall_that_is_a_door_line_opens_the_sector_stored_behind_it() {
    let sounds = |back: i32| {
        let export = edited(&[
            ("/movers/0/flags", json!(0)),
            ("/lines/0/kind", json!(1)),
            ("/lines/0/back", json!(back)),
            ("/markers/0/x", json!(48)),
            ("/markers/0/heading", json!(49152)),
        ]);
        run(&export, "--no-autopilot --frames 20 --json").succeeds().json()["events"]["sound"]
            .take()
    };
    assert_eq!([sounds(-1), sounds(1)], [0, 2], "the door's start and stop");
}

#[test]
fn level_11s_things_are_moved_only_once() {
    let place = |level: u8, y: i16| {
        let mut export = edited(&[("/level", json!(level - 1))]);
        add_marker(&mut export, "map", (2240, y), (39, 225, 48));
        let sandbox = Sandbox::new();
        sandbox.write("level.json", export.to_string());
        sandbox.run("run level.json --frames 1 --trace run.jsonl").succeeds();
        let trace = std::fs::read_to_string(sandbox.path("run.jsonl")).unwrap();
        [-2304, -2108].into_iter().find(|y| trace.contains(&format!("\"y\":{}", y * 65536)))
    };
    assert_eq!(place(11, -2108), Some(-2108));
    assert_eq!(place(11, -2304), Some(-2108));
    assert_eq!(place(10, -2304), Some(-2304));
}

#[test]
fn a_boss_summons_the_scripts_that_nothing_starts() {
    let mut export = two_rooms();
    add_marker(&mut export, "map", (800, 200), SPHINX);
    for (id, group) in [(4, 40), (5, 50)] {
        let wave = add_marker(&mut export, "script", (200, 200), KAMIKAZE);
        let (start, list) = (0x0844_F000 + 40 * id, 0x0845_4000 + 16 * id);
        export["scripts"].as_array_mut().unwrap().push(json!({ "id": id, "ops": [
            { "op": 1, "rom_address": start, "args": [list, group, 0, 0], "markers": [wave] },
            { "op": 10, "rom_address": start + 20, "args": [0, 0, 0, 0] },
        ]}));
    }
    let sandbox = Sandbox::new();
    sandbox.write("level.json", export.to_string());
    let typed = "print wave_scripts\nprint wave_counters\n";
    let shown = sandbox.type_into("debug level.json", typed).succeeds().stdout;
    assert!(shown.contains("[[4, 5], [0, 0]]") && shown.contains("[[39, 49], "), "{shown}");
}

#[test]
fn a_level_need_not_be_named_and_must_agree() {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", edited(&[("/level", json!(4))]).to_string());
    for command in
        ["run --frames 1", "script list", "script run --id 2", "script lint", "script dump"]
    {
        let unnamed = sandbox.run(&format!("{command} level.json")).succeeds();
        let named = sandbox.run(&format!("{command} level.json --level 5")).succeeds();
        assert_eq!(unnamed.stdout, named.stdout);
        sandbox.run(&format!("{command} level.json --level 4")).fails(2, "holds only level 5");
    }
    assert_eq!(
        sandbox.run("script list level.json --json").json()[1],
        json!({ "level": 5, "id": 2, "address": 0x0844_E03C, "records": 4 })
    );
}

#[test]
fn a_folder_has_the_scripts_of_all_its_levels() {
    let sandbox = Sandbox::new();
    let fifth = edited(&[("/level", json!(4))]).to_string();
    std::fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/a.json", fifth).write("data/b.json", TWO_ROOMS);
    let printed = |command: &str| sandbox.run(&format!("script {command}")).succeeds().stdout;
    let both = [printed("dump data/b.json"), printed("dump data/a.json")];
    assert_eq!(printed("dump data"), both.join("\n"));
    for command in ["list", "lint", "run --id 2"] {
        let named = printed(&format!("{command} data --level 5"));
        assert_eq!(named, printed(&format!("{command} data/a.json")));
    }
    sandbox.run("script run data --id 2").fails(2, "name one with --level");
    sandbox.run("script list data --level 2").fails(2, "holds only levels 1, 5");
}

#[test]
fn scripts_are_not_assembled_into_an_export() {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", TWO_ROOMS).write("level.txt", "level 1");
    for command in ["patch level.json", "assemble level.json", "assemble ."] {
        let refused = sandbox.run(&format!("script {command} level.txt -o hack.bps"));
        refused.fails(2, "a level export can only be read");
        assert!(!sandbox.path("hack.bps").exists());
    }
}

#[test]
fn a_replay_names_the_export_and_holds_none_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", TWO_ROOMS);
    sandbox.run("run level.json --frames 40 --record run.replay").succeeds();
    let replay: Value =
        serde_json::from_slice(&std::fs::read(sandbox.path("run.replay")).unwrap()).unwrap();
    let stored = &replay["replay"]["plan"]["game"]["ssa_export"];
    let sha256 = &stored["file"]["sha256"];
    assert_eq!(
        *stored,
        json!({ "file": { "name": "level.json", "size": TWO_ROOMS.len(), "sha256": sha256 } })
    );
    sandbox.run("replay run.replay").succeeds();

    std::fs::rename(sandbox.path("level.json"), sandbox.path("moved.json")).unwrap();
    sandbox.run("replay run.replay").fails(2, "--rom");
    sandbox.run("replay run.replay --rom moved.json").succeeds();
    sandbox.write("other.json", TWO_ROOMS.replace("Two", "Ten"));
    sandbox.run("replay run.replay --rom other.json").fails(2, "wrong cartridge or game file");
}
