//! Data that is supplied by `--data` or a scenario, or included from a file.

use std::{
    fs,
    io::{Seek, SeekFrom, Write},
};

use camwheel_runtime::MAX_DATA_BYTES;

use crate::sandbox::Sandbox;

const BODY: &str = r#"
data Held = [7];
global sum: i32;
start { let _ = spawn(Reader); }
controller Reader { state Reading { sum += Rom.u16(Rom.start) + len(Rom); } }
test "it reads" { wait 2; assert(sum == 2 * 0x0204, "two frames"); }"#;
/// Its hexadecimal and its text are easy to look for.
const ROM: &[u8] = b"\x01\x02S";

fn supplied() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", format!("data Rom at 0x100; {BODY}")).write("rom.bin", ROM);
    sandbox.write("disk.bin", [b"head", ROM, b"PRIVATE"].concat());
    sandbox
}

fn hash(sandbox: &Sandbox, arguments: &str) -> serde_json::Value {
    sandbox.run(&format!("{arguments} --json")).succeeds().json()["hash"].take()
}

#[test]
fn a_file_a_range_and_a_scenario_supply_the_same_bytes() {
    let sandbox = supplied();
    fs::create_dir(sandbox.path("in")).unwrap();
    sandbox.write("in/a.toml", "controllers = '../a.ctl'\ndata.Rom = '../disk.bin@4..7'");
    sandbox.write("in/b.toml", "base = 'a.toml'\ndata.Rom = '../disk.bin'");
    let expected = hash(&sandbox, "run a.ctl --data Rom=rom.bin");
    assert_eq!(hash(&sandbox, "run a.ctl --data Rom=disk.bin@0x4..0x7"), expected);
    assert_eq!(hash(&sandbox, "run in/a.toml"), expected);
    assert_ne!(hash(&sandbox, "run in/b.toml"), expected);
    assert_eq!(hash(&sandbox, "run in/b.toml --data Rom=rom.bin@0.."), expected);
    for command in ["test", "check", "view -o a.html", "fuzz --runs 5"] {
        sandbox.run(&format!("{command} a.ctl --data Rom=rom.bin")).succeeds();
    }
    // Bounds do not depend on data.
    sandbox.run("check a.ctl").succeeds();
    for command in ["run", "test", "view -o a.html", "fuzz", "debug"] {
        sandbox.run(&format!("{command} a.ctl")).fails(2, "give --data Rom=FILE");
    }
}

#[test]
fn a_wrong_name_file_or_range_is_refused_with_its_cause() {
    let sandbox = supplied();
    for (flag, phrase) in [
        ("rom=rom.bin", "no data `rom`; did you mean `Rom`?"),
        ("Held=rom.bin", "holds the data `Held` itself"),
        ("Rom=none.bin", "none.bin: cannot read it"),
        ("Rom=.", "it is not a file"),
        ("Rom=rom.bin@0..4", "the range ends at 0x4, and the file at 0x3"),
        ("Rom=rom.bin@4..", "the range begins at 0x4"),
        ("Rom=rom.bin@2..1", "ends before it begins"),
    ] {
        sandbox.run(&format!("run a.ctl --data {flag}")).fails(2, phrase);
        let (name, file) = flag.split_once('=').unwrap();
        sandbox.write("a.toml", format!("controllers = 'a.ctl'\n[data]\n{name} = '{file}'"));
        let refused = sandbox.run("run a.toml");
        assert!(
            refused.stderr.contains(phrase) && refused.stderr.contains("a.toml:3"),
            "{refused:?}"
        );
    }
    sandbox.run("run a.ctl --data rom.bin").fails(2, "write NAME=FILE");
    sandbox.run("run a.ctl --data Rom=rom.bin@1").fails(2, "FILE@START..END");
    sandbox.write("empty.bin", "").write("high.ctl", "data Rom at 0xFFFFFFFD;");
    sandbox.run("run high.ctl --data Rom=empty.bin --record empty.bin").fails(2, "empty.bin");
    sandbox.run("run high.ctl --data Rom=rom.bin@..2").succeeds();
    sandbox.run("run high.ctl --data Rom=rom.bin").fails(2, "leaves room for 2 bytes, not 3");
}

#[test]
fn only_the_range_of_a_huge_file_is_read_and_it_may_have_32_mebibytes() {
    let sandbox = supplied();
    let mut huge = fs::File::create(sandbox.path("huge.iso")).unwrap();
    huge.seek(SeekFrom::Start(0x1_0000_0000)).and_then(|_| huge.write_all(ROM)).unwrap();
    sandbox.run("test a.ctl --data Rom=huge.iso@0x1_0000_0000..").succeeds();
    sandbox.run("check a.ctl --data Rom=huge.iso").fails(2, "name a range of it");
    sandbox.run(&format!("check a.ctl --data Rom=huge.iso@0..{MAX_DATA_BYTES}")).succeeds();
    let over = format!("check a.ctl --data Rom=huge.iso@0..{}", MAX_DATA_BYTES + 1);
    sandbox.run(&over).fails(2, "at most 33554432");
}

