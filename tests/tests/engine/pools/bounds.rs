//! The bounds that pools and a `max` give, and that runs keep within them.

use super::{SCHEDULES, brawl, engine_of, image, load, program, spawn, started};
use camwheel_compiler::{Source, assemble};
use camwheel_runtime::{Budget, Engine, Entity, Fault, LoadError, Observer, Program, Ref, World};
use camwheel_vm::image::Occasion;

#[derive(Default)]
struct Meter {
    instructions: u64,
    /// Each entity that has had a turn, with its kind.
    turns: Vec<(Ref, u16)>,
}

impl Observer for Meter {
    const METERS: bool = true;

    fn charge(&mut self, instructions: u32) -> Result<(), Fault> {
        self.instructions += u64::from(instructions);
        Ok(())
    }

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.turns.push((entity.id(), entity.kind()));
    }
}

fn metered(engine: &mut Engine<'_, ()>) -> Meter {
    let mut meter = Meter::default();
    engine.step(&mut meter).unwrap();
    assert!(meter.instructions <= engine.program().frame_instructions());
    meter
}

fn cost(program: &Program<'_>, kind: u16) -> u64 {
    let entry = program.image().entries_from(Occasion::Controller, kind).next().unwrap();
    program.image().routine(entry.start).unwrap().cost.instructions.into()
}

fn busy(name: &str, turns: u32) -> String {
    format!("controller {name} {{ state S {{ for i in 0..{turns} {{ n = n * 3 + i; }} }} }}")
}

#[test]
fn a_frame_counts_each_pools_costliest_controllers_as_often_as_they_can_run() {
    let controllers = [
        ("A max 4", 90),
        ("B max 5", 70),
        ("C max 9", 50),
        ("D", 30),
        ("E in P", 20),
        ("F in Q max 2", 10),
    ];
    let controllers = String::from_iter(controllers.map(|(name, turns)| busy(name, turns)));
    for (schedule, turns) in
        [("fair", [4, 5, 3, 0, 100, 2]), ("oldest_first", [4, 5, 9, 6, 200, 2])]
    {
        let bytes = &image(&format!(
            "schedule {schedule}; pool 12; pool P 100; pool Q 50; global n: i32; {controllers}"
        ));
        let program = load(bytes);
        let most = (1..).zip(turns).map(|(kind, turns)| cost(&program, kind) * turns).sum();
        assert_eq!(program.frame_instructions(), most);
        let within = |frame_instructions| {
            Program::load(bytes, &Budget { frame_instructions, ..Budget::UNLIMITED }).err()
        };
        assert_eq!(
            [within(most), within(most - 1)],
            [None, Some(LoadError::FrameOverBudget(most))]
        );
    }
}

#[test]
fn a_loop_is_bounded_by_what_its_kinds_can_number() {
    let cost_with = |kinds: &str, late: u16| {
        let program = program(&format!(
            "pool 20; pool Small 6; pool Late {late}; global n: i32;
            controller Watch {{ state S {{ for e in {kinds} {{ n = n * 3 + 1; }} }} }}
            controller Few max 3 {{}} controller Tiny in Small {{}} controller Many in Late {{}}"
        ));
        cost(&program, 1)
    };
    let turn = cost_with("Many", 101) - cost_with("Many", 100) - 1;
    // Each slot of a pool that is searched costs one, and each entity that can be found costs a turn.
    let rest = cost_with("Many", 100) - 100 * (turn + 1);
    for (kinds, slots, most) in
        [("Few", 20, 3), ("Tiny", 6, 6), ("Few | Tiny", 26, 9), ("99", 20, 20)]
    {
        assert_eq!(cost_with(kinds, 5000), rest + slots + most * turn, "{kinds}");
    }
}

