//! Earthsiege after a hit: failed legs, smoke, and what a mission counts.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn scenario(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("game = 'earthsiege'\n{keys}\n"));
    sandbox
}

fn play(keys: &str, flags: &str) -> Value {
    scenario(keys).run(&format!("run a.toml --check --json {flags}")).succeeds().json()
}

#[test]
fn only_a_player_whose_legs_fail_turns_to_where_the_torso_pointed() {
    for (is_player, wanted) in [(true, [0x3000, 0, 77]), (false, [0x4000, 0x1000, 77])] {
        let keys = format!(
            "frames = 1
            controllers = '''
            global seen: [i32; 3];
            controller Herc = Type.HERC {{ state _ {{
                self.torso_angle = 0x1000;
                self.elevation = 77;
                hit(self, 7, 30000);
                seen = [self.heading, self.torso_angle, self.elevation];
            }} }}'''
            hercs = [{{ chassis = 'heron', player = {is_player}, heading = 0x4000 }}]"
        );
        assert_eq!(play(&keys, "")["globals"]["seen"], json!(wanted));
    }
}

/// Each HERC loses a leg in the frame that its x gives, and its cockpit in the next.
const MISSION: &str = "controllers = '''
    controller Herc = Type.HERC { state _ {
        self.ticks += 1;
        if self.ticks == self.x as u32 { hit(self, 7, 30000); }
        if self.ticks == self.x as u32 + 1 { hit(self, 0, 30000); }
    } }'''
    groups = { raiders = { counter = 1, operation = 'store_3' }, wrecks = { counter = 15 } }
    hercs = [
        { chassis = 'heron', x = 1, group = 'raiders', credit = { counter = 0 } },
        { chassis = 'heron', x = 3, group = 'raiders', credit = { counter = 1 } },
        { chassis = 'heron', x = 99, condition = 10, group = 'wrecks', credit = { counter = 0 } },
        { chassis = 'heron', x = 5, credit = { counter = 0, operation = 'zero' } },
    ]";

#[test]
fn credit_comes_once_and_a_groups_comes_before_its_last_members() {
    for (frames, wanted) in
        [(0, [1, 0]), (1, [2, 0]), (2, [2, 0]), (3, [2, 4]), (4, [2, 4]), (5, [0, 4])]
    {
        let rows = json!([{ "counter": 0, "value": wanted[0] }, { "counter": 1, "value": wanted[1] }, { "counter": 15, "value": 0 }]);
        assert_eq!(
            play(MISSION, &format!("--frames {frames}"))["tables"]["counters"],
            rows,
            "{frames}"
        );
    }
    let sandbox = scenario(MISSION);
    let played = sandbox.run("run a.toml --frames 4 --record a.replay --json").succeeds().json();
    assert_eq!(sandbox.run("replay a.replay --json").succeeds().json(), played);
}

#[test]
fn mistakes_in_credit_are_named() {
    for (old, new, phrase) in [
        ("counter = 15", "counter = 16", "no counter 16"),
        ("group = 'wrecks'", "group = 'wreks'", "`wrecks`"),
        ("store_3", "store_5", "did you mean `store_1`"),
    ] {
        scenario(&MISSION.replace(old, new)).run("run a.toml").fails(1, phrase);
    }
}

#[test]
fn smoke_follows_its_herc_and_outlasts_a_snapshot() {
    let sandbox = scenario(
        "frames = 205
        controllers = '''
        start { for herc in Type.HERC { hit(herc, 4, 30000); } }
        controller Herc = Type.HERC { state _ { self.y += 1000; } }'''
        hercs = [{ chassis = 'heron' }]",
    );
    let whole = sandbox.run("run a.toml --trace a.trace --json").succeeds().json();
    let trace = std::fs::read_to_string(sandbox.path("a.trace")).unwrap();
    let puffs = Vec::from_iter(trace.lines().filter(|line| line.contains("smoke_puff")));
    assert_eq!(puffs.len(), 200);
    assert!(puffs[7].contains("-390") && puffs[7].contains("7000"), "{}", puffs[7]);
    sandbox.run("run a.toml --frames 5 --snapshot a.snapshot").succeeds();
    for frames in ["--frames 100", ""] {
        let hash = |flags: &str| {
            sandbox.run(&format!("run a.toml --json {frames} {flags}")).succeeds().json()["hash"]
                .clone()
        };
        assert_eq!(hash("--resume a.snapshot"), hash(""));
    }
    assert_eq!(whole["frames"], 205);
}
