//! How a wrong scenario is reported.

use crate::sandbox::Sandbox;

/// Asserts that the report of the mistake at `place` has the phrase.
#[track_caller]
fn assert_reported(stderr: &str, place: &str, phrase: &str) {
    let is_it = |report: &str| report.contains(&format!("{place}:")) && report.contains(phrase);
    assert!(stderr.split("error: ").any(is_it), "no {phrase:?} at {place} in\n{stderr}");
}

#[test]
fn every_mistake_is_reported_in_one_run_with_its_line() {
    let lines = [
        ("framse = 3", "did you mean `frames`?"),
        ("seed = -1", "0 to 4294967295"),
        ("frames = 'many'", "expected a number"),
        ("ticks = 256", "0 to 255"),
        ("options = ['gunrila_launch']", "did you mean `gunrilla_launch`?"),
        ("params.dificulty = 1", "did you mean `difficulty`?"),
        ("params.players = 1.5", "not a whole number"),
        ("inputs = [{ frame = 2, tick = 1 }]", "did you mean `ticks`?"),
        ("passive = ['warebull']", "did you mean `werebull`?"),
        ("script = 'script 1 wave { end }'", ""),
        ("start_scripts = ['wav', 2]", "did you mean `wave`?"),
        ("spawn_types = [{ index = 64, type = 1 }]", "1 to 63"),
        ("[[bodies]]", "`type` is missing"),
        ("helth = 3", "did you mean `health`?"),
        ("x = 40000", "out of range"),
        ("flags = ['slide']", "did you mean `SLIDES`?"),
        ("source = 2", "there is no body 2"),
    ];
    let text = format!("game = 'ssa'\ncontrollers = []\n{}", lines.map(|line| line.0).join("\n"));
    let sandbox = Sandbox::new();
    let stderr = sandbox.write("a.toml", &text).run("run a.toml").fails(1, "no script 2").stderr;
    for (index, (_, phrase)) in lines.iter().enumerate().filter(|(_, line)| !line.1.is_empty()) {
        assert_reported(&stderr, &format!("a.toml:{}", index + 3), phrase);
    }
    sandbox.write("a.toml", format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    assert_eq!(sandbox.run("run a.toml").stderr, stderr);
}

#[test]
fn a_key_of_the_scenario_below_a_heading_is_told_where_to_go() {
    let (sandbox, advice) = (Sandbox::new(), "must come before the first `[table]`");
    let report = |text: &str| sandbox.write("a.toml", text).run("run a.toml").fails(1, "").stderr;
    for heading in ["[keys]", "[params]", "[view]", "[data]", "[[inputs]]", "[[bodies]]", "[map]"] {
        let stderr = report(&format!("game = 'ssa'\ncontrollers = []\n{heading}\nframes = 9"));
        assert_reported(&stderr, "a.toml:4", advice);
    }
    assert_reported(&report("[keys]\ncontrollers = []"), "a.toml:1", advice);
    assert!(!report("controllers = []\nparams = { frames = 9 }").contains(advice));
}

#[test]
fn a_mistake_in_any_part_has_its_place_and_its_status() {
    let sandbox = Sandbox::new();
    sandbox.write("game.ctl", "").write("bad.json", "{\n\"vertices\": [[0, true]]\n}");
    sandbox.write("bad.toml", camwheel_corpus::ROOM.replace("ceiling", "cieling"));
    let astray = format!("\n[map]\n{}", camwheel_corpus::ROOM.replace("v2 = 3", "v2 = 9"));
    let ssa = |rest: &str| format!("game = 'ssa'\ncontrollers = []\n{rest}");
    for (text, status, place, phrase) in [
        (String::new(), 1, "a.toml:1", "`controllers` is missing"),
        ("\nframes = = 3".into(), 1, "a.toml:2", ""),
        ("controllers = []\ngame = 'sa'".into(), 1, "a.toml:2", "did you mean `ssa`?"),
        ("controllers = []\nmap = 'bad.json'".into(), 1, "a.toml:2", "needs `game = \"ssa\"`"),
        ("\ncontrollers = 'ssa_launch'".into(), 1, "a.toml:2", "add `game = \"ssa\"`"),
        ("controllers = [\n'game.ctl',\n'ssa_lunch']".into(), 1, "a.toml:3", "`ssa_launch`"),
        ("\ncontrollers = '''\n\nstart { oops(); }'''".into(), 1, "a.toml:4", "oops"),
        ("\ncontrollers = 'gane.ctl'".into(), 2, "a.toml:2", "did you mean `game.ctl`?"),
        (
            "controllers = 'pool 1;'\nbodies = [{type=1},\n{type=1}]".into(),
            1,
            "a.toml:3",
            "no slot",
        ),
        ("\nbase = 'a.toml'".into(), 1, "a.toml:2", "cannot have a base"),
        (ssa("script = '''\nscript 1 {\nopne door 1\nend\n}'''"), 1, "a.toml:5", "open"),
        (ssa("script = 'absent.txt'"), 2, "a.toml:3", "absent.txt"),
        (ssa("map = 'bat.json'"), 2, "a.toml:3", "did you mean `bad.json`?"),
        (ssa("map = 'bad.json'"), 1, "bad.json:2", "boolean"),
        (ssa("map = 'bad.toml'"), 1, "bad.toml:3", "did you mean `ceiling`?"),
        ("controllers = []\nautopilot = true".into(), 1, "a.toml:2", "needs `game = \"ssa\"`"),
        (ssa("place_things = 'yes'"), 1, "a.toml:3", "`true` or `false`"),
        (ssa("map.things = [{ type = 'pistl' }]"), 1, "a.toml:3", "did you mean `pistol`?"),
        (ssa(&astray), 1, "a.toml:11", "9"),
    ] {
        let outcome = sandbox.write("a.toml", text).run("run a.toml").fails(status, "");
        assert_reported(&outcome.stderr, place, phrase);
        assert_eq!(outcome.stdout, "");
    }
    sandbox.write("a.toml", b"# caf\xE9").run("run a.toml").fails(2, "not UTF-8");
}
