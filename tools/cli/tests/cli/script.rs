//! `script list` and `script run`.

use camwheel_tests::cartridge::{BASE, CartridgeImage};
use camwheel_vm::level_script::{Address, MoverCommand, Opcode, Record, SpawnEntry, SpawnType};
use serde_json::json;

use crate::sandbox::Sandbox;

const LIST: Address = BASE.plus(0x800);
const FIRST: Address = BASE.plus(0x1000);
const SECOND: Address = BASE.plus(0x2000);
const END: Record = Record::new(Opcode::End);

fn record(opcode: Opcode, argument: u32) -> Record {
    Record { pointer: LIST, argument, ..Record::new(opcode) }
}

/// `game.gba`, in which script 1 of level 2 opens a door once a wave is dead, and script 2 is `second`.
fn game(second: &[Record]) -> Sandbox {
    let open = record(Opcode::Mover(MoverCommand::Open), 4);
    let mut image = CartridgeImage::new(&[&[][..], &[FIRST, SECOND]]);
    image
        .put_spawn_type(9, SpawnType { kind: 205, ..SpawnType::default() })
        .put_spawn_list(LIST, &[SpawnEntry { x: -64, y: 128, type_index: 9, heading: 0xC000 }])
        .put_records(FIRST, &[record(Opcode::Spawn, 3), record(Opcode::Wait, 3), open, END])
        .put_records(SECOND, second);
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", image.bytes);
    sandbox
}

#[test]
fn list_gives_each_script_as_text_or_json() {
    let game = game(&[record(Opcode::Unknown(77), 0), record(Opcode::Exit, 0), END]);
    assert_eq!(
        Vec::from_iter(game.run("script list game.gba").succeeds().stdout.lines()),
        [
            "level  script  address     records",
            "    2       1  0x08001000        4",
            "    2       2  0x08002000        2",
        ]
    );
    assert_eq!(
        game.run("script list game.gba --json").succeeds().json(),
        json!([
            { "level": 2, "id": 1, "address": FIRST.0, "records": 4 },
            { "level": 2, "id": 2, "address": SECOND.0, "records": 2 },
        ])
    );
}

#[test]
fn list_looks_for_an_end_in_10000_records() {
    let list = |length: usize| {
        let mut records = vec![record(Opcode::Nothing, 0); length - 1];
        records.push(END);
        game(&records).run("script list game.gba --json")
    };
    assert_eq!(list(10_000).succeeds().json()[1]["records"], 10_000);
    let listed = list(10_001).fails(1, "level 2 script 2 is corrupt: no end or exit").json();
    assert!(listed[0]["problem"].is_null() && listed[1]["problem"].is_string());
}

#[test]
fn a_pointer_out_of_the_image_is_reported_by_both_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", CartridgeImage::new(&[[Address(0x0300_0000)]]).bytes);
    for command in ["script list game.gba", "script run game.gba --level 1 --id 1"] {
        let outcome = sandbox.run(command).fails(1, "the record is outside the image");
        assert!(outcome.stderr.contains("0x03000000"));
    }
}

#[test]
fn run_prints_events_and_quirks() {
    let outcome =
        game(&[record(Opcode::Spawn, 0), END]).run("script run game.gba --level 2 --id 1 --id 2");
    assert_eq!(
        Vec::from_iter(outcome.succeeds().stdout.lines()),
        [
            "  frame  event",
            "      1  spawn type 205 at (-64, 128), facing 64, in group 3",
            "      1  spawn type 205 at (-64, 128), facing 64, with tag 0",
            "     42  open mover 4",
            "     43  end",
            "",
            "known quirks of the original",
            "      1  script 2, record 1 at 0x08002000: group zero: a spawn is counted in the byte before the counters",
        ]
    );
}

#[test]
fn run_obeys_ticks_and_lifetime_and_stops_at_an_exit() {
    let outcome = game(&[record(Opcode::Delay, 2), record(Opcode::Exit, 0)])
        .run("script run game.gba --level 2 --id 2 --id 1 --ticks 10 --lifetime 5 --json");
    let events = json!([[1, "spawn", 205, -64, 128, 64, 3], [7, "open", 4]]);
    assert_eq!(
        outcome.succeeds().json(),
        json!({ "events": events, "frames": 14, "exit": true, "group_zero": 0 })
    );
}

#[test]
fn a_script_that_hangs_ends_by_itself_and_names_its_record() {
    let outcome = game(&[record(Opcode::Nothing, 0), record(Opcode::Unknown(77), 0)])
        .run("script run game.gba --level 2 --id 1 --id 2 --json")
        .fails(1, "script 2, record 2 at 0x08002014: unknown opcode 77");
    assert_eq!(outcome.json()["frames"], 1_000_000);
}

#[test]
fn the_frame_limit_says_what_each_script_waits_for() {
    let game = game(&[record(Opcode::Delay, 9), END]);
    let run = |options: &str| game.run(&format!("script run game.gba --level 2 {options}"));
    run("--id 1 --frames 43").succeeds();
    run("--id 1 --frames 42").fails(1, "script 1, record 4 at 0x0800103C");
    run("--id 1 --id 2 --frames 9")
        .fails(1, "waits for group 3, which holds 1")
        .fails(1, "delays for 9 s");
    run("--id 2 --ticks 0 --frames 9").fails(1, "none passes at 0 ticks");
}

#[test]
fn a_fault_keeps_the_events_before_it() {
    let outcome = game(&[record(Opcode::Mover(MoverCommand::Lock), 1), record(Opcode::Wait, 0)])
        .run("script run game.gba --level 2 --id 2 --json")
        .fails(
            1,
            "fault in frame 2: script 2, record 2 at 0x08002014: the record waits for group 0",
        );
    assert_eq!(outcome.json()["events"], json!([[1, "lock", 1]]));
}

#[test]
fn run_refuses_what_the_level_lacks() {
    let game = game(&[END]);
    let run = |options: &str| game.run(&format!("script run game.gba {options}"));
    run("--level 0 --id 1").fails(2, "levels are 1 to 16");
    run("--level 17 --id 1").fails(2, "levels are 1 to 16");
    run("--level 16 --id 1").fails(2, "the level has no scripts");
    run("--level 2 --id 0").fails(2, "scripts are 1 to 2");
    run("--level 2 --id 3").fails(2, "scripts are 1 to 2");
    run("--level 2 --id 1 --ticks 256").fails(2, "--ticks");
    run("--level 2 --id 1 --lifetime 0").fails(2, "--lifetime");
    run(&format!("--level 2{}", " --id 2".repeat(5))).succeeds();
    run(&format!("--level 2{}", " --id 2".repeat(6))).fails(2, "all 5 threads are running");
}
