//! What decides the bundled fights: every class, and heat, power and aim.

use camwheel_lab::{
    console::Transcript,
    run::{Plan, Run, Storage},
    scenario::Scenario,
};
use camwheel_runtime::{
    Events,
    battletech::bindings::{Class, Event, Globals},
};

use crate::sandbox::Sandbox;

fn plan_of(name: &str) -> Plan {
    Scenario::bundled(camwheel_games::lab(), name, &mut Transcript::default()).unwrap().plan
}

fn with(plan: &Plan, params: &[(&str, &str)]) -> Plan {
    let mut plan = plan.clone();
    params.iter().for_each(|(name, value)| plan.set_param(name, value).unwrap());
    plan
}

/// Plays while `goes_on` likes each frame's shots and hits, and gives the outcome if it got that far. They leave out
/// who fired, since a shorter roster moves the mechs to other slots.
fn play(plan: &Plan, mut goes_on: impl FnMut(Vec<String>) -> bool) -> Option<String> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage).unwrap();
    loop {
        let mut fire = Vec::new();
        let ending = run.advance(&mut Events(|event: camwheel_runtime::Event<'_>| {
            match Event::decode(event) {
                Some(Event::Shot { weapon, .. }) => fire.push(format!("{weapon:#X} fires")),
                Some(Event::ZoneHit { zone, amount, .. }) => {
                    fire.push(format!("{amount} to {zone}"))
                }
                _ => {}
            }
        }));
        if let Some(ending) = ending {
            assert!(!matches!(ending, camwheel_lab::run::Ending::Failed(_)), "{ending:?}");
            return Some(ending.outcome().to_owned());
        }
        if !goes_on(fire) {
            return None;
        }
    }
}

fn roster_of(plan: &Plan) -> Vec<u16> {
    let mut storage = Storage::default();
    Run::new(plan, &mut storage).unwrap().world().roster().iter().collect()
}

/// The variants that are shot for shot and hit for hit the same as the plan.
fn unchanged(plan: &Plan, variants: impl IntoIterator<Item = (u16, Plan)>) -> Vec<u16> {
    let mut whole = Vec::new();
    play(plan, |fire| {
        whole.push(fire);
        true
    });
    let is_the_same = |variant: &Plan| {
        let mut frames = whole.iter();
        play(variant, |fire| fire == *frames.next().unwrap_or(&Vec::new())).is_some()
            && frames.all(Vec::is_empty)
    };
    variants
        .into_iter()
        .filter(|(_, variant)| is_the_same(variant))
        .map(|(class, _)| class)
        .collect()
}

#[test]
fn the_battle_is_another_without_any_one_class() {
    let plan = with(&plan_of("mech-battle"), &[("single_combat", "true")]);
    // Lacking nothing is the control, which shows that the comparison can find two runs alike.
    let mut classes = roster_of(&plan);
    classes.dedup();
    assert_eq!(classes.len(), 20);
    let variants = classes
        .into_iter()
        .map(|class| (class, with(&plan, &[("blue.lacks", &class.to_string())])));
    assert_eq!(unchanged(&plan, variants), [Class::NONE]);
}

#[test]
fn so_is_the_fight_without_the_torso_the_gyroscope_or_an_instrument() {
    let plan = plan_of("mech-fight");
    let without = |class| {
        let kept = |held| if held == class { Class::NONE } else { held }.to_string();
        let roster = Vec::from_iter(roster_of(&plan).into_iter().map(kept)).join(",");
        (class, with(&plan, &[("roster", &roster)]))
    };
    #[rustfmt::skip]
    let classes = [
        Class::TORSO, Class::GYROSCOPE, Class::SENSOR, Class::SEARCHLIGHT, Class::THERMAL_SIGHT, Class::HUD,
        Class::MECH_TECH,
    ];
    assert_eq!(unchanged(&plan, classes.map(without)), [0; 0]);
}

#[test]
fn heat_power_and_aim_each_swing_the_winner() {
    let even = [("single_combat", "true"), ("blue.trips", "0"), ("red.stray_heat", "0")];
    let even = with(&plan_of("mech-battle"), &even);
    let winner = |plan: &Plan| play(plan, |_| true).unwrap();
    assert_eq!(winner(&even), "red_won");
    for handicap in [("red.stray_heat", "300"), ("red.trips", "80"), ("red.sight_error", "8")] {
        assert_eq!(winner(&with(&even, &[handicap])), "blue_won", "{handicap:?}");
    }
}

#[test]
fn a_handicap_outside_its_range_fails_the_start_by_name() {
    let sandbox = Sandbox::new();
    let run = |param: &str| sandbox.run(&format!("run mech-battle --frames 40 --param {param}"));
    run("red.stray_heat=400 --param blue.sight_error=-180 --param red.sight_error=180").succeeds();
    for (name, value) in [
        ("red.stray_heat", "400.5"),
        ("blue.stray_heat", "-0.5"),
        ("red.sight_error", "180.5"),
        ("blue.sight_error", "-180.5"),
    ] {
        let (_, handicap) = name.split_once('.').unwrap();
        run(&format!("{name}={value}")).fails(1, &format!("`{handicap}` must be from"));
    }
}
