//! The bundled demo, played to its exit.

use std::collections::BTreeSet;

use camwheel_lab::program::Variable;
use camwheel_lab::{
    console::Transcript,
    run::{Run, Storage},
    scenario::Scenario,
};
use camwheel_runtime::SymbolClass;
use camwheel_runtime::ssa::{
    State,
    bindings::{Body, Fields, Type},
    is_enemy,
    map::LineId,
    movers::Mover,
};

use crate::sandbox::Sandbox;

/// The demo must not be won so narrowly that a small change to the autopilot loses it.
const HEALTH_TO_SPARE: i16 = 50;

#[test]
fn with_no_target_the_demo_plays_to_its_exit() {
    let summary = Sandbox::new().run("run --json").succeeds().json();
    assert_eq!(summary["outcome"], "exit");
}

#[test]
fn the_autopilot_meets_everything_in_the_demo_with_health_to_spare() {
    let plan =
        Scenario::bundled(camwheel_games::lab(), "demo", &mut Transcript::default()).unwrap().plan;
    let Some(level) = plan.game.get::<camwheel_games::ssa::Level>() else {
        panic!("the demo is a level")
    };
    assert!(plan.options.is_empty() && plan.bodies.is_empty() && level.start_scripts.is_empty());

    let mut storage = Storage::default();
    let mut run = Run::new(&plan, &mut storage).unwrap();
    let before = level.game().unwrap().state().clone();
    let (mut woken, mut converted, mut killed) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut least_health = i16::MAX;
    let ending = loop {
        let ending = run.advance(&mut ());
        for body in run.world().pool().live() {
            if body.kind() == Type::PLAYER_1 {
                least_health = least_health.min(body.health());
            }
            for (kinds, flag) in [
                (&mut woken, Body::TARGETABLE),
                (&mut converted, Body::CONVERTED),
                (&mut killed, Body::GONE),
            ] {
                if is_enemy(body.kind()) && body.flags().contains(flag) {
                    kinds.insert(body.kind());
                }
            }
        }
        if let Some(ending) = ending {
            break ending;
        }
    };
    assert_eq!(ending.outcome(), "exit");
    assert!(least_health >= HEALTH_TO_SPARE, "health fell to {least_health}");
    assert!(woken.len() >= 8, "only {woken:X?} woke");
    assert!(!converted.is_empty() && killed.contains(&Type::SIRIAN_SPHINX));

    let mut engine =
        camwheel_tests::ssa::engine(*run.program(), *level.game().unwrap().stage()).unwrap();
    let snapshot = run.snapshot().unwrap();
    for (name, words) in &plan.params {
        let param = Variable::find(run.program(), SymbolClass::Param, name).unwrap();
        param.words(engine.world()).fill_from(words.iter().copied());
    }
    engine.restore(&snapshot).unwrap();
    let after = engine.game().state();
    assert_eq!(level.movers.len(), 5);
    for Mover { sector, .. } in level.movers.iter().map(Mover::from_bytes) {
        let [was, is] =
            [&before, after].map(|at| (at.heights.floor(sector), at.heights.ceiling(sector)));
        assert_ne!(was, is, "{sector:?} never moved");
    }
    let switches_off =
        |at: &State| (0..=u8::MAX).filter(|&line| at.switches.is_off(LineId(line.into()))).count();
    assert_eq!([&before, after].map(switches_off), [1, 0]);
}