#[test]
fn a_brawl_keeps_its_bounds_and_gives_every_old_entity_its_turn() {
    for schedule in SCHEDULES {
        let (mut engine, mut fullest) = (started(&brawl(schedule)), [0; 2]);
        for _ in 0..300 {
            let before = Vec::from_iter(engine.world().pool().live().map(Entity::id));
            let Meter { turns, .. } = metered(&mut engine);
            assert_eq!(engine.check(), Ok(()));
            for (fullest, kinds) in fullest.iter_mut().zip([&[2, 3][..], &[5]]) {
                *fullest = turns.iter().filter(|it| kinds.contains(&it.1)).count().max(*fullest);
            }
            for &entity in before.iter().filter(|&&it| engine.world().pool().is_alive(it)) {
                let own = turns.iter().filter(|turn| turn.0 == entity).count();
                assert!(own == 1 || schedule == "swap_last", "{schedule}: {own}");
            }
        }
        assert_eq!(fullest, [3, 4], "{schedule}");
    }
}

#[test]
fn entities_that_replace_themselves_have_no_more_turns_than_their_max() {
    for schedule in SCHEDULES {
        for alive in 1..=3 {
            let mut engine = started(&format!(
                "schedule {schedule}; pool 40; start {{ for i in 0..{alive} {{ let _ = spawn(T); }} }}
                controller T max 3 {{ state S {{ release(self); let _ = spawn(9); let _ = spawn(T); }} }}"
            ));
            for _ in 0..5 {
                let turns = metered(&mut engine).turns.iter().filter(|turn| turn.1 == 1).count();
                assert!((1..=3).contains(&turns), "{schedule}: {turns}");
            }
        }
    }
}

/// Kind 1 is cheap, and does `mischief`. Kind 2 is dear and has a `max`; kind 3 is dear and of another pool.
fn forged(schedule: &str, mischief: &str) -> Engine<'static, ()> {
    let text = format!(
        ".schedule {schedule}\n.lists 1\n.pool_part 2, 9\n.pool_part 30, 3\n.default_pool 1
        .kinds 2 max 1\n.kinds 3 in 0\n.table few = 2, 0, 32, 1, 2, 3, -1
        .routine cheap c1\n.entry controller 1\n{mischief}\nend
        .routine dear c1\n.entry controller 2\n.entry controller 3
        open_loop c0, 5000\nhead: repeat c0, head\nend"
    );
    let mut engine = engine_of(assemble(Source::new("test.asm", text)).unwrap());
    (0..30).for_each(|_| _ = spawn(&mut engine, 1).unwrap());
    engine
}

#[test]
fn an_image_that_writes_kinds_or_past_its_slot_keeps_its_bounds() {
    for schedule in SCHEDULES {
        for kind in [2, 3] {
            // Word 4 of a slot of three words is the kind of the next.
            for mischief in
                [format!("constant self.kind, {kind}"), format!("constant self[4], {kind}")]
            {
                let mut engine = forged(schedule, &mischief);
                let dear = [(); 3].map(|()| metered(&mut engine).turns);
                assert_eq!(
                    dear[2].iter().filter(|it| it.1 == kind).count(),
                    usize::from(kind == 2)
                );
            }
        }
        // Words 3 and 6 are the pool words of its neighbours.
        let mut engine = forged(
            schedule,
            "constant r9, 64\nrandom self[3], r9\nrandom self[6], r9\nconstant self[8], -1
            release self\nconstant r9, 1\nspawn r9, r9",
        );
        for _ in 0..50 {
            let mut meter = Meter::default();
            _ = engine.step(&mut meter);
            assert!(meter.turns.len() <= 60 && engine.world().pool().live().count() <= 32);
        }
        assert!(engine.check().is_err());
    }
}

#[test]
fn each_within_lists_no_more_than_it_claims() {
    let mut engine = forged("fair", "each_within c0, 0, few\nhead: repeat c0, head");
    assert_eq!(metered(&mut engine).instructions, 30 * (1 + 30 + 2 + 1));
    assert_eq!(cost(engine.program(), 1), 1 + 32 + 2 + 1);
}
