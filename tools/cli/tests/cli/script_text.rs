//! `script dump` and `script patch`.

use std::fs;

use camwheel_tests::cartridge::{BASE, CartridgeImage};
use camwheel_vm::level_script::{Address, MoverCommand, Opcode, Record, SpawnEntry, SpawnType};
use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

const WAVE: Address = BASE.plus(0x800);
const SHARED: Address = BASE.plus(0x900);
const SCRIPTS: [Address; 3] = [BASE.plus(0x1000), BASE.plus(0x2000), BASE.plus(0x3000)];
const TEXT: &str = "level 1

script 1 {
    spawn group 3 every 30 {                             // 0x08001000, list at 0x08000800
        kamikaze at 10, -20 heading 0x4000
        type 5 at 30, -20 heading 0x4000
    }
    wait group 3                                         // 0x08001014
    open door 4                                          // 0x08001028
    end                                                  // 0x0800103C
}

script 2 {
    list wave_1 {                                        // 0x08000900, spawned 2 times
        kamikaze at 50, -20 heading 0x4000
    }
    spawn group 1 every 30 list wave_1                   // 0x08002000
    spawn trigger 1 every 30 list wave_1                 // 0x08002014
    exit                                                 // 0x08002028
}
";

/// Level 1 is [`TEXT`], and level 2 spawns its shared list too.
fn game(size: usize) -> Sandbox {
    let record = |opcode, argument| Record { argument, ..Record::new(opcode) };
    let spawn = |tag, pointer| Record { pointer, interval: 30, ..record(Opcode::Spawn, tag) };
    let entry = |type_index, x| SpawnEntry { x, y: -20, type_index, heading: 0x4000 };
    let (open, end) = (record(Opcode::Mover(MoverCommand::Open), 4), Record::new(Opcode::End));
    let mut image = CartridgeImage::new(&[&SCRIPTS[..2], &SCRIPTS[2..]]);
    image
        .put_spawn_type(9, SpawnType { kind: 205, ..SpawnType::default() })
        .put_spawn_list(WAVE, &[entry(9, 10), entry(5, 30)])
        .put_spawn_list(SHARED, &[entry(9, 50)])
        .put_records(SCRIPTS[0], &[spawn(3, WAVE), record(Opcode::Wait, 3), open, end])
        .put_records(
            SCRIPTS[1],
            &[spawn(1, SHARED), spawn(0x101, SHARED), Record::new(Opcode::Exit)],
        )
        .put_records(SCRIPTS[2], &[spawn(2, SHARED), end])
        .put(BASE.plus(size - 1), &[0xFF]);
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", image.bytes);
    sandbox
}

const SIZE: usize = 8 << 20;

fn patch(game: &Sandbox, text: &str) -> Outcome {
    game.write("level.txt", text).run("script patch game.gba level.txt -o new.gba")
}

fn read(game: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(game.path(name)).unwrap()
}

/// The x of each spawn of a script in the patched copy.
fn spawned(game: &Sandbox, level: u8, id: u8) -> Value {
    let run =
        game.run(&format!("script run new.gba --level {level} --id {id} --json")).succeeds().json();
    let events = run["events"].as_array().unwrap().iter();
    events.filter(|event| event[1] == "spawn").map(|event| event[3].clone()).collect()
}

#[test]
fn a_dump_gives_an_identical_copy_however_it_is_saved() {
    let game = game(SIZE);
    assert_eq!(game.run("script dump game.gba --level 1").succeeds().stdout, TEXT);
    let untidy =
        format!("\u{FEFF}{}", TEXT.to_uppercase().replace('\n', "\r\n").replace(' ', "\t"));
    for text in [TEXT, &untidy, &TEXT.replace("door", "lift"), "level 1"] {
        assert!(patch(&game, text).succeeds().stderr.contains("identical"));
        assert!(read(&game, "new.gba") == read(&game, "game.gba"));
    }
}

#[test]
fn edits_that_fit_are_made_in_place() {
    let game = game(SIZE);
    let text = TEXT.replace("kamikaze at 10", "// ").replace("wait group 3", "");
    let said = patch(&game, &text).succeeds().stderr;
    assert!(said.contains("script 1: changed in place at 0x08001000"), "{said}");
    assert!(said.contains("line 4: changed in place at 0x08000800"), "{said}");
    assert_eq!((read(&game, "new.gba").len(), spawned(&game, 1, 1)), (SIZE, json!([30])));
}

#[test]
fn what_grows_is_appended_at_an_aligned_address() {
    let game = game(SIZE + 1);
    let text = TEXT.replace("script 1 {", "script 1 {\nspawn group 3 { kamikaze at 1, 1 }");
    let said = patch(&game, &text).succeeds().stderr;
    assert!(said.contains("line 4: appended at 0x08800004"), "{said}");
    assert_eq!(read(&game, "new.gba").len(), SIZE + 4 + 16 + 100);
    assert_eq!(spawned(&game, 1, 1), json!([1, 10, 30]));
}

#[test]
fn a_label_shares_an_edit_and_another_level_does_not() {
    let game = game(SIZE);
    patch(&game, &TEXT.replace("at 50", "at 51")).succeeds();
    assert_eq!((spawned(&game, 1, 2), spawned(&game, 2, 1)), (json!([51, 51]), json!([50])));
}

