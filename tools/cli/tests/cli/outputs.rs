//! What an output may replace, and what is left when a command is cut short.

use std::fs;

use camwheel_tests::cartridge::{BASE, CartridgeImage};

use crate::sandbox::Sandbox;

/// Each command, and the extension of what it writes.
const WRITERS: [(&str, &str); 8] = [
    ("run good.ctl --frames 2 --trace", "jsonl"),
    ("replay good.replay --trace", "jsonl"),
    ("run good.ctl --frames 2 --record", "replay"),
    ("run good.ctl --frames 2 --snapshot", "snapshot"),
    ("build good.ctl -o", "img"),
    ("asm good.asm -o", "img"),
    ("view good.ctl --frames 2 -o", "html"),
    ("script patch good.gba good.txt -o", "gba"),
];

pub fn with_every_kind() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("good.ctl", "start { let _ = spawn(1); }").write("good.txt", "level 1\n");
    sandbox.write("good.gba", CartridgeImage::new(&[[BASE; 0]]).bytes);
    sandbox.run("run good.ctl --frames 2 --record good.replay --trace good.jsonl --snapshot good.snapshot").succeeds();
    sandbox.run("build good.ctl -o good.img").succeeds();
    sandbox.run("view good.ctl --frames 2 -o good.html").succeeds();
    sandbox.write("good.asm", sandbox.run("disasm good.ctl").stdout);
    sandbox
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let sandbox = with_every_kind();
    for (command, own) in WRITERS {
        for kind in ["ctl", "jsonl", "replay", "snapshot", "img", "html", "gba"] {
            let before = read(&sandbox, &format!("good.{kind}"));
            let outcome = sandbox.write("out", &before).run(&format!("{command} out"));
            if kind == own {
                outcome.succeeds();
            } else {
                assert_eq!(outcome.fails(2, "out: it exists and is not").stdout, "");
                assert!(read(&sandbox, "out") == before, "{command} over {kind}");
            }
        }
        sandbox.write("out", "").run(&format!("{command} out")).succeeds();
        assert!(!read(&sandbox, "out").is_empty());
    }
}

