//! Campaigns as people run them: `--time`, `--corpus`, `--coverage` and the status line.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};

use crate::{fuzz::with_faulty, sandbox::Sandbox};

/// Each of its parts is reached only through one sort of thing that the fuzzer varies.
const VARIED: &str = "\
input key: u8;
input target: ref;
option hard;
param width: u8 = 1;
global n: u8;
start { spawn(Door) else { return; }; }
export fn poke(amount: u8, other: ref) {
    if amount == 77 && other != none {
        n = 1;
    }
}
controller Door = 1 {
    state Shut {
        if key == 123 {
            n = 2;
        }
        if target != none {
            n = 3;
        }
        if hard {
            n = 4;
        }
        if width == 9 {
            n = 5;
        }
        let first = spawn(Spark) else {
            spawn(Spark) else { return; };
            n = 6;
            return;
        };
    }
}
controller Spark = 2 {
    state Fly {
        release(self);
    }
}
";
const VARY: &str = "--frames 8 --vary-options --vary-param width";

fn varied() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", VARIED);
    sandbox
}

fn fuzz(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.run(&format!("fuzz a.ctl {VARY} --json {flags}")).succeeds().json()
}

fn contents(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
fn a_campaign_ends_at_whichever_limit_comes_first() {
    let sandbox = varied();
    assert_eq!(fuzz(&sandbox, "--time 1s")["ended_by"], "time");
    let report = fuzz(&sandbox, "--time 1h30m --runs 40");
    assert_eq!([&report["ended_by"], &report["runs"]], [&json!("runs"), &json!(40)]);
    for time in ["10", "m", "1.5h", "5m1h", "1s1s", "10M", "-5s", "5ms"] {
        sandbox.run(&format!("fuzz a.ctl --time={time}")).fails(2, "90s, 10m, 2h or 1h30m");
    }
    sandbox.run("fuzz a.ctl --time 0s").fails(2, "at least 1s");
    sandbox.run("fuzz a.ctl --time 99999999999999999999h").fails(2, "a hundred years");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_campaign_with_its_report() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
        sync::Arc,
    };
    let sandbox = with_faulty("drift");
    // In a script's background SIGINT is ignored, and children inherit that. They do not inherit a handler.
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        Arc::new(true.into()),
    )
    .unwrap();
    let mut command = sandbox.command("fuzz a.ctl --frames 20 --time 2m --coverage a.info");
    let mut campaign = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(campaign.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("  camwheel replay")).unwrap();
    let kill = format!("kill -INT {}", campaign.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let rest = Vec::from_iter(lines).join("\n");
    assert_eq!(campaign.wait().unwrap().code(), Some(1));
    assert!(rest.contains("interrupted after"), "{rest}");
    assert!(fs::read_to_string(sandbox.path("a.info")).unwrap().ends_with("end_of_record\n"));
}

#[test]
fn the_status_line_has_the_rate_and_the_coverage() {
    let sandbox = varied();
    let outcome = sandbox.run("fuzz a.ctl --time 1s --frames 8 --json").succeeds();
    let lines = &outcome.json()["coverage"]["lines"];
    let share = format!("({}/{} lines)", lines["reached"], lines["total"]);
    assert!(
        outcome.stderr.contains(" runs/s, coverage ") && outcome.stderr.contains(&share),
        "{outcome:?}"
    );
}

#[test]
fn a_corpus_keeps_all_that_was_varied_even_through_an_edit() {
    let sandbox = varied();
    let first = fuzz(&sandbox, "--corpus c");
    assert_eq!(first["unreached"]["lines"], json!({}));
    let entries = contents(&sandbox, "c");
    assert_eq!([&first["corpus"]["added"], &first["kept"]], [entries.len(); 2]);
    sandbox.run("replay c").succeeds();

    let moved = "input spare: i32;\noption other;\nexport fn first() { n = 0; }\n";
    for source in [VARIED.to_owned(), format!("{moved}{VARIED}")] {
        let report = fuzz(sandbox.write("a.ctl", &source), "--corpus c --runs 0");
        assert_eq!(report["corpus"]["loaded"], entries.len());
        let unreached = if source == VARIED { json!({}) } else { json!({ "a.ctl": [3] }) };
        assert_eq!(report["unreached"]["lines"], unreached);
    }
    assert_eq!(contents(&sandbox, "c"), entries);
}

#[test]
fn an_entry_turns_nothing_that_the_campaign_could_not() {
    let sandbox = varied();
    fuzz(&sandbox, "--corpus c");
    let report = sandbox.run("fuzz a.ctl --frames 8 --corpus c --runs 0 --json").succeeds().json();
    assert_eq!(report["unreached"]["lines"], json!({ "a.ctl": [21, 24] }));

    let narrowed = VARIED
        .replace("key: u8", "key: i8")
        .replace("key == 123", "key > 127")
        .replace("target", "aim");
    let report = fuzz(sandbox.write("a.ctl", narrowed), "--corpus c --runs 0");
    assert_eq!(report["unreached"]["lines"], json!({ "a.ctl": [15, 18] }));
    assert_eq!(report["corpus"]["lost_names"], json!(["target"]));
}

