//! The order of updates, and how long a released entity stays dead. Generated programs try each schedule at random too.

use camwheel_runtime::{
    Budget, Engine, LoadError, Program, Ref, Schedule, Scheduler, SetupError, Slot, state_words,
};
use camwheel_vm::SlotMask;

use crate::hostless::{SCHEDULES, image, program, started, step};

/// The first of four releases itself in frame 1, and the second spawns a fifth.
const FOUR: &str = "
    entity { id: u8 }
    event ran(id: u8);
    start { for i in 1..=4 { let e = spawn(T) else { return; }; e.id = i; } }
    controller T { state S {
        emit ran(self.id);
        if self.id == 1 { release(self); return; }
        if self.id == 2 && frame == 1 { let child = spawn(T) else { return; }; child.id = 5; }
    } }";

#[test]
fn each_schedule_has_its_order() {
    for (declaration, first, second) in [
        ("", &[1, 2, 3, 4, 5][..], [4, 2, 3, 5]),
        ("schedule fair;", &[1, 2, 3, 4, 5], [4, 2, 3, 5]),
        ("schedule swap_last;", &[1, 2, 3, 5], [4, 2, 3, 5]),
        ("schedule oldest_first;", &[1, 2, 3, 4, 5], [2, 3, 4, 5]),
        ("schedule by_slot;", &[1, 2, 3, 4], [5, 2, 3, 4]),
    ] {
        let mut engine = started(&format!("{declaration} {FOUR}"));
        assert_eq!(step(&mut engine), first, "{declaration}");
        assert_eq!(step(&mut engine), second, "{declaration}");
    }
}

/// Entities that release and spawn at random, each with a number of its own.
fn crowd(schedule: &str, slots: u16) -> String {
    format!(
        r#"schedule {schedule};
        pool {slots};
        entity {{ id: i32, born: u32, last: u32 }}
        global made: i32;
        event ran(id: i32);
        fn add() {{ let e = spawn(T) else {{ return; }}; made += 1; e.id = made; e.born = frame; }}
        start {{ for i in 0..{slots} {{ add(); }} }}
        controller T {{ state S {{
            emit ran(self.id);
            assert(self.last != frame, "one turn at most");
            self.last = frame;
            if random(4) == 0 {{ for e in T {{ if random({slots}) < 2 {{ release(e); }} }} }}
            for i in 0..2 {{ if random(3) == 0 {{ add(); }} }}
        }} }}"#
    )
}

#[test]
fn only_swap_last_loses_a_turn() {
    let invariant = r#"invariant "ran" for e in T { e.born == frame || e.last == frame }"#;
    for schedule in SCHEDULES {
        let mut engine = started(&(crowd(schedule, 70) + invariant));
        let is_kept = (0..200).all(|_| engine.step(&mut ()).is_ok());
        assert_eq!(is_kept, schedule != "swap_last", "{schedule}");
    }
}

#[test]
fn a_snapshot_carries_the_order() {
    for schedule in SCHEDULES {
        let [mut first, mut second] = [(); 2].map(|()| started(&crowd(schedule, 70)));
        (0..20).for_each(|_| _ = step(&mut first));
        let mut bytes = vec![0; first.snapshot_bytes()];
        second.restore(first.snapshot(&mut bytes).unwrap()).unwrap();
        for _ in 0..20 {
            assert_eq!(step(&mut first), step(&mut second), "{schedule}");
            assert_eq!(first.hash(), second.hash(), "{schedule}");
        }
    }
}

#[test]
fn entities_that_replace_themselves_stay_within_the_frames_bound() {
    for schedule in SCHEDULES {
        for body in ["release(self); let _ = spawn(T);", "let _ = spawn(T); release(self);"] {
            for alive in [1, 5, 8] {
                let mut engine = started(&format!(
                    "schedule {schedule}; pool 8; event ran(n: i32);
                    start {{ for i in 0..{alive} {{ let _ = spawn(T); }} }}
                    controller T {{ state S {{ emit ran(0); {body} }} }}"
                ));
                let most = engine.program().shape().most_turns() as usize;
                assert_eq!(most, if schedule == "oldest_first" { 16 } else { 8 });
                assert!((0..5).all(|_| step(&mut engine).len() <= most), "{schedule}: {body}");
            }
        }
    }
}

#[test]
fn by_slot_finds_the_lowest_free_slot_of_the_largest_pool() {
    let mut engine =
        started("schedule by_slot; pool 65535; start { for i in 0..65535 { let _ = spawn(1); } }");
    let slots = [0, 31, 32, 1023, 1024, 40_000, 65_534];
    engine.act(&mut (), |_, frame| {
        let mut context = frame.context();
        slots.iter().for_each(|&slot| context.release(Ref::new(Slot(slot), 0)).unwrap());
        assert_eq!(slots.map(|_| context.spawn(1).unwrap().slot().0), slots);
        assert!(context.spawn(1).is_none());
    });
}

#[test]
fn an_engine_with_one_scheduler_refuses_the_others() {
    let program = program("schedule by_slot;");
    let mut words = vec![0; state_words(program.shape())];
    let refusal = Engine::with_scheduler(program, &mut words, (), Scheduler::FAIR).err();
    assert_eq!(refusal, Some(SetupError::OtherSchedule(Schedule::BySlot)));
    assert!(Engine::with_scheduler(program, &mut words, (), Scheduler::BY_SLOT).is_ok());
}

#[test]
fn a_released_entity_stays_dead_when_its_slot_is_reused_65536_times() {
    let mut engine = started(
        r#"global first: ref;
        global spare: ref;
        start { let _ = spawn(Boss); first = spawn(9); release(first); spare = spawn(9); }
        controller Boss { state S { for i in 0..256 {
            release(spare);
            spare = spawn(9);
            assert(!alive(first), "dead");
        } } }
        invariant "the same slot" { first == spare && alive(spare) }"#,
    );
    (0..600).for_each(|_| _ = step(&mut engine));
    let mut bytes = vec![0; engine.snapshot_bytes()];
    engine.snapshot(&mut bytes).unwrap();
    assert_eq!(engine.restore(&bytes), Ok(()));
}

#[test]
fn a_ref_comes_round_only_after_the_stated_number_of_releases() {
    for (slots, releases) in [(100, 1 << 25), (1000, 1 << 22), (65535, 1 << 16)] {
        let (mask, slot) = (SlotMask::of(slots), Slot(slots - 1));
        let (first, mut count) = (Ref::new(slot, 0), 1);
        let mut entity = mask.successor(first);
        while entity != first {
            assert!(mask.slot(entity) == Some(slot));
            (entity, count) = (mask.successor(entity), count + 1);
        }
        assert_eq!(count, releases);
    }
}

#[test]
fn a_walk_of_the_pool_is_charged_for_each_slot() {
    let kinds = Vec::from_iter((1..=80).map(|kind| kind.to_string())).join(" | ");
    for (body, least) in [
        ("n = count(A);", 1000),
        ("for e in A { break; }", 1000),
        ("for e in B { break; }", 11_000),
    ] {
        let image = image(&format!(
            "pool 1000; global n: i32; controller B = {kinds} {{}} controller A {{ state S {{ {body} }} }}"
        ));
        let budget = Budget { update_instructions: least, ..Budget::UNLIMITED };
        assert!(matches!(Program::load(&image, &budget), Err(LoadError::OverBudget(_))), "{body}");
    }
}
