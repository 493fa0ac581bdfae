//! Matches, as the command line plays them.

use camwheel_lab::{console::Transcript, target::Target};
use camwheel_tests::cartridge::CartridgeImage;
use camwheel_vm::level_script::Address;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn the_bundled_match_ends_with_a_winner_and_replays() {
    let sandbox = Sandbox::new();
    let played = sandbox.run("run arena --check --json --record match.replay").succeeds().json();
    assert_eq!(played["outcome"], "match_over");
    let players = played["tables"]["players"].as_array().unwrap();
    assert_eq!(players.len(), 4);
    assert!(players.iter().all(|row| row["winner"] == (row["kills"] == 5)));
    let winner = players.iter().find(|row| row["winner"] == true).unwrap();
    assert_eq!(winner["player"], played["globals"]["winner"]);
    sandbox.run("replay match.replay").succeeds();
}

#[test]
fn an_input_takes_only_its_own_player_from_the_autopilot() {
    let sandbox = Sandbox::new();
    let arena = camwheel_corpus::file("scenarios/arena.toml").unwrap().replace("maps/", "");
    sandbox.write("cloister.toml", camwheel_corpus::file("scenarios/maps/cloister.toml").unwrap());
    sandbox.write("idle.toml", arena + "[[inputs]]\nframe = 500\nlook_3 = 0\nfire = false");
    let have_keys = |arguments: &str| {
        let played = sandbox.run(&format!("run {arguments} --frames 2 --json")).succeeds().json();
        [0, 1, 2, 3].map(|player| played["globals"]["previous_keys"][player] != 0)
    };
    assert_eq!(have_keys("arena"), [true; 4]);
    assert_eq!(have_keys("arena --input move_2=0"), [true, false, true, true]);
    assert_eq!(have_keys("idle.toml"), [false, true, false, true]);
    assert_eq!(have_keys("arena --no-autopilot"), [false; 4]);
}

#[test]
fn with_no_kill_limit_nobody_wins() {
    let played =
        Sandbox::new().run("run arena --param kill_limit=0 --frames 600 --json").succeeds().json();
    assert_eq!(
        (&played["outcome"], &played["globals"]["winner"]),
        (&json!("frame_limit"), &json!(0))
    );
    assert_ne!(played["globals"]["kills"], json!([0, 0, 0, 0]));
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("run arena --param players=0").fails(2, "`players` must be 1 to 4");
    sandbox.run("run arena --param players=5").fails(2, "`players` must be 1 to 4");
    sandbox.run("run arena --param local_player=4").fails(2, "less than `players`");
    sandbox.run("run demo --param players=2").fails(2, "a map with several starts");
}

#[test]
fn a_difficulty_that_the_game_lacks_is_refused() {
    let sandbox = Sandbox::new();
    for (scenario, hardest) in [("demo", 2), ("gunrilla", 2), ("duel", 3)] {
        let run =
            |level| sandbox.run(&format!("run {scenario} --frames 1 --param difficulty={level}"));
        run(hardest).succeeds();
        run(hardest + 1).fails(2, &format!("`difficulty` must be 0 to {hardest}"));
    }
}

#[test]
fn a_cartridges_arena_has_its_own_schedule_or_the_published_one() {
    let arena =
        Target::bundled(camwheel_games::lab(), "arena", &mut Transcript::default()).unwrap();
    let level: &camwheel_games::ssa::Level = arena.plan.game.get().unwrap();
    let mut image = CartridgeImage::of_plan(&arena.plan).unwrap();
    for index in [14, 15] {
        image.put_level(index, &level.map, &[]).unwrap();
    }
    // Level 16's: a rocket launcher after 20 ticks.
    image.put(Address(0x0844_D204).plus(3 * 68), &[20, 0, 0x23, 0]);
    let sandbox = Sandbox::new();
    sandbox.write("ssa.gba", &image.bytes);
    let spawned = |level: u8| -> Value {
        let line = format!(
            "run ssa.gba --level {level} --param players=2 --no-autopilot --frames 9 --json"
        );
        sandbox.run(&line).succeeds().json()["spawned"].clone()
    };
    // The armour and two players, and in level 16 a pickup in every third frame.
    assert_eq!([spawned(15), spawned(16)], [3, 6]);
}
