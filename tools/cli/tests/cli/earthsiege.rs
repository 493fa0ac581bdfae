//! The game `earthsiege`: the duel, a user's files, and the reactions inside a hit.

use std::fs;

use camwheel_games::earthsiege::{
    Designs,
    formats::{self, Condition, RosterHerc},
};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const PAIR: &str = "hercs = [{ chassis = 'Heron', equipment = [1, 0] }, { chassis = 'BADGER', side = 1, y = 6000 }]";

fn scenario(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("game = 'earthsiege'\n{keys}\n"));
    sandbox
}

fn play(keys: &str) -> Value {
    scenario(keys).run("run a.toml --check --json").succeeds().json()
}

/// Our designs as a user's archive, with one file changed.
fn archive(path: &str, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut files = Designs::default().files().unwrap();
    change(&mut files.iter_mut().find(|file| file.0 == path).unwrap().1);
    formats::archive(&files).unwrap()
}

#[test]
fn the_duel_is_fought_to_a_wreck_that_is_appraised() {
    let sandbox = Sandbox::new();
    for seed in 0..4 {
        let found =
            sandbox.run(&format!("run duel --seed {seed} --check --json")).succeeds().json();
        let wreck = &found["tables"]["salvage"][0];
        assert_eq!(wreck["side"], found["globals"]["losing_side"], "{found:#}");
        let damage = &found["tables"]["damage"][wreck["herc"].as_u64().unwrap() as usize - 1];
        assert!(damage["injuries"].as_array().unwrap().contains(&found["outcome"]), "{found:#}");
    }
    let printed = sandbox.run("run duel").succeeds().stdout;
    assert!(
        printed.contains("\ndamage\n  herc          chassis") && printed.contains("\nsalvage\n")
    );
    let found = sandbox.run("run duel --input cease_fire=true --json").succeeds().json();
    assert_eq!(found["tables"]["damage"][0]["received"], 0);
}

#[test]
fn a_bare_program_has_two_hercs_and_the_games_clock() {
    let sandbox = Sandbox::new();
    let program =
        "use earthsiege; global seen: [i32; 2]; start { seen = [count(Type.HERC), ratio]; }";
    sandbox.write("a.ctl", program);
    for (flag, ratio) in [("", 256), ("--ticks 100", 100)] {
        let found = sandbox.run(&format!("run a.ctl --json {flag}")).succeeds().json();
        assert_eq!(found["globals"]["seen"], json!([2, ratio]));
    }
}

#[test]
fn every_order_plays_clean() {
    let orders = ["search_and_destroy", "ram", "guard", "scout", "patrol", "sleep", "travel"];
    for order in orders {
        let found = play(&format!(
            "bodies = [{{ type = 'flyer', order = 1 }}]
            hercs = [{{ chassis = 'badger', equipment = [2], order = '{order}' }},
                     {{ chassis = 'heron', equipment = [1], side = 1, y = 4000, condition = 50 }}]"
        ));
        let rammer = found["tables"]["damage"][0]["injuries"].as_array().unwrap();
        assert!(order != "ram" || rammer.contains(&json!("dead")), "{found:#}");
    }
}

#[test]
fn a_shot_visits_hercs_in_stored_order() {
    for (first, second, received) in [(9000, 5000, [1100, 1100]), (5000, 9000, [1100, 0])] {
        let found = play(&format!(
            "frames = 0
            controllers = 'start {{ for h in Type.HERC {{ if h.y == 0 {{ let _ = shoot(h, 1, 0, 0, 1000, 0, 0, 20000); }} }} }}'
            hercs = [{{ chassis = 'heron', side = 1 }}, {{ chassis = 'heron', y = {first} }}, {{ chassis = 'heron', y = {second} }}]"
        ));
        let rows = &found["tables"]["damage"];
        assert_eq!(
            [&rows[1]["received"], &rows[2]["received"]],
            received.map(Value::from).each_ref()
        );
        assert_eq!(found["quirks"].as_object().unwrap().len(), usize::from(received[1] > 0));
    }
}