#[test]
fn a_replay_names_its_data_by_hash_and_finds_it_again() {
    let sandbox = supplied();
    fs::create_dir(sandbox.path("all")).unwrap();
    let expected =
        hash(&sandbox, "run a.ctl --frames 3 --data Rom=disk.bin@4.. --record all/a.replay");
    let text = fs::read_to_string(sandbox.path("all/a.replay")).unwrap();
    assert!(!text.contains("PRIVATE") && !text.contains("50524956415445"));
    assert_eq!(hash(&sandbox, "replay all/a.replay"), expected);
    sandbox.run("replay all/a.replay --with a.ctl").succeeds();

    fs::rename(sandbox.path("disk.bin"), sandbox.path("moved.bin")).unwrap();
    sandbox.run("replay all/a.replay").fails(2, "name your copy with --data Rom=FILE");
    sandbox
        .write("cut.bin", [ROM, b"PRIVATE"].concat())
        .write("other.bin", [b"x", ROM, b"PRIVATE"].concat());
    for flag in [
        "--data Rom=moved.bin",
        "--rom moved.bin",
        "--data Rom=cut.bin",
        "--data Rom=other.bin@1..",
    ] {
        assert_eq!(hash(&sandbox, &format!("replay all/a.replay {flag}")), expected);
    }
    sandbox.run("replay all --data Rom=moved.bin").succeeds();
    let viewed = sandbox.run("view all/a.replay --data Rom=moved.bin -o a.html").succeeds();
    assert!(!viewed.stderr.contains("the flags change the replay"), "{viewed:?}");
    sandbox.run("replay all/a.replay --data Rom=other.bin").fails(2, "wrong data for `Rom`");
    sandbox
        .run("replay all/a.replay --rom moved.bin --data Ram=cut.bin")
        .fails(2, "names no data `Ram`");
}

#[test]
fn an_edit_that_reorders_data_gives_each_its_own_bytes() {
    let sandbox = supplied();
    sandbox.write("a.ctl", format!("data Rom; data Other; {BODY}"));
    sandbox.write("b.ctl", format!("data Other; data Rom; {BODY}"));
    sandbox
        .run("run a.ctl --frames 3 --data Rom=rom.bin --data Other=disk.bin --record a.replay")
        .succeeds();
    sandbox.run("replay a.replay --with b.ctl").succeeds();
}

#[test]
fn a_snapshot_is_refused_over_other_data() {
    let sandbox = supplied();
    sandbox.run("run a.ctl --data Rom=rom.bin --frames 2 --snapshot s").succeeds();
    sandbox.run("run a.ctl --data Rom=disk.bin@4..7 --resume s").succeeds();
    sandbox.run("run a.ctl --data Rom=disk.bin --resume s").fails(2, "other supplied data");
}

#[test]
fn an_image_is_tested_and_debugged_without_the_files_that_it_includes() {
    let sandbox = supplied();
    let declared = "data Head = \"disk.bin\"[0..4]; data Rom = \"disk.bin\"[4..7]; data Empty = \"empty.bin\";";
    sandbox.write("a.ctl", format!("{declared} {BODY}")).write("empty.bin", "");
    sandbox.run("build a.ctl -o empty.bin").fails(2, "empty.bin");
    sandbox.run("build a.ctl -o a.img").succeeds();
    fs::remove_file(sandbox.path("disk.bin")).unwrap();
    sandbox.run("test a.img").succeeds();
    let debugged = sandbox.type_into("debug a.img", "quit\n").succeeds();
    assert_eq!(debugged.stderr, "", "it is compiled again for stepping");
}

#[test]
fn a_large_included_file_reassembles_and_is_written_only_once() {
    const BYTES: usize = (1 << 20) + 3;
    let (sandbox, mut bytes) = (Sandbox::new(), vec![0; BYTES]);
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    sandbox
        .write("big.bin", bytes)
        .write("a.ctl", format!("data Rom = \"big.bin\" big_endian; {BODY}"));
    sandbox.run("build a.ctl -o a.img").succeeds();
    let text = sandbox.run("disasm a.img").succeeds().stdout;
    assert!(text.len() < BYTES * 9 / 4 && text.contains(".data Rom: big_endian"));
    sandbox.write("a.asm", text).run("asm a.asm -o b.img").succeeds();
    assert!(fs::read(sandbox.path("a.img")).unwrap() == fs::read(sandbox.path("b.img")).unwrap());
    sandbox.run("build a.img --emit rust -o a.rs").succeeds();
    assert!(fs::read(sandbox.path("a.rs")).unwrap().len() < BYTES * 9 / 2);
}
