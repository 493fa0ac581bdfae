//! `camwheel diff`.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

const OURS: &str = r#"{"frame":1,"hash":"01","events":[],"entities":[{"slot":0,"x":-2,"v":[1,2]},{"slot":1,"x":5}]}
{"frame":2,"hash":"02","events":[{"name":"hit","by":1}],"globals":{"n":1},"entities":[{"slot":0,"x":7,"v":[1,2]},{"slot":1,"x":5}]}
"#;

fn diff(theirs: &str) -> Outcome {
    Sandbox::new().write("a", OURS).write("b", theirs).run("diff a b --json")
}

fn pick(outcome: Outcome, keys: &[&str]) -> Value {
    let found = outcome.fails(1, "first differ").json();
    keys.iter().map(|&key| found[key].clone()).collect()
}

#[test]
fn the_other_side_may_be_partial_reordered_and_hexadecimal() {
    let theirs = "\u{FEFF}{\"entities\":[{\"x\":\"0xFFFE\",\"slot\":\"0x00\"},{\"slot\":1}],\"frame\":\"0x1\"}\r\n\r\n{\"frame\":2}";
    assert_eq!(diff(theirs).succeeds().json()["frame"], Value::Null);
}

#[test]
fn the_first_difference_is_named_with_both_values_and_the_events() {
    let keys = ["frame", "slot", "field", "a", "b"];
    assert_eq!(pick(diff(&OURS.replace("\"x\":7", "\"x\":8")), &keys), json!([2, 0, "x", 7, 8]));
    assert_eq!(pick(diff(&OURS.replace("[1,2]", "[1,3]")), &keys), json!([1, 0, "v[1]", 2, 3]));
    assert_eq!(
        pick(diff(&OURS.replace("\"slot\":1", "\"slot\":2")), &keys),
        json!([1, 1, "alive", true, false])
    );
    assert_eq!(
        pick(diff(r#"{"frame":1,"entities":[{"slot":1},{"slot":0}]}"#), &keys),
        json!([1, 0, "position", 0, 1])
    );
    for (from, to, what) in
        [("\"n\":1", "\"n\":2", "global"), ("hit", "miss", "event"), ("\"02\"", "\"03\"", "hash")]
    {
        assert_eq!(pick(diff(&OURS.replace(from, to)), &["frame", "what"]), json!([2, what]));
    }
    assert_eq!(pick(diff(OURS.lines().next().unwrap()), &["frame", "what"]), json!([2, "length"]));
    let sandbox = Sandbox::new();
    let text = sandbox
        .write("a", OURS)
        .write("b", OURS.replace("\"x\":7", "\"x\":8"))
        .run("diff a b")
        .stdout;
    assert!(
        text.starts_with("frame 2, slot 0, field x\n  a  7\n  b  8\n") && text.contains("\"hit\""),
        "{text}"
    );
    sandbox.run("diff a b --ignore x").succeeds();
}

#[test]
fn a_damaged_trace_is_refused_with_its_line() {
    diff(&OURS[..OURS.len() - 9]).fails(2, "line 2: it is cut short");
    diff(&OURS.replace("\"frame\":2", "\"frame\":1"))
        .fails(2, "line 2: frame 1 comes after frame 1");
    diff(&OURS.replace("\"slot\":1,", "")).fails(2, "line 1: an entity has no `slot`");
    diff("\nhello").fails(2, "line 2: it is not JSON");
    diff("").fails(2, "it is empty");
    diff("{\"frame\":9}").fails(2, "nothing in common");
}

/// Rust already needs `cc`, to link.
#[test]
#[cfg(unix)]
fn the_manuals_c_port_agrees_until_its_bug() {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/replays.md")).unwrap();
    let block = |language: &str| {
        manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let sandbox = Sandbox::new();
    sandbox.write("port.c", block("c")).write("ball.ctl", block("ctl"));
    assert!(
        Command::new("cc")
            .args(["-Wall", "-Werror", "port.c"])
            .current_dir(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    sandbox.write("port.jsonl", Command::new(sandbox.path("a.out")).output().unwrap().stdout);
    sandbox.run("run ball.ctl --frames 60 --trace ours.jsonl").succeeds();
    assert_eq!(sandbox.run("diff ours.jsonl port.jsonl").fails(1, "differ").stdout, block("text"));
}

/// A port that gives these keys in both frames.
fn port(keys: &str) -> String {
    format!("{{\"frame\":1,{keys}}}\n{{\"frame\":2,{keys}}}\n")
}

#[test]
fn a_name_of_the_sparser_side_that_matches_nothing_is_refused_unless_ignored() {
    let with_hash = |keys: &str| format!("{{\"frame\":2,\"hash\":\"02\",{keys}}}");
    for (keys, what, name, nearest) in [
        (r#""entities":[{"slot":0,"X":9},{"slot":1}]"#, "field", "X", "x"),
        (r#""globals":{"N":9}"#, "global", "N", "n"),
        (r#""events":[{"name":"hit","bye":9}]"#, "argument", "hit.bye", "hit.by"),
        (r#""entites":[]"#, "key", "entites", "entities"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a", OURS).write("b", with_hash(keys));
        let message =
            format!("the {what} `{name}` of b matches nothing in a; the nearest is `{nearest}`");
        assert!(!sandbox.run("diff a b").fails(2, &message).stdout.contains("agree"));
        let report = sandbox.run("diff b a --json").fails(2, &message).json();
        assert_eq!(
            (&report["verdict"], &report["only_a"][what]),
            (&json!("unmatched"), &json!([name]))
        );
        let report = sandbox.run(&format!("diff a b --json --ignore {name}")).succeeds().json();
        assert_eq!(report["ignored"], json!({ what: [name] }));
    }
    diff(&OURS.replace("\"x\"", "\"y\"")).fails(2, "`y` of b");
    diff(r#"{"frame":2,"events":[{"type":"hit","by":1}]}"#).fails(2, "`hit.type` of b");
    let both = diff(&port(r#""entities":[{"slot":0,"x":0,"V":0},{"slot":1}]"#)).fails(2, "`V`");
    assert_eq!(both.json()["field"], "x");
}

#[test]
fn comparing_nothing_is_refused() {
    for theirs in [
        "{\"frame\":1}\n{\"frame\":2}",
        r#"{"frame":1,"events":[]}"#,
        &port(r#""globals":{}"#),
        &port(r#""entities":[{"slot":0},{"slot":1}]"#),
    ] {
        assert_eq!(
            diff(theirs).fails(2, "nothing was compared").json()["verdict"],
            "nothing_compared"
        );
    }
    diff(r#"{"frame":9,"hash":"01"}"#).fails(2, "not even a frame");
    diff("\u{FEFF}\r\n").fails(2, "it is empty");
    Sandbox::new()
        .write("a", OURS)
        .run("diff a a --ignore hash,x,v,n,hit")
        .fails(2, "nothing was compared");
}

#[test]
fn agreement_says_what_was_compared_and_what_only_one_side_has() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", OURS)
        .write("b", r#"{"frame":2,"entities":[{"slot":0,"x":7},{"slot":1,"x":5}]}"#);
    assert_eq!(
        sandbox.run("diff a b").succeeds().stdout,
        "the traces agree in all 1 frames that both have\ncompared 2 values in 1 frame\n  keys: entities\n  fields: x\n\
         only in a\n  frames: 1\n  keys: events, globals, hash\n  fields: v\n"
    );
}

#[test]
fn an_ambiguous_or_endlessly_nested_line_is_refused() {
    diff(&OURS.replace("\"slot\":1", "\"slot\":0")).fails(2, "line 1: two entities have slot 0");
    diff(&OURS.replace("\"n\":1", "\"n\":1,\"n\":2")).fails(2, "the key `n` twice");
    let nested = |core| port(&format!("\"deep\":{}{core}{}", "[".repeat(9999), "]".repeat(9999)));
    Sandbox::new()
        .write("a", nested(1))
        .write("b", nested(2))
        .run("diff a b")
        .fails(2, "nested more than");
}
