//! Every command, with files that it cannot use.

use std::fs;

use camwheel_tests::cartridge::{BASE, CartridgeImage};

use crate::sandbox::{Outcome, Sandbox};

fn with_good_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.ctl", "start { let _ = spawn(1); }")
        .write("good.gba", CartridgeImage::new(&[[BASE; 0]]).bytes);
    sandbox.run("run good.ctl --frames 2 --record good.replay --trace good.jsonl").succeeds();
    sandbox.write("good.asm", sandbox.run("disasm good.ctl").stdout).write("good.txt", "level 1\n");
    sandbox
}

#[test]
fn an_input_that_is_missing_empty_a_folder_foreign_or_huge_is_named() {
    let sandbox = with_good_files();
    sandbox.write("empty", "").write("foreign", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR");
    fs::create_dir(sandbox.path("folder")).unwrap();
    fs::File::create(sandbox.path("huge")).unwrap().set_len(1 << 33).unwrap();
    for command in [
        "run @",
        "run good.ctl --resume @",
        "check @",
        "build @ -o out",
        "disasm @",
        "asm @ -o out",
        "fuzz @",
        "view @ -o out",
        "debug @",
        "replay @",
        "replay good.replay --with @",
        "diff good.jsonl @",
        "script list @",
        "script lint @",
        "script dump @ --level 1",
        "script run @ --level 1 --id 1",
        "script patch @ good.txt -o out",
        "script patch good.gba @ -o out",
    ] {
        for file in ["missing", "empty", "folder", "foreign", "huge"] {
            let outcome = sandbox.run(&command.replace('@', file));
            assert!(
                matches!(outcome.status, Some(1 | 2)) && outcome.stderr.contains(file),
                "{command} with {file}: {outcome:#?}"
            );
            assert!(!sandbox.path("out").exists());
        }
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let sandbox = with_good_files();
    fs::create_dir_all(sandbox.path("folder/full")).unwrap();
    for command in [
        "run good.ctl --trace",
        "run good.ctl --record",
        "run good.ctl --snapshot",
        "build good.ctl -o",
        "asm good.asm -o",
        "view good.ctl -o",
        "replay good.replay --trace",
        "script patch good.gba good.txt -o",
        "new",
    ] {
        for path in ["good.ctl/out", "folder"] {
            sandbox.run(&format!("{command} {path}")).fails(2, path);
        }
    }
    sandbox.run("fuzz good.ctl --out good.ctl").fails(2, "not a folder");
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = with_good_files();
    for command in [
        "run good.ctl",
        "list",
        "check good.ctl",
        "disasm good.ctl",
        "fuzz good.ctl --runs 1",
        "debug good.ctl",
        "replay good.replay",
        "diff good.jsonl good.jsonl",
        "script list good.gba",
        "script list good.gba --json",
        "script dump good.gba --level 1",
        "completions zsh",
        "new made",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let stderr = Outcome::from(sandbox.command(command).stdout(writer).output().unwrap())
            .succeeds()
            .stderr;
        assert!(stderr.lines().all(|line| line.starts_with("note:")), "{command}: {stderr}");
    }
}
