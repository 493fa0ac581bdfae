//! The bundled scenarios, and `list`.

use camwheel_compiler::{Source, strip};
use camwheel_corpus::SCENARIOS;
use camwheel_lab::{
    console::Transcript,
    run::{Ending, Plan, Run, Storage},
    scenario::Scenario,
};
use camwheel_runtime::{CodeIndex, Observer, Ref, World};
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn everything_listed_runs_without_a_warning() {
    let sandbox = Sandbox::new();
    let (table, list) = (sandbox.run("list").succeeds().stdout, sandbox.run("list --json").json());
    assert_eq!(list.as_array().unwrap().len(), SCENARIOS.len());
    assert_eq!((&list[1]["name"], &list[1]["game"]), (&json!("fountain"), &json!("none")));
    for (name, listed) in SCENARIOS.iter().zip(list.as_array().unwrap()) {
        let description = listed["description"].as_str().unwrap();
        assert!(!description.is_empty() && table.contains(description));
        assert_eq!(sandbox.run(&format!("run {name}")).succeeds().stderr, "");
    }
}

#[test]
fn a_bundled_scenario_is_the_same_run_as_its_file() {
    let (lab, console) = (camwheel_games::lab(), &mut Transcript::default());
    for name in SCENARIOS {
        let file = format!("{}/../../corpus/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let [bundled, from_file] =
            [Scenario::bundled(lab, name, console), Scenario::read(lab, file.as_ref(), console)]
                .map(|scenario| scenario.unwrap().plan)
                .map(|plan| Plan { image: strip(&plan.program().unwrap()), ..plan });
        assert!(bundled == from_file, "{name}");
    }
}

#[test]
fn list_describes_each_games_options() {
    let sandbox = Sandbox::new();
    let (table, list) = (sandbox.run("list").stdout, sandbox.run("list --json").json());
    assert_eq!(list[1]["options"], json!([]));
    let row = list.as_array().unwrap().iter().find(|row| row["game"] == "ssa").unwrap();
    let options = row["options"].as_array().unwrap();
    assert!(options.iter().any(|option| option["name"] == "gunrilla_launch"));
    for option in options {
        let description = option["description"].as_str().unwrap();
        assert!(description.ends_with('.') && table.contains(description), "{option}");
    }
}

#[test]
fn the_fountain_gives_its_counts() {
    let found = Sandbox::new().run("run fountain --frames 600 --json").succeeds().json();
    assert_eq!([&found["spawned"], &found["globals"]["landed"], &found["peak_live"]], [76, 70, 6]);
}

#[test]
fn a_scenario_that_limits_its_controllers_has_a_bound_within_five_times_its_worst_frame() {
    let sandbox = Sandbox::new();
    for name in
        ["fountain", "fountain-full", "shooter", "duel", "football", "mech-fight", "full-pool"]
    {
        let json =
            |command: &str| sandbox.run(&format!("{command} {name} --json")).succeeds().json();
        let taken = json("run --meter")["instructions"]["most_in_a_frame"].as_u64().unwrap();
        let bound = json("check")["max_frame_instructions"].as_u64().unwrap();
        // A HERC's bound allows for nine weapons of any class, and the duel's carry three guns.
        let times = if name == "duel" { 10 } else { 5 };
        assert!((taken..=times * taken).contains(&bound), "{name}: {taken} of {bound}");
    }
}

#[test]
fn the_shooter_passes_its_own_test() {
    assert!(Sandbox::new().run("test shooter").succeeds().stdout.contains("1 passed"));
}

#[test]
fn the_shooter_wins_unless_it_holds_fire() {
    let sandbox = Sandbox::new();
    let play =
        |arguments: &str| sandbox.run(&format!("run shooter --json {arguments}")).succeeds().json();
    let unsteered = play("");
    assert_eq!(unsteered["outcome"], "won");
    assert_ne!(play("--input steer=-1")["globals"], unsteered["globals"]);
    assert_eq!(play("--input hold_fire=true")["outcome"], "lost");
}

/// Fails the test at a stale access.
struct Strict;

impl Observer for Strict {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn stale_access(&mut self, world: &World<'_>, at: CodeIndex, _: Ref) {
        panic!("a stale access at {at:?} in frame {}", world.frame());
    }
}

/// Runs with changing inputs, in a pool of this size. Only the first seed has none.
fn varied_plans(path: &str, slots: u16, inputs: &[(&str, &[&str])]) -> Vec<Plan> {
    let source = camwheel_corpus::file(path).unwrap().replace("\npool ", "\n// ");
    let source = Source::new("a.ctl", format!("pool {slots};\n{source}"));
    let image = camwheel_games::lab().compile(source, &mut Transcript::default()).unwrap();
    let vary = |seed: u32| {
        let mut plan = Plan { seed: seed * 977 + u32::from(slots), ..Plan::new(image.clone()) };
        for change in 0..seed * 8 {
            for (name, values) in inputs {
                let value = values[(change * seed) as usize % values.len()];
                plan.set_input(name, value, change * 47).unwrap();
            }
        }
        plan
    };
    (0..4).map(vary).collect()
}

/// Calls `look` after each frame, and gives the outcome.
fn play_strictly(plan: &Plan, look: impl Fn(&World<'_>)) -> String {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage).unwrap();
    loop {
        let ending = run.advance(&mut Strict);
        look(run.world());
        match ending {
            Some(Ending::Failed(failure)) => panic!("{failure} with seed {}", plan.seed),
            Some(ending) => return ending.outcome().to_owned(),
            None => {}
        }
    }
}

#[test]
fn the_full_fountain_fills_any_pool_in_every_frame() {
    for slots in [1, 2, 30, 100] {
        for plan in
            varied_plans("programs/fountain-full.ctl", slots, &[("pressure", &["255", "0", "90"])])
        {
            let is_full = |world: &World<'_>| assert_eq!(world.pool().live_count(), slots);
            assert_eq!(play_strictly(&Plan { frames: 300, ..plan }, is_full), "frame_limit");
        }
    }
}

#[test]
fn the_shooter_is_sound_under_any_inputs_and_failing_spawns() {
    let inputs: &[(&str, &[&str])] =
        &[("steer", &["0", "-128", "127", "1", "-1"]), ("hold_fire", &["false", "true"])];
    for slots in [1, 3, 4, 5, 7, 10, 100] {
        // The ship, its weapons and the director take four slots, and a game needs one more.
        let can_end = slots > 4;
        let frames = if can_end { 6000 } else { 1000 };
        for plan in varied_plans("programs/shooter.ctl", slots, inputs) {
            let outcome = play_strictly(&Plan { frames, ..plan }, |_| {});
            assert_eq!(outcome != "frame_limit", can_end, "{outcome} with {slots} slots");
        }
    }
}
