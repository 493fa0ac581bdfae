//! Diagnostics, the program that a file belongs to, and messages that go wrong.

use camwheel_editor::wire;
use serde_json::{Value, json};

use super::Editor;
use crate::sandbox::Sandbox;

#[test]
fn a_diagnostic_is_in_its_place_whatever_the_text_and_goes_once_mended() {
    for (mark, line_end) in [("", "\n"), ("", "\r\n"), ("\u{FEFF}", "\r\n")] {
        let text = format!(
            "{mark}/* 🦀 é */ const A = nope;{line_end}start {{ log(\"🦀\"); /* 🦀 */ missing(); }}"
        );
        let mut editor = Editor::new(&[]);
        assert_eq!(
            editor.write("é a.ctl", &text).problems(),
            ["%C3%A9%20a.ctl:1 nope", "%C3%A9%20a.ctl:2 missing"]
        );
        assert!(editor.write("é a.ctl", "const A = 1;").problems().is_empty());
    }
}

#[test]
fn an_imported_file_is_checked_in_its_program_with_unsaved_text() {
    let files = [
        ("game.ctl", "use \"parts/gun.ctl\"; global ammo: u8; start { fire(); }"),
        ("parts/gun.ctl", ""),
    ];
    let mut editor = Editor::new(&files);
    assert!(editor.write("parts/gun.ctl", "fn fire() { ammo -= 1; }").problems().is_empty());
    assert_eq!(
        editor.write("parts/gun.ctl", "fn shoot() { ammo -= 1; }").problems(),
        ["game.ctl:1 fire"]
    );
    assert!(
        editor.write("game.ctl", "use \"parts/gun.ctl\"; global ammo: u8;").problems().is_empty()
    );
    assert_eq!(editor.write("game.ctl", "global ammo: u8;").problems(), ["gun.ctl:1 ammo"]);
}

#[test]
fn a_scenario_or_a_circle_of_imports_makes_a_program_too() {
    let mut editor = Editor::new(&[
        ("level.toml", "controllers = ['a.ctl', 'b.ctl']"),
        ("a.ctl", "global n: u8;"),
        ("b.ctl", ""),
        ("c.ctl", "use \"d.ctl\"; const C = D;"),
        ("d.ctl", "use \"c.ctl\";"),
    ]);
    assert_eq!(editor.write("b.ctl", "start { ‸n = 1; }").places("definition"), ["a.ctl:1 n"]);
    assert!(
        editor.write("d.ctl", "use \"c.ctl\"; const D = 1; const E = C;").problems().is_empty()
    );
}

#[test]
fn the_bundled_programs_have_no_diagnostic_wherever_one_opens_them() {
    let corpus = format!("{}/../../corpus", env!("CARGO_MANIFEST_DIR"));
    let mut editor = Editor::new(&[]);
    let added = json!({ "event": { "added": [{ "uri": format!("file://{corpus}") }] } });
    editor.send(json!({ "method": "workspace/didChangeWorkspaceFolders", "params": added }));
    for file in ["ssa/player.ctl", "scenarios/directors/gunrilla.ctl"] {
        let text = std::fs::read_to_string(format!("{corpus}/{file}")).unwrap();
        let uri = format!("file://{corpus}/{file}");
        assert!(editor.write(&uri, &text).problems().is_empty(), "{:?}", editor.diagnostics);
        assert_eq!(editor.write(&uri, &format!("{text}const A = nope;")).problems().len(), 1);
        editor.write(&uri, &text);
    }
}

#[test]
fn a_limit_of_the_code_generator_is_a_diagnostic() {
    let names = Vec::from_iter((0..300).map(|number| format!("v{number}")));
    let lets = String::from_iter(names.iter().map(|name| format!("let {name} = random(9); ")));
    let text = format!(
        "global n: i32; start {{ {lets} n = {}; }}",
        names.chunks(20).map(|it| format!("({})", it.join(" + "))).collect::<Vec<_>>().join(" + ")
    );
    let checked = Sandbox::new().write("a.ctl", &text).run("check a.ctl --json").json();
    let message = checked["diagnostics"][0]["message"].as_str().unwrap();
    assert!(
        Editor::with(&text)
            .diagnostics
            .values()
            .any(|it| it[0]["message"].as_str().unwrap().contains(message))
    );
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_lives_on() {
    let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let messages = [
        r#"{"id":1,"method":"textDocument/hover"}"#,
        r#"{"id":2,"method":"initialize","params":{}}"#,
        r#"{"id":3,"method""#,
        r#"[]"#,
        r#"{"id":4,"method":7}"#,
        r#"{"id":5,"method":"nothing"}"#,
        r#"{"id":6,"method":"textDocument/hover","params":{"position":1}}"#,
        r#"{"id":7,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":"file:///no/such.ctl"}}}"#,
        r#"{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","text":"const A = 1;"}}}"#,
        r#"{"id":8,"method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":9,"character":9}}}"#,
        r#"{"id":9,"method":"shutdown"}"#,
        r#"{"method":"exit"}"#,
    ];
    let sandbox = Sandbox::new();
    let outcome =
        sandbox.type_into("lsp --stdio", &String::from_iter(messages.map(frame))).succeeds();
    let mut output = outcome.stdout.as_bytes();
    let replies = std::iter::from_fn(|| wire::read(&mut output).unwrap()).map(Result::unwrap);
    let codes = replies
        .filter(|it| it.get("id").is_some())
        .map(|it| json!([it["id"], it["error"]["code"]]));
    let expected = json!([
        [1, -32002],
        [2, null],
        [null, -32700],
        [null, -32600],
        [4, -32600],
        [5, -32601],
        [6, -32602],
        [7, -32803],
        [8, null],
        [9, null]
    ]);
    assert_eq!(Value::from_iter(codes), expected);
    sandbox.type_into("lsp", "").fails(1, "shutdown");
}

#[test]
fn every_request_is_answered_at_any_place_of_a_half_written_file() {
    let whole = include_str!("../turrets.ctl");
    let (mut editor, mut random) = (Editor::new(&[]), fastrand::Rng::with_seed(24));
    for _ in 0..60 {
        let start = whole.floor_char_boundary(random.usize(..whole.len()));
        let end = whole.floor_char_boundary(start + random.choice([0, 5, 60, 5000]).unwrap());
        editor.write("game.ctl", &format!("{}‸{}", &whole[..start], &whole[end..]));
        for what in [
            "hover",
            "completion",
            "signatureHelp",
            "definition",
            "references",
            "documentSymbol",
            "codeAction",
            "formatting",
        ] {
            editor.ask(what);
        }
        assert!(
            editor.renamed("other").err().is_none_or(|refusal| !refusal.contains("has failed"))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_stream_that_fails_is_named_by_both_servers() {
    let sandbox = Sandbox::new();
    for server in ["lsp", "dap"] {
        let folder = std::fs::File::open(sandbox.path("")).unwrap();
        let output = sandbox.command(server).stdin(folder).output().unwrap();
        crate::sandbox::Outcome::from(output).fails(2, "cannot talk to the editor");
    }
}
