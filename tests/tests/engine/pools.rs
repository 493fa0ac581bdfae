//! Several pools, a controller's `max`, and what writing a kind means under those.

mod bounds;
mod images;
mod model;

use camwheel_runtime::{
    Engine, Fault, Field, Home, Ref, Scheduler, SetupError, Slot, World, state_words,
};
use camwheel_tests::generated::{ByMatch, BySiblingCalls};

use crate::hostless::{SCHEDULES, engine_of, image, load, program, started, step};

const TURRETS: &str = r#"
    pool 16;
    pool Shots 200;
    entity { x: fixed, y: fixed }
    global fired: u32;
    global fallen: u32;
    struct Gun { shots: u8, rest: u8, speed: fixed }
    const GUNS = [Gun { shots: 1, rest: 10, speed: 2.0 }, Gun { shots: 3, rest: 20, speed: 1.0 }];
    behaviour Mortal {
        fields { health: i8 }
        on self.health <= 0 => Dying;
        state Dying { wait 5; fallen += 1; release(self); }
    }
    task volley(gun: Gun) {
        for i in 0..gun.shots max 8 {
            spawn(Shot { x: self.x, speed: gun.speed, owner: self }) else { return; };
            fired += 1;
            wait 2;
        }
    }
    controller Turret: Mortal max 8 {
        fields { gun: u8 }
        state Firing { volley(GUNS[self.gun]); self.health -= 1; wait GUNS[self.gun].rest; }
    }
    controller Shot in Shots {
        fields { speed: fixed, owner: ref Turret }
        state Flying { self.y += self.speed; if self.y > 100 { release(self); } }
    }
    start { for i in 0..2 { let _ = spawn(Turret { x: i as fixed, gun: i, health: 3 }); } }"#;

/// Entities of three pools that spawn, release and change one another at random.
fn brawl(schedule: &str) -> String {
    format!("schedule {schedule};\n{}", include_str!("../../native/programs/brawl.ctl"))
}

fn spawn(engine: &mut Engine<'_, ()>, kind: u16) -> Option<Ref> {
    engine.act(&mut (), |_, frame| frame.context().spawn(kind).map(|entity| entity.id()))
}

fn release(engine: &mut Engine<'_, ()>, entity: Ref) {
    engine.act(&mut (), |_, frame| frame.context().release(entity)).unwrap();
}

fn global(engine: &Engine<'_, ()>, word: u16) -> i32 {
    engine.world().get(camwheel_runtime::Global::at(word))
}

#[test]
fn each_pool_has_its_own_size_of_slot() {
    let mut engine = started(TURRETS);
    (0..300).for_each(|_| _ = step(&mut engine));
    assert_eq!([0, 1].map(|word| global(&engine, word)), [12, 2]);
    let (program, pool) = (engine.program(), engine.world().pool());
    assert!(state_words(program.shape()) * 4 <= 9000, "{}", state_words(program.shape()) * 4);
    let widest = program.shape().slot_words;
    let parts = Vec::from_iter(pool.parts().map(|part| (part.slots, part.slot_words)));
    assert_eq!(parts, [(0..16, widest), (16..216, 7)]);
    assert!(program.pools().map(|it| (it.capacity, it.slot_words)).eq([(16, widest), (200, 7)]));
    assert_eq!([15, 16, 215, 216].map(|slot| pool.slot_words(Slot(slot))), [widest, 7, 7, 0]);
    for (kind, pool_number, most) in [(1, 0, Some(8)), (2, 1, None), (77, 0, None)] {
        let home = Home { pool: pool_number, most };
        assert_eq!((program.home_of(kind), pool.home_of(kind)), (home, home));
    }
    let past = Ref::new(Slot(216), 0);
    assert_eq!(pool.entity(past).err(), Some(Fault::BadRef(past)));
    assert_eq!(pool.entity(Ref::NONE).err(), Some(Fault::NoEntity));
    assert!(World::new(program.shape(), &mut [0; 9000]).is_none());
}

#[test]
fn a_max_admits_just_that_many_of_all_its_kinds() {
    let mut engine = started("pool 10; controller A = 3 | 900 max 3 {} controller B = 5 {}");
    let first = spawn(&mut engine, 3).unwrap();
    assert_eq!(
        [900, 3, 900, 3].map(|kind| spawn(&mut engine, kind).is_some()),
        [true, true, false, false]
    );
    assert!(!engine.world().pool().has_room_for(3) && spawn(&mut engine, 5).is_some());
    release(&mut engine, first);
    assert_eq!([900, 3].map(|kind| spawn(&mut engine, kind).is_some()), [true, false]);
    assert_eq!(engine.check(), Ok(()));
}

