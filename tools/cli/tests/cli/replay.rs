//! `run --record` and `camwheel replay`.

use std::fs;

use camwheel_lab::{console::Transcript, replay::Replay, scenario::Scenario};
use camwheel_tests::cartridge::CartridgeImage;
use serde_json::Value;

use crate::{fuzz::with_faulty, sandbox::Sandbox};

fn fountain() -> &'static str {
    camwheel_corpus::file("programs/fountain.ctl").unwrap()
}

fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ctl", fountain())
        .run("run a.ctl --frames 90 --seed 3 --input pressure=200@5 --record a.replay")
        .succeeds();
    sandbox
}

#[test]
fn every_bundled_scenario_replays_from_its_one_file() {
    let sandbox = Sandbox::new();
    for name in camwheel_corpus::SCENARIOS {
        let played =
            sandbox.run(&format!("run {name} --frames 200 --record r --json")).succeeds().json();
        assert_eq!(sandbox.run("replay r --json").succeeds().json(), played, "{name}");
    }
}

#[test]
fn a_replay_survives_reformatting_and_names_any_damage() {
    let sandbox = recorded();
    let text = fs::read_to_string(sandbox.path("a.replay")).unwrap();
    let pretty = format!("\u{FEFF}{:#}\n\n", serde_json::from_str::<Value>(&text).unwrap());
    sandbox.write("b", pretty.replace('\n', "\r\n")).run("replay b").succeeds();
    for (damaged, cause) in [
        ("", "it is empty"),
        (&text[..text.len() / 2], "truncated"),
        (&text.replace("\"seed\":3", "\"seed\":4"), "checksum"),
        (&text.replace("\"seed\":3", "\"seed\"\u{1}3"), "corrupt"),
        (&text.replace("\"version\":2", "\"version\":3"), "format version 3"),
        (fountain(), "not a Camwheel replay"),
    ] {
        sandbox.write("b", damaged).run("replay b").fails(2, cause);
    }
    sandbox.run("run a.replay").fails(2, "camwheel replay");
    sandbox.run("run a.ctl --record x --trace ./x").fails(2, "two outputs");
}

#[test]
fn a_run_that_comes_out_differently_is_stopped_at_that_frame() {
    let sandbox = recorded();
    let (mut replay, _) =
        Replay::open(camwheel_games::lab(), &sandbox.path("a.replay"), &[]).unwrap();
    replay.plan.inputs[0].frame = 7;
    sandbox
        .write("b", replay.to_bytes().unwrap())
        .run("replay b")
        .fails(1, "diverges from the replay in frame 5");
}

#[test]
fn edited_source_shows_where_behaviour_first_changes() {
    let sandbox = recorded();
    let with =
        |source: String| sandbox.write("b.ctl", source).run("replay a.replay --with b.ctl --json");
    with(fountain().replace("entity {", "// Moved.\nentity { unused: i32,")).succeeds();
    let change = with(fountain().replace("life = 90", "life = 91"))
        .fails(1, "first changes in frame 1")
        .json();
    assert_eq!(
        (&change["slot"], &change["field"], &change["a"], &change["b"]),
        (&1.into(), &"life".into(), &89.into(), &90.into())
    );
    with(fountain().replace("pressure", "force")).fails(2, "wrong program");
    with("use ssa_game;".to_owned()).fails(2, "wrong program");
}

#[test]
fn a_mended_program_is_said_to_have_lost_the_finding() {
    let sandbox = with_faulty("reuse");
    sandbox
        .run("run a.ctl --input recall=true@3 --frames 4 --check --record r")
        .fails(1, "stale ref");
    sandbox.run("replay r --with a.ctl").fails(1, "stale ref");
    let mended = fs::read_to_string(sandbox.path("a.ctl"))
        .unwrap()
        .replace("self.x += 1;", "if !alive(self.target) { release(self); return; }\nself.x += 1;");
    sandbox
        .write("b.ctl", mended)
        .run("replay r --with b.ctl")
        .fails(1, "does not have the replay's finding");
}

#[test]
fn a_cartridge_is_named_by_its_hash_and_never_copied() {
    let plan =
        Scenario::bundled(camwheel_games::lab(), "demo", &mut Transcript::default()).unwrap().plan;
    let mut cartridge = CartridgeImage::of_plan(&plan).unwrap().bytes;
    let sandbox = Sandbox::new();
    let played = sandbox
        .write("game.gba", &cartridge)
        .run("run game.gba --frames 30 --record r --json")
        .succeeds()
        .json();
    let stored: Value = serde_json::from_slice(&fs::read(sandbox.path("r")).unwrap()).unwrap();
    assert!(stored["replay"]["plan"]["game"].to_string().len() < 200);
    assert_eq!(sandbox.run("replay r --json").succeeds().json(), played);

    fs::rename(sandbox.path("game.gba"), sandbox.path("mine.gba")).unwrap();
    sandbox.run("replay r").fails(2, "--rom");
    sandbox.run("replay r --rom mine.gba").succeeds();
    cartridge[0x1000] ^= 1;
    assert_eq!(
        sandbox
            .write("hack.gba", &cartridge)
            .run("replay r --rom hack.gba")
            .fails(2, "wrong cartridge")
            .stdout,
        ""
    );
}

#[test]
fn a_renamed_field_is_not_passed_unless_it_is_ignored() {
    let ball = "entity { y: i32 } global n: i32; start { let _ = spawn(Ball); }
                controller Ball = 1 { state Fall { self.y -= 3; n += 1; } }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", ball).run("run a.ctl --frames 5 --record r").succeeds();
    sandbox
        .write("b.ctl", ball.replace("y: i32", "height: i32").replace("y -= 3", "height -= 300"));
    sandbox
        .run("replay r --with b.ctl")
        .fails(2, "`height` of edited matches nothing in recorded; the nearest is `y`");
    let report = sandbox.run("replay r --with b.ctl --ignore height --json").succeeds().json();
    assert_eq!(
        (&report["frames_compared"], &report["only_a"]["field"][0]),
        (&5.into(), &"y".into())
    );
    sandbox
        .run("replay r --with b.ctl --ignore height,kind,state,n")
        .fails(2, "nothing was compared");
}
