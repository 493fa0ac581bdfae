//! The game `battletech`: its rules, the bundled fight, and the params that it refuses.

mod battle;
mod replicants;

use std::fs;

use camwheel_lab::{
    console::Transcript,
    run::{Ending, Run, Storage},
    scenario::Scenario,
};
use camwheel_runtime::{
    Events,
    battletech::bindings::{Alarm, Class, Event, Fields, Type},
};
use serde_json::json;

use crate::sandbox::{Outcome, Sandbox};

/// Runs each state of a file in `battletech/` as a case. A comment on a state's line holds its flags.
fn assert_cases_pass(name: &str) {
    let path = format!("{}/tests/cli/battletech/{name}_cases.ctl", env!("CARGO_MANIFEST_DIR"));
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&path).unwrap());
    let cases: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("    state ")).collect();
    assert!(!cases.is_empty());
    Outcome::from(sandbox.command("build -o a.image").arg(&path).output().unwrap()).succeeds();
    for (number, case) in cases.into_iter().enumerate() {
        let flags = case.split_once("//").map_or("", |(_, flags)| flags);
        let arguments =
            format!("run a.image --check --json --frames 999 --param case={number} {flags}");
        assert_eq!(sandbox.run(&arguments).succeeds().json()["outcome"], "passed", "{case}");
    }
}

#[test]
fn the_roster_and_its_messages() {
    assert_cases_pass("roster");
}

#[test]
fn the_heat_family() {
    assert_cases_pass("heat");
}

#[test]
fn power_and_weapons() {
    assert_cases_pass("weapon");
}

#[test]
fn the_torso_body_and_instruments() {
    assert_cases_pass("body");
}

#[test]
fn aim_and_targeting() {
    assert_cases_pass("aim");
}

#[test]
fn zones_and_criticals() {
    assert_cases_pass("damage");
}

/// What a viewer sees of the attacker after a frame.
struct Glimpse {
    charge: f64,
    temperature: f64,
    alarm: u8,
    coolant: f64,
    twist: f64,
    copied_twist: f64,
    events: Vec<Event>,
}

fn watch_the_fight() -> Vec<Glimpse> {
    let plan = Scenario::bundled(camwheel_games::lab(), "mech-fight", &mut Transcript::default())
        .unwrap()
        .plan;
    let mut storage = Storage::default();
    let mut run = Run::new(&plan, &mut storage).unwrap();
    let mut glimpses = Vec::new();
    while run.ending().is_none() {
        let mut events = Vec::new();
        run.advance(&mut Events(|event: camwheel_runtime::Event<'_>| {
            events.extend(Event::decode(event))
        }));
        let live = run.world().pool().live();
        let mechs: Vec<_> = live.filter(|entity| entity.kind() == Type::MECH).collect();
        let [attacker, _, replicant] = mechs[..] else { panic!("there are three mechs") };
        glimpses.push(Glimpse {
            charge: attacker.charge().to_num(),
            temperature: attacker.temperature().to_num(),
            alarm: attacker.alarm(),
            coolant: attacker.coolant().to_num(),
            twist: attacker.twist().to_num(),
            copied_twist: replicant.twist().to_num(),
            events,
        });
    }
    assert_eq!(run.ending(), Some(Ending::Stopped("won")));
    glimpses
}

#[test]
fn the_fight_goes_through_every_stage() {
    let frames = watch_the_fight();
    let first = |seen: &dyn Fn(&Glimpse) -> bool| frames.iter().skip(1).position(seen).unwrap() + 1;
    let first_event = |seen: fn(&Event) -> bool| first(&|frame| frame.events.iter().any(seen));
    let charged = first(&|frame| frame.charge == 0.75);
    let fired = first_event(|event| matches!(event, Event::Shot { weapon: Class::EMITTER, .. }));
    let drained = first(&|frame| frame.coolant < 0.99);
    let hot = first(&|frame| frame.alarm == Alarm::DEGRADATION);
    let crippled = first_event(|event| matches!(event, Event::Critical { .. }));
    let jammed = first_event(|event| matches!(event, Event::Jammed { .. }));
    let killed = first_event(|event| matches!(event, Event::Killed { .. }));
    assert!(
        charged <= fired && fired < drained.min(hot) && drained.max(hot).max(crippled) < killed
    );
    assert!(fired <= jammed && jammed < killed);
    assert!(frames[killed].temperature > 350.0 && frames.last().unwrap().temperature < 301.0);

    assert!(frames.iter().any(|frame| frame.copied_twist > 0.5));
    let lag = |frame: &Glimpse| (frame.twist - frame.copied_twist).abs();
    assert!(frames.iter().all(|frame| lag(frame) < 0.3) && lag(frames.last().unwrap()) < 0.001);
}