#[test]
fn every_mistake_is_reported_and_nothing_is_written() {
    let game = game(SIZE);
    let text = TEXT.replace("10, -20", "0, 0").replace("script 2", "script 4").replace("exit", "");
    patch(&game, &text)
        .fails(1, "level.txt:5:")
        .fails(1, "level 1 has no script 3 to come before 4")
        .fails(1, "no end or exit");
    patch(&game, "").fails(1, "expected `level`");
    patch(&game, "level 17").fails(1, "from 1 to 16");
    assert!(!game.path("new.gba").exists());
    for input in ["game.gba", "level.txt"] {
        let command = format!("script patch game.gba level.txt -o {input}");
        game.write("level.txt", TEXT).run(&command).fails(2, "overwrite an input");
    }
}

#[test]
fn an_image_can_grow_to_32_mib_and_no_further() {
    let game = game((32 << 20) - 100);
    patch(&game, &TEXT.replace("wait", "nothing\nnothing\nwait")).fails(2, "32 MiB");
    assert!(!game.path("new.gba").exists());
    patch(&game, &TEXT.replace("wait", "nothing\nwait")).succeeds();
    assert_eq!(read(&game, "new.gba").len(), 32 << 20);
}

#[test]
fn one_text_holds_every_level() {
    let game = game(SIZE);
    let all = game.run("script dump game.gba").succeeds().stdout;
    assert!(all.starts_with(TEXT));
    assert_eq!(all.lines().filter(|line| line.starts_with("level ")).count(), 16);
    patch(&game, &all).succeeds();
    assert!(read(&game, "new.gba") == read(&game, "game.gba"));

    patch(&game, &all.replacen("at 50", "at 51", 1).replace("at 50", "at 52")).succeeds();
    assert_eq!((spawned(&game, 1, 2), spawned(&game, 2, 1)), (json!([51, 51]), json!([52])));
    patch(&game, "level 2\nlevel 1\nlevel 2").fails(1, "level 2 is written twice");
}

#[test]
fn levels_gain_scripts_and_the_others_keep_theirs() {
    let game = game(SIZE);
    let gained =
        |id, x| format!("script {id} {{\nspawn group 1 {{ kamikaze at {x}, 1 }}\nend\n}}\n");
    let levels = || {
        let listed = game.run("script list new.gba --json").succeeds().json();
        Value::from_iter(listed.as_array().unwrap().iter().map(|script| script["level"].clone()))
    };
    patch(&game, &format!("level 1\n{}level 16\n{}", gained(3, 7), gained(1, 8))).succeeds();
    assert_eq!(levels(), json!([1, 1, 1, 2, 16]));

    // The result is a cartridge like any other, so it can gain more.
    game.write("game.gba", read(&game, "new.gba"));
    patch(&game, &format!("level 2\n{}level 1\n{}", gained(2, 9), gained(4, 6))).succeeds();
    assert_eq!(levels(), json!([1, 1, 1, 1, 2, 2, 16]));
    let first = [(1, 1), (1, 3), (1, 4), (2, 1), (2, 2), (16, 1)]
        .map(|(level, id)| spawned(&game, level, id)[0].clone());
    assert_eq!(first, [10, 7, 6, 50, 9, 8]);
}

#[test]
fn what_lint_would_find_is_a_warning_with_its_line() {
    let game = game(SIZE);
    let text = "level 1\nscript 2 {\nopen door 999\nspawn trigger 77 { kamikaze at 2, 2 }\nopcode 99\nend\n}";
    let said = patch(&game, text).succeeds().stderr;
    for (kind, record) in [("bad-mover", 1), ("bad-trigger", 2), ("unknown-opcode", 3)] {
        let place = format!("level 1, script 2, record {record}, at level.txt:{}", record + 2);
        assert!(said.contains(&format!("warning: {kind}: {place}")), "{said}");
        assert!(game.run("script lint new.gba").fails(1, "findings").stdout.contains(kind));
    }
    assert!(!patch(&game, &TEXT.replace("wait group 3", "")).succeeds().stderr.contains("warning"));
}

#[test]
fn another_reader_of_ips_makes_the_same_cartridge() {
    let game = game(SIZE);
    let text =
        TEXT.replace("at 10", "at 11") + "script 3 {\n" + &"nothing\n".repeat(4000) + "end\n}";
    patch(&game, &text).succeeds();
    // Twice, since a patch replaces an earlier one.
    for _ in 0..2 {
        game.run("script patch game.gba level.txt -o new.IPS").succeeds();
    }
    let (mut made, written) = (read(&game, "game.gba"), read(&game, "new.IPS"));
    for hunk in ips::Patch::parse(&written).unwrap().hunks() {
        let end = hunk.offset() + hunk.payload().len();
        made.resize(made.len().max(end), 0);
        made[hunk.offset()..end].copy_from_slice(hunk.payload());
    }
    assert!(made == read(&game, "new.gba") && written.len() < 90_000);
    game.write("mine.ips", "PATCH notes")
        .run("script patch game.gba level.txt -o mine.ips")
        .fails(2, "not an IPS patch");
}