#[test]
fn a_hit_turns_a_disabled_player_and_removes_the_dead() {
    let designs = camwheel_corpus::DESIGNS
        .replace("camera_part = -1", "camera_part = 1\nremove_when_dead = true");
    let sandbox = scenario(
        "frames = 1
        designs = 'designs.toml'
        controllers = '''
        global seen: [i32; 5];
        controller Herc = Type.HERC { state _ {
            hit(self, 7, 30000);
            let (behaviour, heading) = (self.behaviour, self.heading);
            hit(self, 0, 30000);
            seen = [behaviour, heading, self.behaviour, self.z, self.grades[7]];
        } }'''
        [[hercs]]
        chassis = 'heron'
        player = true
        pose = [{ part = 0, angles = [0, 0, 0x1000] }, { part = 1, parent = 0, angles = [0, 0, 0x1000] }]",
    );
    let found = sandbox.write("designs.toml", designs).run("run a.toml --json").succeeds().json();
    assert_eq!(found["globals"]["seen"], json!([19, 0x2000, 17, -100_000, 256]));
}

#[test]
fn a_replay_names_the_users_archive_and_never_holds_it() {
    let sandbox = scenario(&format!("archive = 'SIMVOL0.VOL'\n{PAIR}"));
    sandbox.write("SIMVOL0.VOL", archive("dmg/HERON.DMG", |_| ()));
    let played = sandbox.run("run a.toml --record a.replay --json").succeeds().json();
    assert_eq!(played, play(PAIR));
    assert!(!fs::read_to_string(sandbox.path("a.replay")).unwrap().contains(&hex::encode("VOLN")));
    fs::rename(sandbox.path("SIMVOL0.VOL"), sandbox.path("moved")).unwrap();
    sandbox.run("replay a.replay").fails(2, "SIMVOL0.VOL");
    assert_eq!(sandbox.run("replay a.replay --rom moved --json").succeeds().json(), played);
}

#[test]
fn a_roster_gives_the_chassis_its_weapons_and_its_damage() {
    let sandbox = scenario(
        "roster = 'PLAYER.MEC'
        controllers = 'start { for herc in Type.HERC { save_roster(herc); } }'
        hercs = [{ roster_entry = 1 }]",
    );
    let condition = Condition { armour: [50; 13], ..Condition::default() };
    let mut roster = formats::roster(
        0,
        &[RosterHerc { chassis: 1, equipment: vec![0, 17, 2], ammunition: vec![], condition }],
    )
    .unwrap();
    let found = sandbox.write("PLAYER.MEC", &roster).run("run a.toml --json").succeeds().json();
    let row = &found["tables"]["damage"][0];
    assert_eq!((&row["chassis"], &row["weapons"]), (&json!("badger"), &json!(2)));
    assert_eq!(found["globals"]["roster_entry"][0], 50);
    roster.truncate(30);
    sandbox.write("PLAYER.MEC", roster).run("run a.toml").fails(1, "PLAYER.MEC: HERC 0, at byte");
}

#[test]
fn a_bad_file_is_refused_with_its_name_the_record_and_the_reason() {
    let sandbox = scenario(&format!("archive = 'SIMVOL0.VOL'\n{PAIR}"));
    for (bytes, place, reason) in [
        (
            archive("dmg/HERON.DMG", |file| file.truncate(40)),
            "dmg/HERON.DMG: section 0",
            "ends too soon",
        ),
        (archive("gl/BADGER.GL", |file| file.push(0)), "gl/BADGER.GL: ", "1 byte is left over"),
        (archive("col/HERON.COL", |file| file[6] = 99), "col/HERON.COL: ", "99"),
        (
            archive("dat/DEBRIS.DAT", |file| *file = vec![0, 0]),
            "dat/DEBRIS.DAT: debris group 1",
            "missing",
        ),
        (b"VOLN".to_vec(), "", "ends too soon"),
    ] {
        let outcome = sandbox.write("SIMVOL0.VOL", bytes).run("run a.toml");
        outcome.fails(1, &format!("SIMVOL0.VOL: {place}")).fails(1, reason);
    }
}

#[test]
fn mistakes_in_a_herc_are_named() {
    for (keys, phrase) in [
        ("hercs = [{ chassis = 'herron' }]", "`heron`"),
        ("hercs = [{ chasis = 'heron' }]", "`chassis`"),
        ("hercs = [{ chassis = 'heron', order = 'gaurd' }]", "`guard`"),
        ("hercs = [{ chassis = 'heron', equipment = [40] }]", "40"),
        ("hercs = [{ chassis = 'heron', pose = [{ part = 1, parent = 2 }] }]", "not listed before"),
        ("hercs = [{ roster_entry = 1 }]", "needs a `roster`"),
        ("map = 'a.json'", "game = \"ssa\""),
    ] {
        scenario(keys).run("run a.toml").fails(1, phrase);
    }
}
