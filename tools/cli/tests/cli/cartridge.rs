//! Files that are, and are not, cartridges.

use std::fs::File;

use camwheel_tests::cartridge::{BASE, CartridgeImage, GAME_CODE, LEVEL_TABLE};
use camwheel_vm::level_script::{Address, Opcode, Record};

use crate::sandbox::{Outcome, Sandbox};

const SCRIPT: Address = BASE.plus(0x1000);

fn with_scripts(count: usize) -> CartridgeImage {
    let mut image = CartridgeImage::new(&[vec![SCRIPT; count]]);
    image.put_records(SCRIPT, &[Record::new(Opcode::End)]);
    image
}

fn list(bytes: &[u8]) -> Outcome {
    Sandbox::new().write("game.gba", bytes).run("script list game.gba --json")
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let outcome = list(bytes).fails(2, cause);
    assert!(outcome.stderr.starts_with("error: game.gba: "), "{outcome:?}");
    assert_eq!((outcome.stderr.lines().count(), outcome.stdout.as_str()), (1, ""));
}

#[test]
fn a_hack_loads_with_one_note() {
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", with_scripts(1).bytes).write("level.txt", "level 1");
    for command in [
        "list game.gba",
        "patch game.gba level.txt -o a.bps",
        "assemble game.gba level.txt -o b.bps",
    ] {
        let stderr = sandbox.run(&format!("script {command}")).succeeds().stderr;
        assert!(stderr.starts_with("note: game.gba"), "{stderr}");
        assert_eq!(stderr.matches("treating it as a hack").count(), 1, "{stderr}");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    Sandbox::new().run("script list none.gba").fails(2, "none.gba: cannot read it");
    Sandbox::new().run("script list .").fails(2, ".: cannot read it");
}

#[test]
fn a_file_may_end_after_the_script_data_but_not_before() {
    let bytes = with_scripts(1).bytes;
    for size in [0, 0xBF, 0xC0, 4 << 20, 0x45_4A5B] {
        assert_refused(&bytes[..size], "truncated");
    }
    assert!(list(&bytes[..0x45_4A5C]).succeeds().stderr.contains("may be truncated"));
}

#[test]
fn foreign_files_are_told_apart() {
    assert_refused(&[b'x'; 4096], "not a Game Boy Advance cartridge");
    assert_refused(&with_scripts(1).put(GAME_CODE, b"AENE").bytes, "another region");
    assert_refused(
        &with_scripts(1).put(GAME_CODE, b"B\n\x1BE").bytes,
        r#"another game: its game code is "B\n\x1bE""#,
    );
}

#[test]
fn a_corrupt_level_table_names_the_level() {
    for pointer in [0, BASE.0, LEVEL_TABLE.0 - 2, LEVEL_TABLE.0 + 4, u32::MAX] {
        let mut image = with_scripts(1);
        image.put(LEVEL_TABLE.plus(4 * 2), &pointer.to_le_bytes());
        assert_refused(&image.bytes, "corrupt level table: level 3 ");
    }
}

#[test]
fn a_level_has_at_most_255_scripts() {
    assert_eq!(list(&with_scripts(255).bytes).succeeds().json()[254]["id"], 255);
    assert_refused(&with_scripts(256).bytes, "at most 255");
}

#[test]
fn a_script_may_lie_at_the_end_of_32_mib_and_no_file_is_larger() {
    let last = BASE.plus((32 << 20) - Record::SIZE);
    let mut image = CartridgeImage::new(&[[last]]);
    image.put_records(last, &[Record::new(Opcode::Exit)]);
    let sandbox = Sandbox::new();
    let run = "script run game.gba --level 1 --id 1 --json";
    assert_eq!(sandbox.write("game.gba", image.bytes).run(run).succeeds().json()["exit"], true);

    File::options()
        .write(true)
        .open(sandbox.path("game.gba"))
        .unwrap()
        .set_len((32 << 20) + 1)
        .unwrap();
    sandbox.run(run).fails(2, "too large: the limit is 32 MiB");
}
