//! `camwheel view` of a bare trace, as far as it can be tested with no browser.

use serde_json::json;

use crate::{sandbox::Sandbox, view::recording};

const PORT: &str = r#"{"frame":10,"entities":[{"slot":1,"x":1.5,"v":[true,null]}]}
{"frame":12,"events":[{"name":"</script>","by":3}]}
{"frame":20,"entities":[{"slot":0,"kind":"Bee"}]}
"#;

#[test]
fn a_sparse_trace_keeps_its_frame_numbers_in_any_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("port", PORT).run("view port -o a.html").succeeds();
    let page = recording(&sandbox, "a.html");
    assert_eq!(
        page["trace"],
        json!({ "frames": [10, 12, 20], "withoutEntities": [1], "key": null })
    );
    assert_eq!(page["texts"], json!(["1.5", "true", "null", "\"Bee\""]));
    assert_eq!(page["controllers"], json!({ "-2": "Bee" }));
    assert_eq!(page["frames"][2][1], json!([[1, 1, -1, -1, 0], [0, 0, -2, -1, 0]]));

    let saved = format!("\u{FEFF}\r\n{}", PORT.replace('\n', "\r\n\r\n"));
    sandbox.write("port", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.run("view port -o b.html").succeeds();
    assert_eq!(recording(&sandbox, "b.html"), page);
}

#[test]
fn what_means_nothing_for_a_trace_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("port", PORT);
    for flag in ["--seed 1", "--input a=1", "--no-autopilot", "--max-instructions 100000000"] {
        let name = flag.split(' ').next().unwrap();
        sandbox
            .run(&format!("view port -o a.html {flag}"))
            .fails(2, &format!("`{name}` means nothing"));
    }
    sandbox.run("view fountain -o a.html --key id").fails(2, "only for a trace");
    sandbox.run("view port -o a.html --frames 9").fails(2, "begins at frame 10");
    sandbox.run("view port -o port").fails(2, "overwrite an input");
    assert!(!sandbox.path("a.html").exists());
}

#[test]
fn a_damaged_or_huge_trace_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let wide = String::from_iter((0..700).map(|field| format!(r#","f{field}":0"#)));
    for (line, problem) in [
        (r#"{"frame":21,"enti"#.to_owned(), "line 4: it is cut short"),
        (r#"{"frame":3}"#.to_owned(), "line 4: frame 3 comes after frame 20"),
        (r#"{"frame":21,"entities":[{"slot":"0x02001000"}]}"#.to_owned(), "give `--key slot`"),
        (
            format!(r#"{{"frame":21,"a":{}1{}}}"#, "[".repeat(9999), "]".repeat(9999)),
            "longer than 256 bytes",
        ),
        (
            format!(r#"{{"frame":21,"entities":[{{"slot":65535{wide}}}]}}"#),
            "end it with `--frames 20`",
        ),
    ] {
        sandbox.write("port", PORT.to_owned() + &line);
        sandbox.run("view port -o a.html").fails(2, problem);
        sandbox.run("view port -o a.html --frames 20").succeeds();
    }
    sandbox.write("empty.jsonl", "").run("view empty.jsonl -o a.html").fails(2, "it is empty");
}
