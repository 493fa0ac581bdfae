//! Goals: invariants that must come true in time.

use camwheel_compiler::{FileResolver, Source, assemble, compile, disassemble, strip};
use camwheel_runtime::{Engine, Global, Observer, Quirk, World, state_words};

use crate::hostless::load;

fn image(source: &str) -> Vec<u8> {
    let compiled = compile(Source::new("goal.ctl", source), &FileResolver::new());
    compiled.unwrap_or_else(|errors| panic!("{errors}")).image
}

/// How the first 40 frames fail, if they do.
fn told(image: &[u8], observer: &mut impl Observer) -> Option<String> {
    let mut words = vec![0; state_words(load(image).shape())];
    let mut engine = Engine::new(load(image), &mut words, ()).unwrap();
    engine.start(observer).unwrap();
    let failure = (0..40).try_for_each(|_| engine.step(observer)).err()?;
    Some(engine.explain(failure).to_string())
}

fn missed_in(source: &str) -> Option<u32> {
    let told = told(&image(source), &mut ())?;
    assert!(told.contains("is missed"), "{told}");
    told.split("  in frame ").nth(1)?.split([',', '\n']).next()?.parse().ok()
}

#[test]
fn every_short_history_is_judged_by_the_rule() {
    const FRAMES: u32 = 5;
    for within in 0..=3 {
        let test = format!(
            "when (asked >> frame - 1) & 1 == 1 within {within} {{ (met >> frame - 1) & 1 == 1 }}"
        );
        for each in ["", "for e in Thing"] {
            let image = image(&format!(
                "input asked: i32; input met: i32; start {{ let _ = spawn(Thing); }}
                 controller Thing {{}} goal \"g\" {each} {test}"
            ));
            for history in 0..1 << (2 * FRAMES) {
                let (asked, met) = (history >> FRAMES, history % (1 << FRAMES));
                let holds = |bits: i32, frame: u32| (bits >> (frame - 1)) & 1 == 1;
                let expected = (1..=FRAMES).find(|&since| {
                    holds(asked, since) && !(since..=since + within).any(|frame| holds(met, frame))
                });
                let mut words = vec![0; state_words(load(&image).shape())];
                let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
                engine.start(&mut ()).unwrap();
                engine.world().set(Global::at(0), asked);
                engine.world().set(Global::at(1), met);
                let failure = (0..12).try_for_each(|_| engine.step(&mut ())).err();
                let since = failure.map(|it| engine.explain(it).pending_since().unwrap());
                assert_eq!(since, expected, "{each} within {within}: {asked:b}, {met:b}");
            }
        }
    }
}

#[test]
fn a_miss_says_what_was_due_and_since_when_even_if_stripped() {
    let whole = image("goal \"the door opens\" when frame == 3 within 5 { frame == 9 }");
    let cause =
        "goal \"the door opens\" is missed: it was due within 5 frames of frame 3\n  in frame 8\n";
    for (image, place) in [(&whole, "  at goal.ctl:1: goal"), (&strip(&load(&whole)), "  at instr")]
    {
        let told = told(image, &mut ()).unwrap();
        assert!(told.starts_with(&format!("{cause}{place}")), "{told}");
    }
    let told = told(&image("goal \"g\" within 1 { 1 / (frame - 1) == 0 }"), &mut ()).unwrap();
    assert!(told.starts_with("division by zero, while checking goal \"g\""), "{told}");
}

#[test]
fn a_goal_without_a_condition_is_always_pending_and_may_outlast_the_run() {
    assert_eq!(missed_in("goal \"g\" within 4 { frame % 5 == 0 }"), None);
    assert_eq!(missed_in("goal \"g\" within 3 { frame % 5 == 0 }"), Some(4));
    assert_eq!(missed_in("goal \"g\" within 39 { false }"), Some(40));
    assert_eq!(missed_in("goal \"g\" within 40 { false }"), None);
    assert_eq!(missed_in("goal \"g\" within 2147483647 { false }"), None);
}

