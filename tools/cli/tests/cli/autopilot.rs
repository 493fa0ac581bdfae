//! The autopilot on small levels, each with one obstacle between the player and the exit.

use crate::sandbox::{Outcome, Sandbox};

/// Two rooms, joined by sector 1. Entering the far one starts script 1.
fn play(passage: &str, far_floor: i32, map: &str, scripts: &str, flags: &str) -> Outcome {
    let level = format!(
        "game = 'ssa'\nplace_things = true\nautopilot = true\nticks = 3\nframes = 4000\nscript = '''\n{scripts}\n'''\n\
         [map]\nthings = [{{ x = 0, y = 0, type = 'player_start' }}]\n{map}\nsectors = [\n\
         {{ ceiling = 512, outline = [[-512, -512], [-512, 512], [512, 512], [512, -512]] }},\n\
         {{ {passage}, outline = [[-128, 512], [-128, 704], [128, 704], [128, 512]] }},\n\
         {{ floor = {far_floor}, ceiling = 512, script = 1, outline = [[-512, 704], [-512, 1500], [512, 1500], [512, 704]] }},\n]"
    );
    Sandbox::new().write("level.toml", level).run(&format!("run level.toml {flags}")).succeeds()
}

const EXIT: &str = "script 1 {\nexit\nend\n}\n";
const LOCKED: &str = "door = { locked = true }";
const SWITCH: &str = "switches = [{ from = [-64, -512], to = [64, -512], script = 2 }]";

#[test]
fn it_opens_a_door_and_stalls_at_a_locked_one() {
    assert_eq!(play("door = {}", 0, "", EXIT, "--json").json()["outcome"], "exit");
    let stalled = play(LOCKED, 0, "", EXIT, "").stdout;
    assert!(stalled.contains("no thread waits on a group"), "{stalled}");
}

#[test]
fn it_throws_the_switch_that_unlocks_the_way() {
    let scripts = format!("{EXIT}script 2 {{\nunlock door 0\nend\n}}");
    assert_eq!(play(LOCKED, 0, SWITCH, &scripts, "--json").json()["outcome"], "exit");
}

#[test]
fn it_rides_a_lift_to_a_floor_too_high_to_step_onto() {
    let lift = "ceiling = 512, lift = { lower = 0, upper = 160, usable = true }";
    assert_eq!(play(lift, 160, "", EXIT, "--json").json()["outcome"], "exit");
    assert_eq!(play("ceiling = 512", 160, "", EXIT, "--json").json()["outcome"], "stalled");
}

#[test]
fn it_fights_for_a_door_and_names_the_enemy_that_it_cannot_reach() {
    let fight = |y| {
        let wave =
            format!("spawn group 4 {{ crabuloid at 300, {y} }}\nwait group 4\nunlock door 0");
        let scripts = format!("{EXIT}script 2 {{\n{wave}\nend\n}}");
        play(LOCKED, 0, SWITCH, &scripts, "--json --option god_mode").json()
    };
    assert_eq!(fight(300)["outcome"], "exit");

    let behind_the_door = fight(1200);
    assert_eq!(behind_the_door["outcome"], "stalled");
    let wait = &behind_the_door["stalled"]["waiting"][0];
    assert_eq!([&wait["script"], &wait["group"], &wait["count"]], [2, 4, 1]);
    assert_eq!(wait["alive"][0]["controller"], "HermitCrabuloid");
}

/// A hall with a ledge along its far side. The level ends once `enemies` are
/// defeated. The level's number gives the loadout.
fn fight(enemies: &str, ledge: &str, flags: &str) -> serde_json::Value {
    let level = format!(
        "game = 'ssa'\nplace_things = true\nautopilot = true\nframes = 3000\nstart_scripts = [1]\n\
         script = '''\nscript 1 {{\nspawn group 1 {{\n{enemies}\n}}\nwait group 1\nexit\nend\n}}\n'''\n\
         [map]\nthings = [{{ x = 0, y = 900, type = 'player_start' }}]\nsectors = [\n\
         {{ ceiling = 768, outline = [[-1024, -1024], [-1024, 1024], [1024, 1024], [1024, -1024]] }},\n\
         {{ {ledge}, ceiling = 768, outline = [[-1024, 1024], [-1024, 1400], [1024, 1400], [1024, 1024]] }},\n]"
    );
    let command = format!("run level.toml --json {flags}");
    Sandbox::new().write("level.toml", level).run(&command).succeeds().json()
}

const LEDGE: &str = "floor = 256";
const ARMED: &str = "--param level_number=3";

#[test]
fn it_backs_away_from_a_ledge_to_shoot_what_stands_on_it() {
    assert_eq!(fight("reptiloid at 0, 1150", LEDGE, ARMED)["outcome"], "exit");
    assert_ne!(
        fight("reptiloid at 0, 1150", LEDGE, "")["outcome"],
        "exit",
        "with only the chainsaw"
    );
}

#[test]
fn it_blasts_an_enemy_that_it_cannot_see() {
    let out_of_sight =
        |flags| fight("reptiloid at 0, 1100", "floor = 768", flags)["outcome"].clone();
    assert_eq!(out_of_sight("--param level_number=4"), "exit");
    assert_eq!(out_of_sight(ARMED), "stalled");
}

#[test]
fn it_keeps_clear_of_chargers() {
    let chargers = "kamikaze at 600, -600\nkamikaze at -600, -600\nwerebull at 0, -800";
    let summary = fight(chargers, LEDGE, ARMED);
    assert_eq!(summary["outcome"], "exit");
    assert_eq!(summary["globals"]["hits_taken"], serde_json::json!(vec![0; 12]));
}

#[test]
fn it_kills_a_boss_with_heavy_weapons() {
    let summary = fight("sphinx at 0, -800", LEDGE, "--param level_number=6 --param difficulty=0");
    assert_eq!(summary["outcome"], "exit");
    assert_ne!(summary["globals"]["shots_fired"][0][5], 0, "no rocket was fired");
}

#[test]
fn it_rouses_a_crabuloid_that_a_blast_has_left_with_no_health_in_its_burrow() {
    let horde: String = (-4..=4).map(|x| format!("soldier at {}, 100\n", x * 200)).collect();
    let summary = fight(&(horde + "crabuloid at 900, -900"), LEDGE, "--option god_mode");
    assert_eq!(summary["globals"]["shots_fired"][0][7], 1, "one charge of the U.M.T");
    assert_eq!(summary["outcome"], "exit");
}
