//! `build`, `disasm` and `asm`.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn an_image_runs_as_its_source_does_and_reassembles_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let read = |name| fs::read(sandbox.path(name)).unwrap();
    for name in ["fountain", "fountain-full", "shooter"] {
        let source = camwheel_corpus::file(&format!("programs/{name}.ctl")).unwrap();
        let play = |target| sandbox.run(&format!("run {target} --frames 90")).succeeds().stdout;
        let expected = play(name);
        let sizes = ["", "--strip"].map(|strip| {
            let build = format!("build a.ctl -o a.img {strip}");
            sandbox.write("a.ctl", source).run(&build).succeeds();
            assert_eq!(play("a.img"), expected);
            let text = sandbox.run("disasm a.img").succeeds().stdout;
            sandbox.write("a.asm", text).run("asm a.asm -o b.img").succeeds();
            assert!(read("a.img") == read("b.img"), "{name} {strip}");
            read("a.img").len()
        });
        assert!(sizes[1] < sizes[0]);
    }
}

#[test]
fn build_emits_the_rust_that_a_build_script_would_and_replaces_no_other_rust() {
    let sandbox = Sandbox::new();
    let read = |name| std::fs::read(sandbox.path(name)).unwrap();
    for strip in ["", "--strip"] {
        sandbox.run(&format!("build fountain -o a.img {strip}")).succeeds();
        for target in ["fountain", "a.img"] {
            sandbox.run(&format!("build {target} --emit rust -o a.rs {strip}")).succeeds();
            assert!(read("a.rs") == camwheel_native::translate(&read("a.img")).unwrap().as_bytes());
        }
    }
    sandbox.write("main.rs", "fn main() {}\n");
    sandbox.run("build fountain --emit rust -o main.rs").fails(2, "main.rs");
    assert_eq!(read("main.rs"), b"fn main() {}\n");
}

#[test]
fn asm_tells_a_mistake_from_a_file_that_it_cannot_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.asm", "nonsense 1\n").run("asm a.asm -o out").fails(1, "a.asm:1");
    sandbox.run("asm absent.asm -o out").fails(2, "absent.asm");
    sandbox.run("build fountain -o a.img").succeeds();
    sandbox.run("asm a.img -o out").fails(2, "not UTF-8 text");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("parts")).unwrap();
    sandbox.write("a.ctl", "use \"parts/b.ctl\"; start { step(); }");
    sandbox.write("parts/b.ctl", "use \"c.ctl\"; fn step() { total = ONE; } global total: i32;");
    sandbox.write("parts/c.ctl", "const ONE = 1;").run("build a.ctl -o a.img").succeeds();
    sandbox.write("a.asm", sandbox.run("disasm a.img").stdout);
    for (command, input) in [
        ("build a.ctl -o", "./a.ctl"),
        ("build a.ctl -o", "parts/b.ctl"),
        ("build a.ctl --strip -o", "parts/c.ctl"),
        ("run a.ctl --trace", "parts/../parts/c.ctl"),
        ("run a.img --trace", "a.img"),
        ("asm a.asm -o", "a.asm"),
    ] {
        let before = fs::read(sandbox.path(input)).unwrap();
        sandbox.run(&format!("{command} {input}")).fails(2, "overwrite an input");
        assert_eq!(fs::read(sandbox.path(input)).unwrap(), before);
    }
}
