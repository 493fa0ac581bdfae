//! Beneath a Steel Sky's kit, on a folder of our own making.

use std::fs;

use serde_json::json;

use crate::{sandbox::Sandbox, view::recording};

const PLAIN: u32 = 1 << 23;

/// Two scripts. The first gives `RND` 7 plus the module's number. The second calls `TURN_TO(3, 4)`, and then spins.
fn module(number: u16) -> Vec<u8> {
    let first = [2, 7, 2, number, 8, 6, 4 * 115, 13];
    let second = [2, 3, 2, 4, 11, 2, 4 * 21, 2, 1, 18, -8_i16 as u16, 13];
    [&[2, 3, 11][..], &first, &second].concat().into_iter().flat_map(u16::to_le_bytes).collect()
}

/// `sky.dnr` and `sky.dsk`. Each module takes 64 bytes, and the odd ones are placed by paragraph.
fn files() -> (Vec<u8>, Vec<u8>) {
    let (mut index, mut disk) = (7_u32.to_le_bytes().to_vec(), Vec::new());
    for number in 0..7 {
        disk.resize(64 * (usize::from(number) + 1), 0xFF);
        let (start, module) = (disk.len() as u32, module(number));
        let position = if number % 2 == 0 { start } else { (start / 16) | 1 << 23 };
        index.extend((60400 + number).to_le_bytes());
        index.extend(&position.to_le_bytes()[..3]);
        index.extend(&(module.len() as u32 | PLAIN).to_le_bytes()[..3]);
        disk.extend(module);
    }
    (index, disk)
}

fn installed(index: &[u8], disk: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("games/sky")).unwrap();
    sandbox.write("games/sky/SKY.DNR", index).write("games/sky/Sky.dsk", disk);
    sandbox
}

fn sound() -> Sandbox {
    let (index, disk) = files();
    installed(&index, &disk)
}

#[test]
fn a_level_and_a_param_choose_the_script() {
    let sandbox = sound();
    for (flags, value) in [("games", 7), ("games/sky --level 3", 10), ("games --level 6", 13)] {
        let summary = sandbox.run(&format!("run {flags} --json")).succeeds().json();
        assert_eq!(summary["outcome"], "exit");
        assert_eq!(summary["globals"]["variables"][115], value);
    }
    let summary = sandbox.run("run games --param script=2 --json").succeeds().json();
    assert_eq!([&summary["outcome"], &summary["globals"]["calls"]], [&json!("cap"), &json!(1)]);

    sandbox.run("run games --level 7").fails(2, "there is no module 7");
    for script in [0, 3] {
        let phrase = format!("there is no script {script}: this module has 1 to 2");
        sandbox.run(&format!("run games --param script={script}")).fails(2, &phrase);
    }
}

#[test]
fn the_script_commands_take_every_module() {
    let sandbox = sound();
    let listed = sandbox.run("script list games --json").succeeds().json();
    let ids = listed.as_array().unwrap().iter().map(|script| script["id"].as_u64().unwrap());
    assert!(ids.eq((0..7).flat_map(|module| [module * 4096 + 1, module * 4096 + 2])));

    let text = sandbox.run("script dump games").succeeds().stdout;
    assert!(text.contains("call_mcode count=2 native=TURN_TO"), "{text}");
    sandbox
        .write("all.txt", text)
        .run("script assemble games all.txt --part 5 -o 5.bin")
        .succeeds();
    assert_eq!(fs::read(sandbox.path("5.bin")).unwrap(), module(5));

    let summary = sandbox.run("script run games --id 20481 --json").succeeds().json();
    assert_eq!(summary["globals"]["variables"][115], 12);
    assert_eq!(summary["trace"][3]["text"], "pop_var variable=RND");
}

#[test]
fn a_program_of_ones_own_assembles_the_chosen_part_of_a_dump() {
    let sandbox = sound();
    let text = sandbox.run("script dump games").succeeds().stdout;
    sandbox.write("all.txt", text).write("own.ctl", "use sky_stand_in;");
    let assemble = |flags: &str| sandbox.run(&format!("script assemble own.ctl all.txt {flags}"));
    assemble("-o 5.bin").fails(2, "choose one with --format or --part");
    assemble("--part 9 -o 5.bin").fails(2, "no `.format` line that agrees");
    assemble("--part 5 -o 5.bin").succeeds();
    assert_eq!(fs::read(sandbox.path("5.bin")).unwrap(), module(5));
}

#[test]
fn a_mistake_in_a_script_is_linted_and_faults() {
    sound().run("script lint games").succeeds();
    let (index, mut disk) = files();
    // Module 1's first instruction.
    disk[2 * 64 + 6] = 21;
    let sandbox = installed(&index, &disk);
    let findings = sandbox.run("script lint games --part 1 --json").fails(1, "").json();
    assert_eq!(
        [&findings[0]["kind"], &findings[0]["id"]],
        [&json!("unknown-opcode"), &json!(4097)]
    );
    sandbox.run("run games --level 1").fails(1, "unknown opcode");
}

#[test]
fn it_is_fuzzed_viewed_and_replayed() {
    let sandbox = sound();
    sandbox.run("fuzz games --runs 8 --vary-param script=0..3").succeeds();
    sandbox.run("view games --param script=2 -o sky.html").succeeds();
    sandbox.run("run games --level 3 --record sky.replay").succeeds();
    sandbox.run("replay sky.replay --data Module=games/sky/Sky.dsk").succeeds();
}

#[test]
fn a_folder_that_is_named_by_dots_gives_the_page_its_title() {
    let sandbox = sound();
    sandbox.run("view games/sky/.. -o sky.html").succeeds();
    assert_eq!(recording(&sandbox, "sky.html")["title"], "games");
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let (index, disk) = files();
    let edited =
        |bytes: &[u8], at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    let (last_entry, last_module) = (4 + 6 * 8, 7 * 64);
    for (index, disk, message) in [
        (&[][..], &disk[..], "SKY.DNR: it is cut short: it ends before its count"),
        (
            &index[..59],
            &disk,
            "SKY.DNR: it is cut short, or not this game's: it counts 7 files, and lists 6",
        ),
        (b"<!DOCTYPE html>", &disk, "SKY.DNR: it is cut short, or not this game's"),
        (
            &edited(&index, last_entry, 0),
            &disk,
            "SKY.DNR: module 6, which is file 60406, is not listed",
        ),
        (
            &edited(&index, last_entry + 7, 0),
            &disk,
            "SKY.DNR: module 6, which is file 60406, is not stored plain",
        ),
        (
            &index,
            &disk[..disk.len() - 1],
            "Sky.dsk: it is cut short, or is not the one that sky.dnr describes",
        ),
        (&index, &vec![0; disk.len()], "Sky.dsk: it is damaged"),
        (
            &index,
            &edited(&disk, last_module + 4, 23),
            "module 6 does not begin with a table of its scripts",
        ),
        (
            &index,
            &edited(&disk, last_module + 2, 2),
            "module 6 does not begin with a table of its scripts",
        ),
    ] {
        installed(index, disk).run("run games --level 6").fails(2, message);
    }
    installed(&index, &edited(&disk, last_module + 4, 22)).run("run games --level 6").succeeds();

    for (lost, named) in [("SKY.DNR", "sky.dnr"), ("Sky.dsk", "sky.dsk")] {
        let sandbox = sound();
        fs::remove_file(sandbox.path("games/sky").join(lost)).unwrap();
        sandbox.run("run games").fails(2, &format!("it has no {named}"));
    }
}
