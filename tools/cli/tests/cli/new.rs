//! `camwheel new`. `tests/newcomer/run` builds what it makes.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn the_starter_has_a_sound_program_and_a_name_that_cargo_takes() {
    let sandbox = Sandbox::new();
    sandbox.run("new games/2_Fast\"").succeeds();
    assert_eq!(sandbox.run("check games/2_Fast\"/controllers/game.ctl").succeeds().stderr, "");
    let manifest: toml::Table =
        fs::read_to_string(sandbox.path("games/2_Fast\"/Cargo.toml")).unwrap().parse().unwrap();
    assert_eq!(manifest["package"]["name"].as_str(), Some("game-2-fast"));
    assert!(
        fs::exists(manifest["dependencies"]["camwheel-runtime"]["path"].as_str().unwrap()).unwrap()
    );
}

#[test]
fn the_console_starter_has_a_sound_program_and_takes_every_crate_from_one_repository() {
    let sandbox = Sandbox::new();
    sandbox.run("new agb --gba --git file:///camwheel").succeeds();
    assert_eq!(sandbox.run("check agb/controllers/game.ctl").succeeds().stderr, "");
    let manifest = |path: &str| -> toml::Table {
        fs::read_to_string(sandbox.path(path)).unwrap().parse().unwrap()
    };
    let (game, console) = (manifest("agb/Cargo.toml"), manifest("agb/gba/Cargo.toml"));
    assert_eq!(console["dependencies"]["game-agb"]["path"].as_str(), Some(".."));
    for dependency in [
        &game["build-dependencies"]["camwheel-native"],
        &console["dependencies"]["camwheel-runtime"],
    ] {
        assert_eq!(dependency["git"].as_str(), Some("file:///camwheel"));
    }
    sandbox.run("new both --gba --c").fails(2, "--c");
}

#[test]
fn nothing_that_is_there_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("build.rs", "mine").run("new .").fails(2, "not an empty folder");
    sandbox.run("new build.rs").fails(2, "not an empty folder");
    assert_eq!(fs::read(sandbox.path("build.rs")).unwrap(), b"mine");
}
