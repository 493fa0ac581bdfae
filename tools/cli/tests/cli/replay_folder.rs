//! `camwheel replay DIR`.

use std::fs;

use camwheel_lab::{Class, Lab};

use crate::sandbox::Sandbox;

const FAULTY: &str = "\
input key: u8;
global score: i32;
start { spawn(Lock) else { return; }; }
controller Lock = 1 {
    state Shut {
        if key == 7 { score = 10 / (key - 7); } else { score = 1; }
    }
}
";

fn with_finding() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", FAULTY).write("mended.ctl", FAULTY.replace("key - 7", "key - 6"));
    sandbox.run("fuzz a.ctl --frames 5 --runs 64").fails(1, "1 finding");
    sandbox
}

#[test]
fn a_finding_fails_until_it_is_mended_and_again_if_it_comes_back() {
    let sandbox = with_finding();
    let printed = sandbox.run("replay findings").fails(1, "add --with").stdout;
    assert!(printed.starts_with("FAILED") && printed.contains("division by zero"), "{printed}");
    let printed = sandbox.run("replay findings --with mended.ctl").succeeds().stdout;
    assert!(printed.ends_with(".replay\n\n1 passed, 0 failed, 0 unplayable\n"), "{printed}");

    sandbox.write("back.ctl", format!("// Moved down.\n{FAULTY}"));
    let report = sandbox.run("replay findings --with back.ctl --json").fails(1, "1 of 1").json();
    assert_eq!(report["replays"][0]["verdict"], "failed");
    assert_eq!(report["replays"][0]["findings"][0]["line"], 7);

    let test = |program| Lab::default().replay(sandbox.path("findings"), sandbox.path(program));
    assert_eq!(test("mended.ctl").unwrap(), 1);
    assert!(test("back.ctl").unwrap_err().to_string().contains("division by zero"));
}

#[test]
fn a_finding_outlives_the_renumbering_of_the_members_that_lead_to_it() {
    let source = |modes: &str, keys: &str| {
        format!(
            "enum Mode {{ {modes} }}
            flags Keys: u8 {{ {keys} }}
            input keys: Keys;
            param level: Mode = Mode.IDLE;
            global asked: Mode;
            export fn ask(mode: Mode) {{ asked = mode; }}
            invariant \"calm\" {{ keys != Keys.UP | Keys.DOWN || level as i32 == 0 || asked != level }}"
        )
    };
    let keys = "UP = 1, DOWN = 2, ALL = 3";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source("IDLE, CHASE", keys));
    sandbox.run("fuzz a.ctl --frames 5 --runs 500 --param level=CHASE").fails(1, "1 finding");
    let with = |modes, keys| {
        sandbox.write("b.ctl", source(modes, keys)).run("replay findings --with b.ctl")
    };
    for (modes, keys) in [
        ("IDLE, FLEE, CHASE", keys),
        ("IDLE, HUNT", keys),
        ("IDLE, CHASE", "FIRE = 1, UP = 2, DOWN = 4, ALL = 7"),
    ] {
        let printed = with(modes, keys).fails(1, "1 of 1").stdout;
        assert!(printed.contains("\"calm\" is broken"), "{printed}");
    }
    let printed = with("IDLE", keys).fails(2, "1 of 1").stdout;
    assert!(printed.contains("`level` is given `Mode.CHASE`, which is gone"), "{printed}");
}

#[test]
fn a_replay_with_no_finding_fails_if_behaviour_changes() {
    let sandbox = with_finding();
    sandbox.run("run a.ctl --frames 3 --record findings/plain.replay").succeeds();
    sandbox.run("replay findings --with mended.ctl").succeeds();
    sandbox.write(
        "other.ctl",
        FAULTY.replace("key - 7", "key - 6").replace("score = 1;", "score = 2;"),
    );
    let printed = sandbox.run("replay findings --with other.ctl").fails(1, "1 of 2").stdout;
    assert!(printed.contains("behaviour first changes in frame 1"), "{printed}");
    sandbox.run("replay findings --with other.ctl --ignore score").succeeds();
}

#[test]
fn what_cannot_be_played_is_no_pass() {
    let sandbox = with_finding();
    sandbox.write("renamed.ctl", FAULTY.replace("key", "button"));
    let printed =
        sandbox.run("replay findings --with renamed.ctl").fails(2, "could not be played").stdout;
    assert!(printed.contains("wrong program for this replay"), "{printed}");

    sandbox.write("findings/a.replay", "{").write("findings/notes.txt", "mine");
    let report = sandbox
        .run("replay findings --with mended.ctl --json")
        .fails(2, "notes.txt is not a replay")
        .json();
    assert_eq!([&report["passed"], &report["failed"], &report["unplayable"]], [1, 0, 1]);

    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.run("replay empty").fails(2, "no replay in this folder");
    sandbox.run("replay findings --trace t.jsonl").fails(2, "`--trace` is for one file");
}

#[test]
fn a_suspicion_fails_a_campaign_or_a_hosts_test_only_if_denied_and_fails_the_suite_until_mended() {
    let leaky = "input swing: bool;\nstart { spawn(Knight) else { return; }; }\n\
                 controller Knight = 1 { state Guard { if swing { spawn(Marker) else { return; }; } } }\n\
                 controller Marker = 2 { state Idle { } }\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ctl", leaky)
        .write("mended.ctl", leaky.replace("Idle { }", "Idle { release(self); }"));
    let fuzz = |flags| sandbox.run(&format!("fuzz a.ctl --runs 16 --frames 100 --json {flags}"));
    let report = fuzz("--deny stuck").succeeds().json();
    assert_eq!(report["findings"], serde_json::json!([]));
    assert_eq!(report["suspicions"][0]["class"], "leak");
    assert!(sandbox.path(report["suspicions"][0]["replay"].as_str().unwrap()).is_file());
    assert_eq!(
        fuzz("--deny stuck,leak").fails(1, "1 denied suspicion").json()["suspicions"][0]["denied"],
        true
    );
    sandbox.run("replay findings --with a.ctl").fails(1, "1 of 1");
    sandbox.run("replay findings --with mended.ctl").succeeds();

    let (program, folder) = (sandbox.path("a.ctl"), sandbox.path("tested"));
    for (denied, passes) in [(Class::Stuck, true), (Class::Leak, false)] {
        let lab = Lab::default().with_denied(&[denied]);
        assert_eq!(lab.fuzz(&program, 16, &folder).is_ok(), passes);
        assert_eq!(lab.replay(&folder, &program).is_ok(), passes);
    }
}