#[test]
fn a_slots_next_occupant_starts_afresh_and_waits_keep_their_own_words() {
    let shots = |within: u32| {
        format!(
            "pool 1; schedule swap_last; start {{ let _ = spawn(Shot); }}
             controller Shot {{ state Fly {{
                 let born = frame as i32; wait 5; assert(born + 5 == frame, \"kept\");
                 release(self); let _ = spawn(Shot);
             }} }}
             goal \"shots end\" for shot in Shot within {within} {{ false }}"
        )
    };
    assert_eq!(missed_in(&shots(6)), None);
    assert_eq!(missed_in(&shots(4)), Some(5));
}

#[test]
fn a_change_to_an_unlisted_kind_drops_the_goal() {
    let changing = |kinds: &str| {
        format!(
            "start {{ let _ = spawn(Egg); }}
             controller Egg = 1 {{ state Lie {{ if frame == 3 {{ self.kind = Hen; }} }} }}
             controller Hen = 7 {{ state Lay {{ self.kind = Egg; }} }}
             goal \"g\" for e in {kinds} within 10 {{ false }}"
        )
    };
    assert_eq!(missed_in(&changing("Egg")), Some(14));
    assert_eq!(missed_in(&changing("Egg | Hen")), Some(11));
    assert_eq!(missed_in(&changing("entities")), Some(11));
}

#[test]
fn each_entity_has_its_own_deadline_and_a_quirk_delays_no_other() {
    struct Misses(Vec<(u32, u16)>);
    impl Observer for Misses {
        fn quirk(&mut self, world: &World<'_>, quirk: Quirk) {
            let Quirk::Invariant(_, culprit) = quirk else { panic!("{quirk:?}") };
            self.0.push((world.frame(), world.pool().slot_of(culprit).unwrap().0));
        }
    }
    let goal = "goal \"g\" for e in Thing when frame == e.due within 4 { false }
        entity { due: i32 } controller Thing {}
        start { for i in 0..3 { let e = spawn(Thing) else { return; }; e.due = [9, 2, 3][i]; } }";
    assert!(told(&image(goal), &mut ()).unwrap().contains("in frame 6, slot 1, controller Thing"));
    let mut misses = Misses(Vec::new());
    assert_eq!(told(&image(&format!("quirk {goal}")), &mut misses), None);
    assert_eq!(misses.0, [(6, 1), (7, 2), (13, 0)]);
}

#[test]
fn countdowns_have_no_names_and_move_none() {
    let plain = "entity { x: u8 } global wide: [i32; 70]; param P = 7;";
    let goals =
        "goal \"a\" within 3 { wide[69] == P } goal \"b\" for e in entities within 3 { false }";
    let (without, with) = (image(plain), image(&format!("{goals} {plain}")));
    let variables = |image| load(image).symbols().filter(|it| it.words > 0).collect::<Vec<_>>();
    assert_eq!(variables(&with), variables(&without));
    let words = |image| (load(image).shape().slot_words, load(image).shape().global_words);
    assert_eq!((words(&without), words(&with)), ((4, 71), (5, 72)));
    assert!(told(&with, &mut ()).unwrap().contains("in frame 4"));
}

#[test]
fn the_new_words_still_serve_as_names() {
    let source = "global goal: i32; const within = 2; fn when(goal: i32) -> bool { goal > 0 }
        start { goal = 1; for i in 0..goal max 3 { goal += i; } }
        goal \"g\" when when(goal) within within { goal == within }";
    assert_eq!(missed_in(source), Some(3));
}

#[test]
fn a_snapshot_and_a_disassembly_keep_the_deadline() {
    for each in ["", "for e in Thing"] {
        let image = image(&format!(
            "start {{ let _ = spawn(Thing); }} controller Thing {{}} invariant \"g\" {{ true }}
             goal \"g\" {each} when frame == 2 within 6 {{ false }}"
        ));
        let program = load(&image);
        assert_eq!(assemble(Source::new("goal.asm", disassemble(&program))).unwrap(), image);
        let mut words = [(); 2].map(|()| vec![0; state_words(program.shape())]);
        let [mut saved, mut restored] =
            words.each_mut().map(|words| Engine::new(program, words, ()).unwrap());
        saved.start(&mut ()).unwrap();
        (0..4).for_each(|_| saved.step(&mut ()).unwrap());
        restored.restore(saved.snapshot(&mut vec![0; saved.snapshot_bytes()]).unwrap()).unwrap();
        let failure = (0..9).try_for_each(|_| restored.step(&mut ())).unwrap_err();
        assert_eq!(restored.world().frame(), 8);
        assert_eq!(restored.explain(failure).pending_since(), Some(2));
    }
}
