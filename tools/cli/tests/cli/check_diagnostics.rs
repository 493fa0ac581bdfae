//! `check --json` on a program with mistakes, and `check --watch`.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn errors_and_warnings_have_a_file_a_range_a_severity_and_help() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ctl", "use \"b.ctl\";")
        .write("b.ctl", "global speed: u8;\r\n/* é */ start { sped = 1; }");
    let expected = json!({ "diagnostics": [{
        "file": "b.ctl",
        "range": { "start": { "line": 2, "column": 17 }, "end": { "line": 2, "column": 21 } },
        "severity": "error",
        "message": "unknown name `sped`",
        "help": "did you mean `speed`?",
        "related": [],
    }] });
    assert_eq!(sandbox.run("check a.ctl --json").fails(1, "unknown name").json(), expected);

    let report = sandbox.write("b.ctl", "start { 1; }").run("check a.ctl --json").succeeds().json();
    assert_eq!(
        (&report["diagnostics"][0]["severity"], &report["slots"]),
        (&json!("warning"), &json!(100))
    );

    sandbox.write("s.toml", "controllers = 'const A = b;'\nfrmes = 1");
    let report = sandbox.run("check s.toml --json").fails(1, "frmes").json();
    assert_eq!(
        [0, 1].map(|at| report["diagnostics"][at]["range"]["start"]["line"].clone()),
        [2, 1]
    );

    let report = sandbox.run("check gone.ctl --json").fails(2, "no such file").json();
    assert_eq!(
        (&report["diagnostics"][0]["file"], &report["diagnostics"][0]["range"]),
        (&json!("gone.ctl"), &Value::Null)
    );
}

#[test]
fn watching_reports_each_change() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "use \"b.ctl\";").write("b.ctl", "const A = one;");
    let mut command = sandbox.command("check a.ctl --watch --json");
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let mut last = String::new();
    // A save at the very moment of a check is checked again, to be sure.
    let mut next = || {
        last = lines.by_ref().map(Result::unwrap).find(|line| *line != last).unwrap();
        serde_json::from_str::<Value>(&last).unwrap()
    };
    let save = |text| {
        std::fs::rename(sandbox.write("new", text).path("new"), sandbox.path("b.ctl")).unwrap()
    };
    let first = next();
    save("pool 7;");
    let second = next();
    save("const A = three;");
    let third = next();
    process.kill().and_then(|()| process.wait()).unwrap();
    assert_eq!(first["diagnostics"][0]["message"], "unknown name `one`");
    assert_eq!(second["slots"], 7);
    assert_eq!(third["diagnostics"][0]["message"], "unknown name `three`");
    sandbox.run("check gone.ctl --watch").fails(2, "no such file");
}

#[test]
fn watching_ends_with_the_status_of_its_check_once_nobody_reads() {
    let sandbox = Sandbox::new();
    for (source, status) in [("pool 7;", 0), ("const A = one;", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.write("a.ctl", source).command("check a.ctl --watch --json");
        assert_eq!(command.stdout(writer).output().unwrap().status.code(), Some(status));
    }
}