#[test]
fn a_later_campaign_plays_other_runs() {
    let sandbox = varied();
    let first = fuzz(&sandbox, "--corpus c --runs 8 --seed 3");
    let second = fuzz(&sandbox, "--corpus c --runs 8 --seed 3");
    assert_eq!(second["corpus"]["loaded"], first["corpus"]["added"]);
    assert_ne!(second["corpus"]["added"], 0);
    let seeds = [(); 2].map(|()| fuzz(&sandbox, "--corpus c --runs 0")["seed"].clone());
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn a_campaign_with_nothing_to_play_is_no_pass() {
    for flags in ["", " --corpus misspelt"] {
        varied().run(&format!("fuzz a.ctl --runs 0{flags}")).fails(2, "nothing to play");
    }
}

#[test]
fn shards_folders_merge_by_copying_and_do_not_depend_on_jobs() {
    let sandbox = varied();
    let shards = ["1/2 --corpus one", "2/2 --corpus two"]
        .map(|shard| fuzz(&sandbox, &format!("--runs 80 --shard {shard}")));
    fuzz(&sandbox, "--runs 80 --shard 1/2 --corpus again --jobs 3");
    assert_eq!(contents(&sandbox, "again"), contents(&sandbox, "one"));
    for (name, bytes) in contents(&sandbox, "two") {
        sandbox.write(&format!("one/{name}"), bytes);
    }
    let unreached = |report: &Value| {
        report["unreached"]["lines"]["a.ctl"].as_array().cloned().unwrap_or_default()
    };
    let mut by_both = unreached(&shards[0]);
    by_both.retain(|line| unreached(&shards[1]).contains(line));
    assert_eq!(unreached(&fuzz(&sandbox, "--runs 0 --corpus one")), by_both);
}

#[test]
fn damaged_and_foreign_files_are_reported_and_left_alone() {
    let sandbox = varied();
    fuzz(&sandbox, "--corpus c --runs 1");
    let (name, bytes) = contents(&sandbox, "c").pop_first().unwrap();
    sandbox.write(&format!("c/{name}"), &bytes[..bytes.len() / 2]).write("c/notes.txt", "mine");
    sandbox
        .write("b.ctl", "input other: u8;")
        .run("run b.ctl --frames 2 --record c/b.replay")
        .succeeds();
    sandbox.run("run duel --frames 2 --record c/duel.replay").succeeds();
    let before = contents(&sandbox, "c");
    let outcome = sandbox.run(&format!("fuzz a.ctl {VARY} --corpus c --runs 1 --json")).succeeds();
    for cause in ["truncated", "notes.txt: it is not a replay", "another program", "another game"] {
        assert!(outcome.stderr.contains(cause), "{cause}: {outcome:?}");
    }
    assert_eq!(outcome.json()["corpus"]["ignored"].as_array().unwrap().len(), 4);
    assert_eq!(contents(&sandbox, "c"), before);
    sandbox.run("fuzz a.ctl --corpus a.ctl").fails(2, "it is not a folder");
}

#[test]
fn coverage_has_each_line_and_state_and_no_controllers_heading() {
    let source = "global n: i32;\nstart { spawn(A) else { return; }; }\ncontroller A = 1 {\nstate Here {\nn = 1;\n}\n}\n\
                  controller B = 2 {\nstate Never {\nn = 2;\n}\nstate Nor {\nn = 3;\n}\n}";
    let sandbox = Sandbox::new();
    let report = sandbox
        .write("a.ctl", source)
        .run("fuzz a.ctl --runs 3 --coverage a.info --json")
        .succeeds()
        .json();
    assert_eq!(report["unreached"]["lines"], json!({ "a.ctl": [10, 13] }));
    let expected = format!(
        "TN: SF:{} FN:4,A.Here FN:9,B.Never FN:12,B.Nor FNDA:1,A.Here FNDA:0,B.Never FNDA:0,B.Nor FNF:3 FNH:1 \
         DA:2,1 DA:4,1 DA:5,1 DA:9,0 DA:10,0 DA:12,0 DA:13,0 LF:7 LH:3 end_of_record ",
        sandbox.path("a.ctl").canonicalize().unwrap().display()
    );
    assert_eq!(fs::read_to_string(sandbox.path("a.info")).unwrap().replace('\n', " "), expected);
    assert!(!sandbox.path("a.info.sources").exists());

    sandbox.run("build a.ctl -o a.img").succeeds();
    sandbox
        .write("a.ctl", format!("// Moved down.\n{source}"))
        .run("fuzz a.img --runs 3 --coverage a.info")
        .succeeds();
    assert_eq!(fs::read_to_string(sandbox.path("a.info.sources/a.ctl")).unwrap(), source);
}

#[test]
fn a_coverage_file_that_cannot_be_had_is_refused_before_the_campaign() {
    let sandbox = varied();
    sandbox.write("notes.txt", "mine").run("build a.ctl --strip -o a.img").succeeds();
    for (flags, cause) in [
        ("a.ctl --coverage a.ctl", "overwrite an input"),
        ("a.ctl --coverage notes.txt", "is not an lcov tracefile"),
        ("a.ctl --coverage nowhere/a.info", "cannot write it"),
        ("a.img --coverage a.info", "stripped"),
    ] {
        sandbox.run(&format!("fuzz {flags} --time 10m")).fails(2, cause);
    }
}
