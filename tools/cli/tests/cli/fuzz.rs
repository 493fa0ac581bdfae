//! `camwheel fuzz`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use camwheel_lab::{
    console::Transcript,
    fuzz::{Report, Settings, Witness, campaign},
    replay::Replay,
    run::Finding,
    target::Target,
};
use serde_json::Value;

use crate::sandbox::Sandbox;

pub fn with_faulty(name: &str) -> Sandbox {
    let path = format!("{}/../../corpus/faulty/{name}.ctl", env!("CARGO_MANIFEST_DIR"));
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", fs::read(path).unwrap());
    sandbox
}

fn messages(report: &Value) -> String {
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["message"].to_string())
        .collect()
}

#[test]
fn each_faulty_program_is_caught_shrunk_and_replayed() {
    for (name, message, text, frame) in [
        ("drift", "the tally matches the pond", "ducklings == count(Duckling)", 1),
        ("reuse", "stale ref", "self.target.x", 2),
        ("combination", "division by zero", "1000 / tries", 3),
    ] {
        let sandbox = with_faulty(name);
        sandbox.run("run a.ctl --check").succeeds();
        let report = sandbox.run("fuzz a.ctl --frames 60 --json").fails(1, "in findings").json();
        let finding = &report["findings"][0];
        assert!(finding["message"].as_str().unwrap().contains(message), "{finding}");
        assert!(finding["text"].as_str().unwrap().contains(text), "{finding}");
        assert_eq!(finding["frame"], frame, "{finding}");

        fs::remove_file(sandbox.path("a.ctl")).unwrap();
        let replayed = sandbox
            .run(&format!("replay {} --json", finding["replay"].as_str().unwrap()))
            .fails(1, message)
            .json();
        let again = &replayed["findings"][0];
        assert_eq!([&again["frame"], &again["line"]], [&finding["frame"], &finding["line"]]);
    }
}

#[test]
fn a_stale_access_names_the_release() {
    let printed =
        with_faulty("reuse").run("fuzz a.ctl --frames 60 --runs 64").fails(1, "findings").stdout;
    assert!(
        printed.contains("it was released\n  in frame 1\n  at a.ctl:26: release(self);"),
        "{printed}"
    );
    assert!(printed.contains("camwheel replay findings/stale-"), "{printed}");
}

#[test]
fn every_bundled_scenario_comes_out_clean() {
    let sandbox = Sandbox::new();
    for name in camwheel_corpus::SCENARIOS {
        let report =
            sandbox.run(&format!("fuzz {name} --runs 12 --frames 150 --json")).succeeds().json();
        assert_eq!(report["runs"], 12);
    }
    assert!(!sandbox.path("findings").exists());
}

#[test]
fn every_bundled_game_comes_out_the_same_without_shortcuts() {
    struct ExpectsNothing;
    impl Witness for ExpectsNothing {
        fn progress(&mut self, _: u32) {}
        fn finding(&mut self, finding: &Finding, _: &Replay) -> camwheel_lab::Result {
            panic!("{finding}")
        }
    }
    for name in ["fountain", "crossroads", "mech-fight", "duel", "football"] {
        let lab = camwheel_games::lab();
        let plan = Target::bundled(lab, name, &mut Transcript::default()).unwrap().plan;
        let [quick, slow] = [true, false].map(|shortcuts| {
            let settings = Settings { shortcuts, ..Settings::new(56, 80) };
            campaign(&plan, &settings, &mut ExpectsNothing).unwrap()
        });
        assert!(quick.skipped_frames > 0, "{name}");
        let frames = quick.frames + quick.skipped_frames;
        let unskipped = Report { frames, skipped_frames: 0, ..quick };
        assert_eq!(format!("{unskipped:?}"), format!("{slow:?}"), "{name}");
    }
}

#[test]
fn findings_do_not_depend_on_jobs_and_shards_split_the_runs() {
    let sandbox = with_faulty("reuse");
    let fuzz = |flags: &str| {
        sandbox.run(&format!("fuzz a.ctl --seed 5 --runs 100 --frames 60 --json {flags}")).json()
    };
    let alone = fuzz("--jobs 1");
    let replay =
        || fs::read(sandbox.path(alone["findings"][0]["replay"].as_str().unwrap())).unwrap();
    let first = replay();
    assert_eq!(fuzz("--jobs 5"), alone);
    assert_eq!(replay(), first);
    assert_eq!(
        ["1/3", "2/3", "3/3"].map(|shard| fuzz(&format!("--shard {shard}"))["runs"].clone()),
        [33, 33, 34]
    );
    sandbox.run("fuzz a.ctl --shard 4/3").fails(2, "I/N");
}

#[test]
fn quirks_are_rediscovered_on_request_and_lost_with_their_correction() {
    let sandbox = Sandbox::new();
    let found =
        messages(&sandbox.run("fuzz crossroads --quirks --runs 64 --frames 150 --json").json());
    assert!(found.contains("stale scratch") && found.contains("self-hit"), "{found}");
    let found = messages(
        &sandbox
            .run("fuzz crossroads --quirks --runs 64 --frames 150 --option gunrilla_launch --json")
            .json(),
    );
    assert!(!found.contains("self-hit"), "{found}");
}

#[test]
fn what_never_ran_is_listed() {
    let source = "input key: u8;\nglobal n: i32;\nstart { spawn(A) else { return; }; }\ncontroller A = 1 {\n\
                  state Here {\nif key > 255 {\ngoto There;\n}\n}\nstate There {\nn += 1;\n}\n}";
    let report = Sandbox::new()
        .write("a.ctl", source)
        .run("fuzz a.ctl --runs 20 --frames 5 --json")
        .succeeds()
        .json();
    assert_eq!(
        report["unreached"],
        serde_json::json!({ "states": ["A.There"], "lines": { "a.ctl": [7, 11] } })
    );
}

#[test]
fn an_interrupted_campaign_keeps_its_findings() {
    let sandbox = with_faulty("drift");
    let mut campaign =
        sandbox.command("fuzz a.ctl --runs 4000000000").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(campaign.stdout.take().unwrap()).lines().map(Result::unwrap);
    let command = lines.find_map(|line| Some(line.strip_prefix("  camwheel ")?.to_owned()));
    campaign.kill().unwrap();
    campaign.wait().unwrap();
    sandbox.run(&command.unwrap()).fails(1, "the tally");
}

#[test]
fn suspicions_have_their_own_list_and_only_their_classes_can_be_denied() {
    let sandbox = with_faulty("reuse");
    let flags = "--frames 60 --runs 64 --deny leak,stuck --deny overflow --json";
    let report = sandbox.run(&format!("fuzz a.ctl {flags}")).fails(1, "in findings").json();
    assert_eq!(report["findings"][0]["class"], "stale");
    assert_eq!(report["suspicions"], serde_json::json!([]));
    sandbox.run("fuzz a.ctl --deny leak,leek").fails(2, "leak, stuck, overflow");
}
