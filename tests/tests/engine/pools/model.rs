//! Several pools against a plain model: each must behave as a program with just that pool does.

use super::{SCHEDULES, release, spawn, started, step};
use camwheel_runtime::{Engine, Slot};

/// Each pool's name and slots. Its controller has the kind that is its position plus one.
const POOLS: [(&str, u16); 3] = [("First", 7), ("", 33), ("Last", 70)];

/// A controller that spawns and releases in its own pool, by a generator of its own.
fn controller(number: usize, pool: &str) -> String {
    let fields = String::from_iter((0..number * 2 % 3).map(|index| format!("pad{index}: i32, ")));
    format!(
        "global noise{number}: i32;
        global made{number}: i32;
        fn roll{number}(n: i32) -> i32 {{
            noise{number} = (noise{number} * 75 + 74 + {number}) % 65537;
            return noise{number} % n;
        }}
        controller K{number} = {number} {pool} {{
            fields {{ {fields} id: i32 }}
            state S {{
                emit ran(self.id * 10 + {number});
                if roll{number}(4) == 0 {{ for e in K{number} {{ if roll{number}(12) == 0 {{ release(e); }} }} }}
                for i in 0..2 {{ if roll{number}(3) == 0 {{
                    made{number} += 1;
                    let _ = spawn(K{number} {{ id: made{number} }});
                }} }}
            }}
        }}"
    )
}

/// The live slots, then the free ones.
fn orders(engine: &Engine<'_, ()>, first_slot: u16) -> [Vec<u16>; 2] {
    let pool = engine.world().pool();
    let live = pool.live().inspect(|entity| {
        assert!(pool.is_alive(entity.id()));
        assert_eq!(pool.occupant(entity.slot()).map(|it| it.id()), Some(entity.id()));
    });
    let free = pool.free().inspect(|&slot| assert!(pool.occupant(slot).is_none()));
    let number = |Slot(slot)| slot + first_slot;
    [live.map(|entity| number(entity.slot())).collect(), free.map(number).collect()]
}

#[test]
fn each_pool_is_scheduled_as_if_it_were_alone() {
    for schedule in SCHEDULES {
        let heading = format!("schedule {schedule}; event ran(id: i32);");
        let (mut together, mut alone, mut first_slot) = (heading.clone(), Vec::new(), 0);
        for (number, (name, slots)) in (1..).zip(POOLS) {
            let home = if name.is_empty() { String::new() } else { format!("in {name}") };
            together += &format!("pool {name} {slots}; {}", controller(number, &home));
            let engine = started(&format!("{heading} pool {slots}; {}", controller(number, "")));
            alone.push((engine, number as u16, first_slot));
            first_slot += slots;
        }
        let (mut together, mut updates) = (started(&together), 0);
        for frame in 0..120 {
            let (mut ran, mut expected) = (Vec::new(), [Vec::new(), Vec::new()]);
            for (engine, kind, first_slot) in &mut alone {
                let spawned = [&mut *engine, &mut together].map(|engine| spawn(engine, *kind));
                assert_eq!(spawned[0].is_some(), spawned[1].is_some());
                if let ([Some(own), Some(shared)], 0) = (spawned, frame % 5) {
                    release(engine, own);
                    release(&mut together, shared);
                    assert!(!together.world().pool().is_alive(shared));
                }
                ran.extend(step(engine));
                let own = orders(engine, *first_slot);
                expected.iter_mut().zip(own).for_each(|(all, own)| all.extend(own));
            }
            assert_eq!(step(&mut together), ran, "{schedule}, frame {frame}");
            assert_eq!(orders(&together, 0), expected, "{schedule}, frame {frame}");
            assert_eq!(usize::from(together.world().pool().live_count()), expected[0].len());
            updates += ran.len();
        }
        assert!(updates > 3000, "{updates}");
    }
}