#[test]
fn a_full_pool_borrows_no_slot_and_the_quota_counts_all() {
    let mut engine = started("pool Few 2; pool 3; controller A in Few {}");
    let mut slot = |kind| spawn(&mut engine, kind).map(|id| id.to_word() - 1);
    assert_eq!([1, 9, 1, 1, 9].map(&mut slot), [Some(0), Some(2), Some(1), None, Some(3)]);
    engine.world().set_spawn_quota(4);
    assert_eq!(spawn(&mut engine, 9), None);
    engine.world().set_spawn_quota(5);
    assert!(spawn(&mut engine, 9).is_some());
    assert_eq!(engine.world().totals().peak_live, 5);
}

#[test]
fn a_replacement_past_the_max_waits_a_frame_and_costs_nobody_a_turn() {
    // Entity 1 replaces entity 0, which has had its turn, and by slot the new one comes before entity 2.
    for (most, expected) in [(3, &[0, 1, 2][..]), (4, &[0, 1, 3, 2])] {
        let mut engine = started(&format!(
            "schedule by_slot; pool 8; entity {{ id: i32 }} global first: ref; event ran(id: i32);
            start {{
                first = spawn(A {{ id: 0 }}); let _ = spawn(A {{ id: 1 }});
                let gap = spawn(9); let _ = spawn(A {{ id: 2 }}); release(gap);
            }}
            controller A max {most} {{ state S {{
                emit ran(self.id);
                if self.id == 1 && frame == 1 {{
                    release(first); let _ = spawn(9); let _ = spawn(A {{ id: 3 }});
                }}
            }} }}"
        ));
        assert_eq!(step(&mut engine), expected);
        assert_eq!(step(&mut engine), [1, 3, 2]);
    }
}

#[test]
fn loops_and_counts_cross_the_pools() {
    let mut engine = started(
        "pool Early 4; pool 4; pool Late 4; entity { id: i32 } event saw(id: i32);
        controller E in Early {} controller L in Late {}
        controller Watch { state S {
            for e in entities { emit saw(e.id); }
            for e in L | E { emit saw(-e.id); }
            for e in L { emit saw(e.id * 10); }
            emit saw(count(L)); emit saw(count(E | Watch)); emit saw(count(entities));
        } }
        start {
            let _ = spawn(L { id: 1 }); let _ = spawn(Watch { id: 2 });
            let _ = spawn(E { id: 3 }); let _ = spawn(L { id: 4 });
        }",
    );
    assert_eq!(step(&mut engine), [3, 2, 1, 4, -3, -1, -4, 10, 40, 2, 2, 4]);
}

const OWN: Field<i32> = Field::at(4);

#[test]
fn another_controller_starts_with_its_own_fields_zero() {
    for pools in ["", "pool Other 2;"] {
        let mut engine = started(&format!(
            "{pools} entity {{ common: i32 }} event saw(n: i32);
            controller A = 1 | 2 {{ fields {{ a: i32 }} state S {{
                emit saw(self.a);
                self.kind += 1;
                wait 100;
            }} }}
            controller B = 3 {{ fields {{ b: i32 }} state S {{ emit saw(self.b + self.common); }} }}
            start {{ let _ = spawn(A {{ common: 5, a: 70 }}); }}"
        ));
        assert_eq!(step(&mut engine), [70]);
        let entity = engine.world().pool().at_position(0).unwrap();
        assert_eq!(entity.get(OWN), 70);
        // It is still under A, so this cancels the wait and keeps the field.
        engine.world().pool().set_kind(entity.id(), 2).unwrap();
        assert_eq!([(); 2].map(|()| step(&mut engine)), [[70], [5]]);
    }
}

#[test]
fn a_kind_of_another_pool_or_past_its_max_is_a_fault() {
    let source = "pool 8; pool Other 2; global wanted: u16;
        controller A { state S { self.kind = wanted; } }
        controller Rare max 2 {} controller Far in Other {}";
    let outcome = |wanted: u16, alive: usize| {
        let mut engine = started(source);
        engine.world().set(camwheel_runtime::Global::at(0), wanted);
        (0..alive).for_each(|_| _ = spawn(&mut engine, 1));
        let fault = engine.step(&mut ()).err().map(|failure| failure.fault);
        assert_eq!(engine.check(), Ok(()));
        (fault, engine.world().pool().has_room_for(2))
    };
    assert_eq!(outcome(2, 1), (None, true));
    assert_eq!(outcome(2, 2), (None, false));
    assert_eq!(outcome(2, 3), (Some(Fault::KindAtItsMax(2)), false));
    assert_eq!(outcome(3, 1), (Some(Fault::KindOfOtherPool(3)), true));
    assert_eq!(outcome(99, 3), (None, true));
}

