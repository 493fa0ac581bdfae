//! A leak or a stuck wait, from the campaign to the tools that open its replay.

use crate::sandbox::Sandbox;

const LEAK: &str = "pool 16; input swing: bool; start { let _ = spawn(Knight); }
controller Knight { state Guard { wait until swing;
    let _ = spawn(Marker);
    wait 2; } }
controller Marker { state Idle { } }";

const SOFTLOCK: &str = "global left: i32; start { let _ = spawn(Room); }
controller Room { state Fight { left = 1; let _ = spawn(Enemy);
    wait until left == 0;
    stop \"opened\"; } }
controller Enemy { state Live { wait 5; left -= 1; release(self); } }";

/// Gives the path of the only suspicion's replay.
fn suspect(sandbox: &Sandbox, target: &str, class: &str) -> String {
    let report =
        sandbox.run(&format!("fuzz {target} --runs 32 --frames 200 --json")).succeeds().json();
    let [suspicion] = &report["suspicions"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(suspicion["class"], class);
    suspicion["replay"].as_str().unwrap().to_owned()
}

#[test]
fn its_replay_fails_until_it_is_mended_and_the_debugger_stops_at_its_line() {
    for (source, class, phrase, (fault, mend)) in [
        (LEAK, "leak", "`Marker` pile up", ("Idle { }", "Idle { wait 3; release(self); }")),
        (
            SOFTLOCK,
            "stuck",
            "`left` stays 1",
            ("let _ = spawn(Enemy);", "spawn(Enemy) else { return; };"),
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game.ctl", source).write("mended.ctl", source.replace(fault, mend));
        let replay = suspect(&sandbox, "game.ctl", class);
        sandbox.run(&format!("fuzz game.ctl --runs 32 --frames 200 --deny {class}")).fails(1, "");
        sandbox.run(&format!("replay {replay}")).fails(1, phrase);
        sandbox.run("replay findings --with game.ctl").fails(1, "");
        sandbox.run("replay findings --with mended.ctl").succeeds();

        let shown = sandbox.type_into(&format!("debug {replay}"), "continue\n").succeeds().stdout;
        assert!(shown.contains(phrase), "{shown}");
        assert!(shown.lines().last().unwrap().starts_with("  game.ctl:3: "), "{shown}");
        sandbox.run(&format!("view {replay} -o page.html")).succeeds();
        let opening = &crate::view::recording(&sandbox, "page.html")["findings"][0]["incident"];
        assert_eq!((&opening["frame"], &opening["line"]), (&1.into(), &3.into()), "{opening}");
        assert!(sandbox.run("run game.ctl --check --frames 200").succeeds().stderr.is_empty());
    }
}

#[test]
fn a_level_script_that_waits_for_a_pickup_to_be_defeated_is_stuck() {
    let level = camwheel_corpus::file("scenarios/crossroads.toml").unwrap();
    let waiting = level.replace("{ ankh at 0, 500 }\n", "{ ankh at 0, 500 }\n    wait group 1\n");
    assert_ne!(waiting, level);
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", waiting);
    let replay = suspect(&sandbox, "level.toml --option god_mode", "stuck");
    let reason = "script 1, record 3 waits for what can no longer happen: group 1 stays at 1";
    sandbox.run(&format!("replay {replay}")).fails(1, reason);
}

#[test]
fn an_overflow_in_a_calculation_that_every_entity_does_is_found() {
    let source = "entity { health: i16 } input heal: u8;
        start { for i in 0..20 { let _ = spawn(Hero); } }
        controller Hero { state Live { self.health += heal; } }";
    let sandbox = Sandbox::new();
    sandbox.write("game.ctl", source);
    let report = sandbox.run("fuzz game.ctl --runs 100 --json").succeeds().json();
    assert_eq!(report["suspicions"][0]["class"], "overflow");
}

#[test]
fn an_overflow_is_not_mended_by_just_any_edit_of_its_line() {
    // The overflow of `other` is in the same runs, and is left as it is.
    let source = "input gain: u8; global score: u8; global other: u8; start { let _ = spawn(A); }
        controller A { state S {
            other += gain;
            score += gain;
        } }";
    let sandbox = Sandbox::new();
    let report = sandbox.write("game.ctl", source).run("fuzz game.ctl --runs 32 --json").json();
    let replays = report["suspicions"].as_array().unwrap().iter().map(|it| &it["replay"]);
    let [_, replay] = Vec::from_iter(replays.filter_map(|it| it.as_str()))[..] else {
        panic!("{report}")
    };
    let edited = |line| sandbox.write("edited.ctl", source.replace("score += gain;", line));
    let (alone, all) =
        (format!("replay {replay} --with edited.ctl"), "replay findings --with edited.ctl");
    for line in ["score += gain; // points", "\nscore = gain + score;"] {
        edited(line).run(&alone).fails(1, line.trim());
        sandbox.run(all).fails(1, "2 of 2");
    }
    edited("score = gain;").run(&alone).fails(1, "does not have the replay's finding");
    sandbox.run(all).fails(1, "1 of 2");
}
