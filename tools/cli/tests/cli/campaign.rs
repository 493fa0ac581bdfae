//! `run --campaign`.

use camwheel_games::ssa::Export;
use camwheel_tests::cartridge::{CartridgeImage, FIRST_MAP, MAP_POINTERS};
use camwheel_vm::level_script::{Address, SpawnType};
use serde_json::{Value, json};

use crate::{exports::two_rooms, sandbox::Sandbox};

/// A floor that kills.
const HAZARD: u8 = 255;

fn level(number: u8) -> Value {
    let mut export = two_rooms();
    export["level"] = json!(number - 1);
    export
}

/// The folder `data`, with these exports and another JSON file.
fn folder(exports: impl IntoIterator<Item = Value>) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/catalog.json", r#"[{"level": 0}]"#);
    for export in exports {
        let number = export["level"].as_u64().unwrap() + 1;
        sandbox.write(&format!("data/level-{number:02}.json"), export.to_string());
    }
    sandbox
}

fn column(campaign: &Value, key: &str) -> Value {
    campaign["levels"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn levels_are_played_in_order_with_carry_over_across_gaps() {
    let sandbox = folder([1, 2, 4, 13].map(level));
    let played = sandbox.run("run data --campaign --check --json --param difficulty=0").succeeds();
    assert!(played.stderr.contains("lacks levels 3, 5, 6"), "{played:?}");
    assert_eq!(played.stderr.matches("stand-ins").count(), 1);
    let campaign = played.json();
    assert_eq!(campaign["outcome"], "complete");
    assert_eq!(column(&campaign, "level"), json!([1, 2, 4]));
    assert_eq!(column(&campaign, "outcome"), json!(["exit", "exit", "exit"]));
    assert_eq!(column(&campaign, "weapons"), json!(["loadout", "carried", "carried"]));
    let score = campaign["levels"][0]["score"].as_u64().unwrap();
    assert!(score > 0);
    assert_eq!(column(&campaign, "score"), json!([score, 2 * score, 3 * score]));

    let [_, second, third] = [0, 1, 2].map(|index| &campaign["levels"][index]);
    let flags = format!("{} --param difficulty=0 --json", third["flags"].as_str().unwrap());
    assert_eq!(sandbox.run(&format!("run data {flags}")).succeeds().json()["hash"], third["hash"]);
    let entered = sandbox.run(&format!("run data {flags} --frames 0")).succeeds().json();
    for name in ["weapon_in_hand", "weapons_owned", "ammunition", "score", "lives"] {
        assert_eq!(entered["globals"][name], second["globals"][name], "{name}");
    }
}

#[test]
fn a_row_is_printed_for_each_level_from_the_one_named() {
    let printed = folder([1, 2, 3].map(level)).run("run data --campaign --level 2 --frames 3");
    let printed = printed.succeeds().stdout;
    let rows =
        printed.lines().map(|line| Vec::from_iter(line.split_whitespace().take(4)).join(" "));
    assert_eq!(
        Vec::from_iter(rows)[..5],
        [
            "level outcome frames weapons",
            "2 frame_limit 3 loadout",
            "3 frame_limit 3 loadout",
            "",
            "won 0 of 2"
        ]
    );
}

#[test]
fn each_death_costs_a_life_and_the_next_level_is_then_entered_afresh() {
    let mut deadly = level(2);
    deadly["sectors"][0]["floor_color"] = json!(HAZARD);
    deadly["movers"][0]["speed"] = json!(0);
    let sandbox = folder([level(1), deadly, level(3)]);
    for (flags, lives) in [("difficulty=0", 5), ("difficulty=0 --param carried_lives=2", 2)] {
        let command = format!("run data --campaign --json --param {flags}");
        let campaign = sandbox.run(&command).succeeds().json();
        assert_eq!(campaign["outcome"], "incomplete");
        assert_eq!(column(&campaign, "outcome"), json!(["exit", "dead", "exit"]));
        assert_eq!(column(&campaign, "deaths"), json!([0, lives, 0]));
        assert_eq!(column(&campaign, "lives"), json!([lives, 0, 5]));
        assert_eq!(column(&campaign, "weapons"), json!(["loadout", "carried", "loadout"]));
        for row in campaign["levels"].as_array().unwrap() {
            let own = row["flags"].as_str().unwrap();
            let alone = sandbox.run(&format!("run data --json --param {flags} {own}"));
            assert_eq!(alone.succeeds().json()["hash"], row["hash"], "{own}");
        }
    }
}

#[test]
fn a_fault_names_its_level_and_the_rest_are_still_played() {
    let mut faulty = level(1);
    faulty["scripts"][0]["ops"][1]["args"][1] = json!(9);
    let played = folder([faulty, level(2)]).run("run data --campaign --option god_mode --json");
    let campaign = played.fails(1, "error: level 1: ").json();
    assert_eq!(column(&campaign, "outcome"), json!(["fault", "exit"]));
}

#[test]
fn a_cartridge_plays_the_levels_that_have_maps() {
    let export = Export::parse(two_rooms().to_string().as_bytes()).unwrap().level;
    let scripts = &export.scripts;
    let starts = Vec::from_iter(scripts.starts.iter().map(|&it| Address(u32::from_le_bytes(it))));
    let mut image = CartridgeImage::new(&[&starts, &starts, &starts]);
    for (_, start) in scripts.view().iter() {
        let records = scripts.view().memory().records(start).map(|(_, record)| record.unwrap());
        image.put_records(start, &Vec::from_iter(records));
    }
    let lists = Address(0x0845_3000);
    image.put(lists, scripts.view().memory().bytes_from(lists).unwrap());
    for (index, entry) in scripts.spawn_types.iter().enumerate() {
        image.put_spawn_type(index, SpawnType::from_bytes(entry));
    }
    for index in [0, 2] {
        image.put_level(index, &export.map, &export.movers).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", &image.bytes);
    let campaign =
        sandbox.run("run game.gba --campaign --option god_mode --json").succeeds().json();
    assert_eq!(column(&campaign, "level"), json!([1, 3]));
    assert_eq!(column(&campaign, "outcome"), json!(["exit", "exit"]));

    sandbox.write("game.gba", &image.put_pointer(MAP_POINTERS.plus(4), FIRST_MAP.plus(1)).bytes);
    assert_eq!(sandbox.run("run game.gba --campaign").fails(2, "level 2: corrupt map").stdout, "");
}

#[test]
fn what_cannot_be_a_campaign_is_refused_before_anything_is_played() {
    let sandbox = folder([1, 2, 13].map(level));
    let refuses = |arguments: &str, cause| {
        assert_eq!(sandbox.run(&format!("run --campaign {arguments}")).fails(2, cause).stdout, "");
    };
    for flag in ["--trace", "--record", "--snapshot", "--resume"] {
        refuses(&format!("data {flag} out"), "cannot be used with");
    }
    refuses("", "<TARGET>");
    refuses("demo", "`--campaign` needs");
    refuses(".", "`--campaign` needs");
    refuses("nowhere", "nowhere: ");
    refuses("data --level 3", "holds only levels 1, 2, 13");
    refuses("data --level 13", "multiplayer arena");
    refuses("data --option nonsense", "no option `nonsense`");
    sandbox.write("data/copy.json", level(2).to_string());
    refuses("data", "copy.json and level-02.json are both level 2");
    sandbox.write("data/LEVEL-03.JSON", r#"{"level":2,"#);
    refuses("data", "LEVEL-03.JSON: cut short");
}