#[test]
fn a_check_finds_a_kind_that_a_host_has_forced() {
    let source =
        "pool 8; pool Other 2; controller A {} controller Rare max 1 {} controller Far in Other {}";
    for (kind, broken) in [
        (2, "a controller has more entities than its `max`"),
        (3, "an entity is not in the pool of its kind"),
    ] {
        let mut engine = started(source);
        let [entity, _] = [1, 2].map(|kind| spawn(&mut engine, kind).unwrap());
        engine.world().pool().entity(entity).unwrap().set_kind(kind);
        assert_eq!(engine.check(), Err(broken));
        let mut bytes = vec![0; engine.snapshot_bytes()];
        let refusal = started(source).restore(engine.snapshot(&mut bytes).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains(broken), "{refusal}");
    }
}

#[test]
fn snapshots_and_checkpoints_carry_every_pool() {
    for schedule in SCHEDULES {
        let [mut first, mut restored, mut rolled] = [(); 3].map(|()| started(&brawl(schedule)));
        for _ in 0..8 {
            (0..5).for_each(|_| _ = step(&mut first));
            let mut words = vec![0; first.checkpoint_words()];
            rolled.roll_back(first.checkpoint(&mut words).unwrap()).unwrap();
            let mut bytes = vec![0; first.snapshot_bytes()];
            restored.restore(first.snapshot(&mut bytes).unwrap()).unwrap();
            assert_eq!(restored.check(), Ok(()));
            let later = [&mut first, &mut restored, &mut rolled].map(|engine| {
                let spawned = Vec::from_iter((1..=6).map(|kind| spawn(engine, kind)));
                (spawned, [(); 5].map(|()| step(engine)), engine.hash())
            });
            assert_eq!([&later[1], &later[2]], [&later[0]; 2], "{schedule}");
        }
    }
}

#[test]
fn both_dispatchers_reach_every_pool() {
    let source = "pool Far 3; entity { marks: [i32; 2] } global far: ref; global seen: i32;
        fn mark() { for i in 0..2 { self.marks[i] += frame as i32; } }
        controller Near { state S {
            far.mark();
            far.marks[frame % 2] += far.marks[1 - frame % 2];
            for e in Distant { e.marks[0] += 1; seen += e.marks[1]; }
            if alive(far) && !alive(none) { seen += 1; }
        } }
        controller Distant in Far { state S { far.mark(); } }
        start { let _ = spawn(Near); let _ = spawn(Distant); far = spawn(Distant); }";
    for source in [source, &brawl("fair")] {
        let [mut matching, mut sibling] = [(); 2].map(|()| started(source));
        for _ in 0..30 {
            matching.step(&mut ByMatch).unwrap();
            assert_eq!(matching.check(), Ok(()));
            sibling.step(&mut BySiblingCalls).unwrap();
            assert_eq!(sibling.hash(), matching.hash());
        }
    }
}

#[test]
fn the_hash_sees_a_later_pool() {
    let mut engine = started("pool Other 2; entity { x: i32, y: i32 } controller A in Other {}");
    let entity = spawn(&mut engine, 1).unwrap();
    let before = engine.hash();
    engine.world().pool().entity(entity).unwrap().set(OWN, 1);
    assert_ne!(engine.hash(), before);
}

#[test]
fn a_damaged_checkpoint_panics_nothing() {
    for schedule in SCHEDULES {
        let mut engine = started(&brawl(schedule));
        (0..5).for_each(|_| _ = step(&mut engine));
        let mut words = vec![0; engine.checkpoint_words()];
        engine.checkpoint(&mut words).unwrap();
        let hash = engine.hash();
        for (at, value) in
            (4..words.len()).zip([-1, 0, 1, i32::MAX, 70_000, 40, i32::MIN].iter().cycle())
        {
            let mut damaged = words.clone();
            damaged[at] = *value;
            engine.roll_back(&damaged).unwrap();
            _ = (engine.step(&mut ()), engine.check(), engine.hash());
        }
        engine.roll_back(&words).unwrap();
        assert_eq!(engine.hash(), hash);
    }
}

#[test]
fn a_scheduler_must_have_the_code_that_its_program_needs() {
    const SCHEDULERS: [&Scheduler; 3] =
        [Scheduler::FAIR, &Scheduler::FAIR.with_own_fields(), &Scheduler::FAIR.with_pools()];
    for (source, least) in [
        ("controller A {}", 0),
        ("controller A { fields { a: i32 } }", 1),
        ("controller A max 2 {}", 2),
        ("pool B 2;", 2),
    ] {
        let program = program(source);
        let mut words = vec![0; state_words(program.shape())];
        for (index, scheduler) in SCHEDULERS.into_iter().enumerate() {
            let refusal = Engine::with_scheduler(program, &mut words, (), scheduler).err();
            assert_eq!(refusal, (index < least).then_some(SetupError::SchedulerLacksPools));
        }
        let needed = words.len();
        let refusal = Engine::new(program, &mut words[1..], ()).err();
        assert_eq!(refusal, Some(SetupError::TooFewWords { needed }));
    }
}
