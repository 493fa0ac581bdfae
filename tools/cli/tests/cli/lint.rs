//! `script lint`.

use camwheel_tests::cartridge::{BASE, CartridgeImage};
use camwheel_vm::level_script::{Address, Opcode, Record, SpawnEntry, SpawnType};

use crate::sandbox::Sandbox;

const ENEMIES: Address = BASE.plus(0x800);
const WITH_PICKUP: Address = BASE.plus(0x900);
const EMPTY: Address = BASE.plus(0xA00);
const BAD_TYPE: Address = BASE.plus(0xB00);
const END: Record = Record::new(Opcode::End);

fn spawn(pointer: Address, argument: u32) -> Record {
    Record { pointer, argument, ..Record::new(Opcode::Spawn) }
}

fn wait(argument: u32) -> Record {
    Record { argument, ..Record::new(Opcode::Wait) }
}

fn image(scripts: &[&[Record]]) -> CartridgeImage {
    let starts = Vec::from_iter((1..=scripts.len()).map(|id| BASE.plus(0x10_0000 * id)));
    let entry = |type_index| SpawnEntry { x: 1, y: 1, type_index, heading: 0 };
    let mut image = CartridgeImage::new(&[&[][..], &starts]);
    image
        .put_spawn_type(9, SpawnType { kind: 0xCD, ..SpawnType::default() })
        .put_spawn_type(39, SpawnType { kind: 0xE1, animation: 0x30, ..SpawnType::default() })
        .put_spawn_list(ENEMIES, &[entry(9)])
        .put_spawn_list(WITH_PICKUP, &[entry(9), entry(39)])
        .put_spawn_list(BAD_TYPE, &[entry(64)]);
    starts.iter().zip(scripts).for_each(|(&start, records)| _ = image.put_records(start, records));
    image
}

fn game(image: CartridgeImage) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", image.bytes);
    sandbox
}

/// Each finding as `script.record kind`.
fn findings_of(image: CartridgeImage) -> Vec<String> {
    let outcome = game(image).run("script lint game.gba --json");
    let found = outcome.json().as_array().unwrap().clone();
    if found.is_empty() {
        _ = outcome.succeeds()
    } else {
        _ = outcome.fails(1, "finding")
    }
    assert!(found.iter().all(|finding| finding["level"] == 2));
    found
        .iter()
        .map(|one| format!("{}.{} {}", one["id"], one["record"], one["kind"].as_str().unwrap()))
        .collect()
}

fn findings(scripts: &[&[Record]]) -> Vec<String> {
    findings_of(image(scripts))
}

#[test]
fn sound_scripts_have_no_findings() {
    let triggers_and_prizes = [
        spawn(WITH_PICKUP, 0x104),
        spawn(WITH_PICKUP, 0x103),
        spawn(WITH_PICKUP, 9),
        spawn(EMPTY, 0),
        END,
    ];
    let prize_after_the_wait = [spawn(ENEMIES, 4), wait(4), spawn(WITH_PICKUP, 4), END];
    assert_eq!(
        findings(&[
            &[wait(3), END],
            &[spawn(ENEMIES, 3), END],
            &triggers_and_prizes,
            &prize_after_the_wait
        ]),
        [""; 0]
    );
}

#[test]
fn a_trigger_must_name_one_of_the_levels_scripts() {
    let script = [0x100, 0x101, 0x102].map(|tag| spawn(WITH_PICKUP, tag));
    assert_eq!(
        findings(&[&[&script[..], &[END]].concat()]),
        ["1.1 bad-trigger", "1.3 bad-trigger"]
    );
}

#[test]
fn a_wait_on_what_is_never_defeated_is_never_satisfied() {
    assert_eq!(
        findings(&[&[spawn(WITH_PICKUP, 3), wait(3), END], &[wait(3), END]]),
        ["1.2 never-satisfied", "2.1 never-satisfied"]
    );
    assert_eq!(findings(&[&[spawn(ENEMIES, 0x203), wait(3), END]]), ["1.2 never-satisfied"]);
}

#[test]
fn a_wait_on_what_nothing_spawns_into_is_never_fed() {
    let script =
        [spawn(EMPTY, 1), spawn(ENEMIES, 0x101), wait(1), wait(2), wait(256), wait(257), END];
    assert_eq!(
        findings(&[&script]),
        ["1.3 never-fed", "1.4 never-fed", "1.5 never-fed", "1.6 never-fed"]
    );
}

#[test]
fn group_zero_is_found_in_spawns_and_waits() {
    assert_eq!(
        findings(&[&[spawn(ENEMIES, 0), spawn(ENEMIES, 0x200), wait(0), END]]),
        ["1.1 group-zero", "1.2 group-zero", "1.3 group-zero"]
    );
}

#[test]
fn an_unknown_opcode_hides_no_later_record_and_blank_memory_is_one_finding() {
    let script = [Record::new(Opcode::Unknown(11)), wait(7), END];
    assert_eq!(
        findings(&[&script, &[]]),
        ["1.1 unknown-opcode", "1.2 never-fed", "2.1 unknown-opcode"]
    );
}

#[test]
fn pointers_to_no_list_and_no_script_are_bad() {
    let script = [spawn(Address(0), 1), spawn(ENEMIES.plus(1), 1), spawn(BAD_TYPE, 1), END];
    assert_eq!(findings(&[&script]), ["1.1 bad-pointer", "1.2 bad-pointer", "1.3 bad-pointer"]);
    let starts = [Address(0x0200_0000), BASE.plus(2)];
    assert_eq!(
        findings_of(CartridgeImage::new(&[&[][..], &starts])),
        ["1.1 bad-pointer", "2.1 bad-pointer"]
    );
}

#[test]
fn a_script_is_read_up_to_its_limit() {
    let of_length =
        |length: usize| [vec![Record::new(Opcode::Nothing); length - 1], vec![END]].concat();
    assert_eq!(findings(&[&of_length(10_000), &of_length(10_001)]), ["2.10001 bad-pointer"]);
}

#[test]
fn the_report_gives_the_record_and_an_explanation_and_can_be_cut_to_a_level() {
    let game = game(image(&[&[spawn(WITH_PICKUP, 3), wait(3), END]]));
    let report = game.run("script lint game.gba").fails(1, "1 finding");
    for phrase in [
        "never-satisfied: level 2, script 1, record 2",
        "0x08100014  wait group 3",
        "spawns health_25 into group 3",
    ] {
        assert!(report.stdout.contains(phrase), "{}", report.stdout);
    }
    game.run("script lint game.gba --level 1").succeeds();
}