#[test]
fn a_file_that_only_resembles_the_kind_is_kept() {
    let sandbox = with_every_kind();
    for (flag, text) in [
        ("--trace", "{\"frame\":3,\"sprite\":\"hero\"}\n"),
        ("--record", "// \"format\":\"camwheel replay\"\n"),
        ("--snapshot", "CAMSHAFT notes\n"),
    ] {
        sandbox.write("mine", text).run(&format!("run good.ctl {flag} mine")).fails(2, "is not a");
    }
    sandbox
        .write("mine", "<!doctype html><title>Mine</title>")
        .run("view good.ctl -o mine")
        .fails(2, "is not a page");
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = with_every_kind();
    for (index, (command, kind)) in WRITERS.into_iter().enumerate() {
        let name = format!("kept-{index}");
        fs::copy(sandbox.path(&format!("good.{kind}")), sandbox.path(&name)).unwrap();
        let mut permissions = fs::metadata(sandbox.path(&name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(&name), permissions).unwrap();
        sandbox.run(&format!("{command} {name}")).fails(2, "read-only");
    }
}

#[test]
fn a_cartridge_is_not_written_under_the_name_of_a_patch() {
    let sandbox = with_every_kind();
    for name in ["x.ups", "x.Ups", "x.xdelta"] {
        sandbox
            .run(&format!("script patch good.gba good.txt -o {name}"))
            .fails(2, "`.bps`, `.ips` or `.gba`");
        assert!(!sandbox.path(name).exists());
    }
}

#[test]
fn no_output_replaces_another_or_a_hard_link_to_an_input() {
    let sandbox = with_every_kind();
    fs::hard_link(sandbox.path("good.img"), sandbox.path("twin")).unwrap();
    sandbox.run("build good.img -o twin").fails(2, "overwrite an input");
    let stdout = fs::File::create(sandbox.path("out")).unwrap();
    let status =
        sandbox.command("run good.ctl --trace out").stdout(stdout).output().unwrap().status;
    assert_eq!(status.code(), Some(2));
}

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::{
            fs::{PermissionsExt, symlink},
            process::ExitStatusExt,
        },
        process::{Child, Command, Stdio},
        thread,
        time::Duration,
    };

    use super::*;

    #[test]
    fn a_link_is_followed_and_the_permissions_are_kept() {
        let sandbox = with_every_kind();
        for (link, file) in [
            ("to-source", "good.ctl"),
            ("link", "good.jsonl"),
            ("dangling", "new"),
            ("ring", "ring"),
        ] {
            symlink(file, sandbox.path(link)).unwrap();
        }
        sandbox.run("run fountain --trace to-source").fails(2, "is not a trace");
        sandbox.run("run good.ctl --trace ring").fails(2, "circle");
        sandbox.run("run good.ctl --trace dangling --record new").fails(2, "two outputs");
        fs::set_permissions(sandbox.path("good.jsonl"), fs::Permissions::from_mode(0o640)).unwrap();
        sandbox.run("run good.ctl --frames 9 --trace link --snapshot dangling").succeeds();
        assert_eq!(fs::read_to_string(sandbox.path("good.jsonl")).unwrap().lines().count(), 9);
        assert_eq!(
            fs::metadata(sandbox.path("good.jsonl")).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert!(read(&sandbox, "new").starts_with(b"CAMS"));
    }

    #[test]
    fn streams_and_pipes_are_written_directly() {
        let sandbox = with_every_kind();
        let trace = read(&sandbox, "good.jsonl");
        sandbox.run("run good.ctl --trace /dev/null --record /dev/null").succeeds();
        sandbox.run("run good.ctl --trace /dev/stdout --record /dev/fd/1").fails(2, "two outputs");

        let summary = sandbox.run("run good.ctl --frames 2").stdout;
        let stdout = fs::File::create(sandbox.path("all")).unwrap();
        let mut run = sandbox.command("run good.ctl --frames 2 --trace /dev/stdout");
        assert!(run.stdout(stdout).status().unwrap().success());
        assert_eq!(read(&sandbox, "all"), [&trace, summary.as_bytes()].concat());

        let pipe = sandbox.path("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = thread::spawn(|| fs::read(pipe).unwrap());
        sandbox.run("run good.ctl --frames 2 --trace pipe").succeeds();
        assert_eq!(reader.join().unwrap(), trace);
    }

    /// A run that has begun its replay, and is waiting for a reader of its snapshot.
    fn stalled_run(sandbox: &Sandbox, launcher: &[&str]) -> Child {
        assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
        let mut run = Command::new(launcher[0])
            .args(&launcher[1..])
            .arg(env!("CARGO_BIN_EXE_camwheel"))
            .args("run fountain --frames 2 --record out --snapshot pipe".split(' '))
            .current_dir(sandbox.path(""))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while fs::read_dir(sandbox.path("")).unwrap().count() < 2 {
            assert_eq!(run.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        run
    }

    fn send(signal: i32, run: &Child) {
        let line = format!("kill -{signal} {}", run.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    /// These tests may themselves run with signals ignored, which only GNU's `env` can undo.
    #[test]
    #[cfg(target_os = "linux")]
    fn an_interrupt_leaves_no_temporary_file() {
        for signal in [1, 2, 15] {
            let sandbox = Sandbox::new();
            let mut run = stalled_run(&sandbox, &["env", "--default-signal"]);
            send(signal, &run);
            assert_eq!(run.wait().unwrap().signal(), Some(signal));
            assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let sandbox = Sandbox::new();
        let mut run = stalled_run(&sandbox, &["nohup"]);
        send(1, &run);
        let pipe = sandbox.path("pipe");
        thread::spawn(|| fs::read(pipe));
        assert_eq!(run.wait().unwrap().signal(), None);
        sandbox.run("replay out").succeeds();
    }
}
