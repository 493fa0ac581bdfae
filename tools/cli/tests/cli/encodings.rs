//! Every text input, as Windows saves it.

use std::fs;

use crate::{outputs::with_every_kind, sandbox::Outcome};

#[test]
fn utf16_gives_the_same_result_as_utf8() {
    let sandbox = with_every_kind();
    sandbox.write("part.ctl", "global n: i32; // café\n");
    sandbox.write("main.ctl", "use \"part.ctl\";\nstart { n = 4; }\n");
    sandbox
        .write("a.toml", "controllers = [\"main.ctl\"]\nframes = 3\n")
        .write("typed", "goto 2\nprint n\n");
    fs::copy(sandbox.path("good.replay"), sandbox.path("unnamed")).unwrap();
    let results = || {
        [
            "run main.ctl --frames 2 --json",
            "run a.toml",
            "asm good.asm -o good.img",
            "replay good.replay",
            "view unnamed -o good.html",
            "diff good.jsonl good.jsonl",
            "script patch good.gba good.txt -o out.gba",
            "debug main.ctl",
        ]
        .map(|command| {
            let typed = fs::File::open(sandbox.path("typed")).unwrap();
            Outcome::from(sandbox.command(command).stdin(typed).output().unwrap()).succeeds().stdout
        })
    };
    let expected = results();
    let texts = [
        "part.ctl",
        "main.ctl",
        "a.toml",
        "typed",
        "good.asm",
        "good.replay",
        "unnamed",
        "good.jsonl",
        "good.txt",
    ]
    .map(|name| (name, fs::read_to_string(sandbox.path(name)).unwrap()));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        for (name, text) in &texts {
            let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
            sandbox.write(name, Vec::from_iter(text.encode_utf16().flat_map(order)));
        }
        assert_eq!(results(), expected);
    }
    sandbox.run("run good.ctl --trace good.jsonl --record unnamed").succeeds();
}
