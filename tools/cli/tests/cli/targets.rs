//! What `run`, `check`, `build` and `disasm` make of the name that they are given.

use std::fs::{self, File};

use camwheel_compiler::limits::{MAX_FILE_BYTES, MAX_NESTING};
use camwheel_lab::target::MAX_IMAGE_BYTES;

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_refused(sandbox: &Sandbox, name: &str, phrase: &str) {
    for command in ["run", "check", "disasm", "build -o out"] {
        let outcome = sandbox.run(&format!("{command} {name}")).fails(2, phrase).fails(2, name);
        assert_eq!((outcome.stdout.len(), outcome.stderr.lines().count()), (0, 1), "{outcome:?}");
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_miss_gets_the_nearest_scenario() {
    let sandbox = Sandbox::new();
    assert_refused(&sandbox, "fontain", "did you mean `fountain`?");
    assert_refused(&sandbox, "shooter.ctl", "did you mean `shooter`?");
    assert_refused(&sandbox, "absent/a.ctl", "no such file");
}

#[test]
fn a_file_comes_before_a_scenario_and_a_folder_does_not() {
    let sandbox = Sandbox::new();
    sandbox.run("build fountain -o shooter").succeeds();
    fs::create_dir(sandbox.path("fountain")).unwrap();
    let fountain = sandbox.run("run fountain").succeeds().stdout;
    assert_eq!(sandbox.run("run shooter").stdout, fountain);
    assert_ne!(sandbox.run("run").succeeds().stdout, fountain);
    assert_refused(&sandbox, "./fountain", "cannot read");
}

#[test]
fn source_may_have_any_line_ends_and_an_image_any_name() {
    let sandbox = Sandbox::new();
    let source = camwheel_corpus::file("programs/fountain.ctl").unwrap();
    sandbox.write("saved.CTL", format!("\u{FEFF}{}", source.replace('\n', "\r\n")));
    sandbox.run("build fountain -o image.ctl").succeeds();
    let expected = sandbox.run("run fountain").stdout;
    assert_eq!(sandbox.run("run saved.CTL").succeeds().stdout, expected);
    assert_eq!(sandbox.run("run image.ctl").succeeds().stdout, expected);
}

#[test]
fn a_damaged_or_foreign_file_gets_one_message() {
    let sandbox = Sandbox::new();
    sandbox.run("build fountain -o a.img").succeeds();
    let image = fs::read(sandbox.path("a.img")).unwrap();
    let flipped = |at: usize| [&image[..at], &[!image[at]], &image[at + 1..]].concat();
    for (name, bytes, phrase) in [
        ("a.img", &image[..3], "truncated"),
        ("a.img", &image[..image.len() - 1], "truncated"),
        ("a.img", &flipped(0), "not a Camwheel image"),
        ("a.img", &flipped(4), "format version"),
        ("a.img", &flipped(100), "corrupt"),
        ("a.img", b"", "not a Camwheel image"),
        ("notes.txt", b"Buy milk.", "not named as a `.ctl` file"),
        ("a.ctl", b"start { }\n// caf\xE9", "line 2 is not UTF-8 text"),
        ("a.ctl", b"s\0t\0a\0r\0t\0", "not UTF-8 text"),
    ] {
        assert_refused(sandbox.write(name, bytes), name, phrase);
    }
}

#[test]
fn a_limit_is_status_2() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", " ".repeat(MAX_FILE_BYTES)).run("check a.ctl").succeeds();
    assert_refused(sandbox.write("a.ctl", " ".repeat(MAX_FILE_BYTES + 1)), "a.ctl", "1 MiB");
    for (excess, phrase) in [(0, "not a Camwheel image"), (1, "the limit is 64 MiB")] {
        let file = File::create(sandbox.path("a.img")).unwrap();
        file.set_len(MAX_IMAGE_BYTES as u64 + excess).unwrap();
        sandbox.run("check a.img").fails(2, phrase);
    }
    let nested = format!("start {}{}", "{".repeat(MAX_NESTING + 1), "}".repeat(MAX_NESTING + 1));
    sandbox.write("a.ctl", nested).run("check a.ctl").fails(2, &MAX_NESTING.to_string());
}
