//! What each bundled scenario of Serious Sam Advance is there to show.

use camwheel_lab::{
    console::Transcript,
    run::{Ending, Run, Storage},
    scenario::Scenario,
};
use serde_json::Value;

use crate::sandbox::Sandbox;

fn summary(arguments: &str) -> Value {
    Sandbox::new().run(&format!("run --json {arguments}")).succeeds().json()
}

fn globals<const N: usize>(summary: &Value, names: [&str; N]) -> [i64; N] {
    names.map(|name| summary["globals"][name].as_i64().unwrap())
}

#[test]
fn a_gunrilla_hits_itself_in_all_eight_headings_unless_corrected() {
    let names = ["balls_fired", "balls_clear", "shooters_hit"];
    let corrected = summary("gunrilla-corrected");
    assert_eq!(globals(&summary("gunrilla"), names), [8, 0, 8]);
    assert_eq!(globals(&corrected, names), [8, 8, 0]);
    assert_eq!(summary("gunrilla --option gunrilla_launch"), corrected);
}

#[test]
fn a_volley_splits_through_reused_slots_and_hurts_its_boss_unless_it_is_immune() {
    for (name, is_immune) in [("boss-volley", false), ("boss-volley-immune", true)] {
        let found = summary(name);
        let [fired, orphans, hits, health] =
            globals(&found, ["shots_fired", "most_orphans", "boss_hits", "boss_health"]);
        assert_eq!(fired, 5);
        assert!(found["spawned"].as_u64() > found["slots"].as_u64(), "{found}");
        assert_eq!([orphans == 0, hits == 0, health == 3000], [is_immune; 3], "{found}");
    }
}

#[test]
fn a_cannonball_moves_from_the_next_frame_pierces_and_bounces() {
    let found = summary("cannonball");
    let names = ["fired_in_frame", "first_moved_in_frame", "bodies_pierced", "punch_left"];
    assert_eq!(globals(&found, names), [5, 6, 3, 160 - 3 * 40]);
    assert!(globals(&found, ["bounces"]) >= [2], "{found}");
    assert_eq!(found["released"], 1);
}

#[test]
fn a_full_pool_drops_shots_and_its_slots_are_used_again() {
    let found = summary("full-pool");
    let [fired, dropped] = globals(&found, ["bolts_fired", "bolts_dropped"]);
    assert_eq!((found["peak_live"].as_i64(), fired + dropped), (Some(100), 75 * 16));
    assert!(fired > 500 && dropped > 0, "{found}");
}

#[test]
fn the_directors_are_sound_under_any_ticks_and_failing_spawns() {
    for name in ["gunrilla", "boss-volley", "cannonball", "full-pool"] {
        let original = Scenario::bundled(camwheel_games::lab(), name, &mut Transcript::default())
            .unwrap()
            .plan;
        for (ticks, free_slots) in [(0, 3), (1, 0), (2, 1), (7, 2), (7, 90), (64, 5), (255, 90)] {
            let mut plan = original.clone();
            plan.frames = 60;
            plan.set_ticks(&ticks.to_string()).unwrap();
            let filler = camwheel_lab::run::Body { kind: 2, state: 0, fields: Default::default() };
            plan.bodies.resize(100 - free_slots, filler);
            let mut storage = Storage::default();
            assert_eq!(
                Run::new(&plan, &mut storage).unwrap().finish(),
                Ending::FrameLimit,
                "{name} at {ticks} ticks"
            );
        }
    }
}