#[test]
fn the_report_shows_the_wreck_and_a_held_trigger_makes_none() {
    let play = |flags: &str| {
        Sandbox::new().run(&format!("run mech-fight --check --json {flags}")).succeeds().json()
    };
    let tables = &play("")["tables"];
    let wreck = &tables["mechs"][1];
    assert!(tables.get("notes").is_none());
    assert!(wreck["destroyed"] == true && wreck["slots_lost"] != json!([]), "{wreck}");
    let held = play("--input hold_trigger=true --frames 200");
    assert_eq!(held["events"]["shot"], 0);
}

#[test]
fn bad_params_are_refused_by_name_from_a_file_or_a_flag() {
    let roster = |class: &str| format!("[{class}{}]", ",0".repeat(23));
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "use battletech;");
    for (name, value, reason) in [
        ("roster", &*roster("0xBBF"), "0xBBF is not a subsystem's class id"),
        ("mass_tonnes", "0", "it must be above 0"),
        ("limit_right", "91", "it must not be above `limit_left`"),
        ("limit_bottom", "21", "it must not be above `limit_top`"),
        ("degradation_temperature", "501", "it must not be above `failure_temperature`"),
        ("horizontal_rate", "20000", "20000 is not from 0 to 720"),
        ("shot_energy", "30000", "30000 is not from 0 to 200"),
        ("seek_voltages", "[1,0,1]", "it must be above 0"),
        ("bank_scale", "0.125", "0.125 is not from 0.25 to 4"),
        ("jam_chance", "1.5", "1.5 is not from 0 to 1"),
        ("shadow_joint_type", "3", "3 is not from 0 to 2"),
        ("thermal_range", "2001", "2001 is not from 0 to 2000"),
        ("zone_armour", "[1,1,1,0,1,1,1,1]", "it must be above 0"),
    ] {
        let message = format!("param `{name}`: {reason}");
        sandbox.run(&format!("run a.ctl --param {name}={value}")).fails(2, &message);
        sandbox.write(
            "a.toml",
            format!("game = 'battletech'\ncontrollers = 'a.ctl'\nparams = {{ {name} = {value} }}"),
        );
        sandbox.run("run a.toml").fails(2, &message);
    }
    sandbox.run("run mech-fight --param top_speed=40000").fails(2, "top_speed");
}

#[test]
fn the_unresolved_class_gives_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", "use battletech_game; start { let _ = bare_mech(MASTER).fit(0xBCE); }");
    for target in ["a.ctl", &format!("mech-fight --param roster=0xBCE{}", ",0".repeat(23))] {
        let summary = sandbox.run(&format!("run {target} --frames 2 --json")).succeeds().json();
        let note = &summary["tables"]["notes"][0];
        assert!(
            note["slot"] == 1 && note["note"].as_str().unwrap().contains("0xBCE is unresolved")
        );
    }
}

#[test]
fn params_at_their_limits_keep_the_invariants() {
    let limits = "shot_energy=200 rated_voltage=400 damage_share=0 failure_temperature=800 top_speed=100 \
                  mass_tonnes=1000 horizontal_rate=720 limit_left=360 spring_constant=100 damping_constant=8 \
                  bank_scale=4 refrigeration=1000 exaggeration=4 jam_chance=1 sight_range=2000 limit_top=360";
    let flags: String =
        limits.split_whitespace().map(|param| format!(" --param {param}")).collect();
    let arguments = format!("fuzz mech-fight --runs 8 --frames 300 --json{flags}");
    assert_eq!(Sandbox::new().run(&arguments).succeeds().json()["findings"], json!([]));
}

#[test]
fn list_gives_the_clock_in_seconds() {
    assert!(Sandbox::new().run("list").succeeds().stdout.contains("`dt`, 0.03125 by default"));
}
