//! What `run` says happened: who won, the names in its tables, and which globals it leads with.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn printed(source: &str, flags: &str) -> String {
    Sandbox::new().write("a.ctl", source).run(&format!("run a.ctl {flags}")).succeeds().stdout
}

#[test]
fn each_bundled_game_says_who_won_and_names_them() {
    for (target, result, name) in [
        ("duel", "blue wins", "red badger 2"),
        ("herc-battle", "blue wins, with 3 of 3 HERCs left", "red heron 6"),
        ("football --frames 300", "leads, ", "red   crusher"),
        ("mech-battle", "blue wins, with 2 of 2 mechs left", "red mech 4"),
        ("mech-fight", "mech 1 wins", "mech 2 (slot 22)"),
        ("arena", "player 3 wins, with 5 kills", "player 4"),
    ] {
        let text = Sandbox::new().run(&format!("run {target}")).succeeds().stdout;
        let second = text.lines().nth(1).unwrap();
        assert!(second.starts_with("result   ") && second.contains(result), "{text}");
        assert!(text.contains(name), "{text}");
    }
}

#[test]
fn the_winner_is_whoever_stands_and_a_fight_that_goes_on_has_none() {
    let sandbox = Sandbox::new();
    let summary = |flags: &str| sandbox.run(&format!("run {flags} --json")).succeeds().json();
    assert_eq!(summary("duel --frames 5").get("result"), None);
    let lost = summary("herc-battle --input cease_fire=1");
    assert_eq!(lost["outcome"], "side 1 wins");
    assert!(lost["result"].as_str().unwrap().starts_with("red wins"), "{lost:#}");
    // JSON keeps the numbers.
    let row = &lost["tables"]["damage"][3];
    assert_eq!([&row["herc"], &row["side"]], [4, 1]);
}

#[test]
fn every_section_that_a_herc_loses_is_detached_in_that_frame() {
    let sandbox = Sandbox::new();
    sandbox.run("run duel --trace t").succeeds();
    let trace = std::fs::read_to_string(sandbox.path("t")).unwrap();
    let (mut before, mut losses) = (None, Vec::new());
    for line in trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let loser = line["entities"].as_array().unwrap().iter().find(|it| it["slot"] == 17);
        let present = loser.unwrap()["present"].as_u64().unwrap();
        let events = line["events"].as_array().unwrap().iter();
        let told = events.filter(|event| event["name"] == "detached" && event["herc"] == 17);
        let told = Vec::from_iter(told.map(|event| event["section"].as_u64().unwrap()));
        let gone = before.replace(present).unwrap_or(present) & !present;
        assert_eq!(told.iter().map(|section| 1 << section).sum::<u64>(), gone, "{}", line["frame"]);
        losses.extend(told);
    }
    assert_eq!(losses[0], 19, "the first loss is a weapon that is knocked off");
}

#[test]
fn a_game_with_many_globals_leads_with_its_table() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("run demo --frames 40 {flags}")).succeeds();
    let brief = run("").stdout;
    assert!(brief.lines().count() < 20 && brief.contains("\nlevel\n  player "), "{brief}");
    let globals = run("--json").json()["globals"].as_object().unwrap().clone();
    assert!(brief.contains(&format!("--full shows {} more globals", globals.len())), "{brief}");
    let full = run("--full").stdout;
    assert!(globals.keys().all(|name| full.contains(&format!("\n  {name} "))), "{full}");
}

#[test]
fn twelve_globals_are_all_shown_and_of_more_the_first_twelve_that_are_set() {
    let source = |count: u32| {
        let globals = String::from_iter((0..count).map(|n| format!("global g{n}: u8; ")));
        let values = String::from_iter((1..count).map(|n| format!("g{n} = 1; ")));
        format!("{globals} start {{ {values} }}")
    };
    let shown = |count| printed(&source(count), "");
    assert!(shown(12).contains("  g0 ") && !shown(12).contains("--full"));
    assert!(!shown(13).contains("  g0 ") && shown(13).contains("  g12 "));
    assert!(!shown(14).contains("  g13 ") && shown(14).contains("--full shows 2 more globals"));
}

#[test]
fn a_long_array_is_cut_to_what_is_set() {
    let source = "global short: [u8; 12]; global long: [u8; 13]; global unused: [u8; 13];
        global grid: [[i8; 100]; 3];
        start { long[4] = 9; for n in 0..8 { grid[2][10 * n] = -1; } }";
    let brief = printed(source, "");
    for line in [
        "short  [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]\n",
        "long   [4] = 9; any other of the 13 is zero\n",
        "[2][50] = -1, and 2 more of the 300 are not zero\n",
        "--full shows 1 more global,",
    ] {
        assert!(brief.contains(line), "{brief}");
    }
    assert!(printed(source, "--full").contains("[0, 0, 0, 0, 9, 0,"));
    let whole: Value = serde_json::from_str(&printed(source, "--json")).unwrap();
    assert_eq!(whole["globals"]["grid"][2][70], json!(-1));
}
