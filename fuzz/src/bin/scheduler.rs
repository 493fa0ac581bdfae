//! The pass of `swap_last` while controllers spawn and release, against a cursor over a plain list.

#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_lab::program::Variable;
use camwheel_runtime::{Budget, Engine, Event, Events, Program, Ref, SymbolClass, state_words};

const CAPACITY: i32 = 8;
const DEEDS: usize = 64;
const FRAMES: usize = 12;

/// Each update does the next of `deeds`: a spawn if it is positive, and the release of a slot if it is negative.
const SOURCE: &str = "
    pool 8;
    schedule swap_last;
    entity { taken: bool }
    input deeds: [i32; 64];
    global done: i32;
    global slots: [ref; 8];
    global used: i32;
    event ran(controller: i32, entity: ref);

    fn add(kind: u16) {
        let e = spawn(kind) else { return; };
        e.taken = true;
        if count(entities) > used { slots[used] = e; used += 1; }
    }
    fn act() {
        if done == 64 { return; }
        let deed = deeds[done];
        done += 1;
        if deed > 0 { add(deed as u16); }
        if deed < 0 {
            let e = slots[-1 - deed];
            if e != none && e.taken { release(e); }
        }
    }
    start { add(1); add(1); add(2); }
    controller One = 1 { state _ { emit ran(1, self); act(); } }
    controller Two = 2 { state _ { emit ran(2, self); act(); } }
    controller Far = 17 { state _ { emit ran(17, self); act(); } }
";

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    compile(Source::new("scheduler.ctl", SOURCE), &FileResolver::new()).unwrap().image
});

/// `One`, `Far` and `Inert` share a place in the scheduler's cache of controllers.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
enum Kind {
    One = 1,
    Two = 2,
    Far = 17,
    /// It has no controller.
    Inert = 33,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Deed {
    Nothing,
    Spawn(Kind),
    Release { slot: u8 },
}

impl Deed {
    fn word(self) -> i32 {
        match self {
            Self::Nothing => 0,
            Self::Spawn(kind) => kind as i32,
            Self::Release { slot } => -1 - i32::from(slot) % CAPACITY,
        }
    }
}

/// The controller and slot of each update of each frame.
type History = Vec<Vec<(i32, i32)>>;

fn modelled(deeds: &[Deed]) -> History {
    let mut live = vec![(Kind::One, 0), (Kind::One, 1), (Kind::Two, 2)];
    let mut free: Vec<i32> = (3..CAPACITY).rev().collect();
    let (mut deeds, mut history) = (deeds.iter().take(DEEDS), vec![Vec::new(); FRAMES]);
    for updates in &mut history {
        let mut cursor = 0;
        while let Some(&(kind, slot)) = live.get(cursor) {
            cursor += 1;
            if kind == Kind::Inert {
                continue;
            }
            updates.push((kind as i32, slot));
            match deeds.next() {
                Some(&Deed::Spawn(kind)) => live.extend(free.pop().map(|slot| (kind, slot))),
                Some(&Deed::Release { slot }) => {
                    let found = live.iter().position(|it| it.1 == i32::from(slot) % CAPACITY);
                    free.extend(found.map(|position| live.swap_remove(position).1));
                }
                Some(Deed::Nothing) | None => {}
            }
        }
    }
    history
}

fn played(deeds: &[Deed]) -> History {
    static PROGRAM: LazyLock<Program<'_>> =
        LazyLock::new(|| Program::load(&IMAGE, &Budget::UNLIMITED).unwrap());
    let mut words = vec![0; state_words(PROGRAM.image().shape)];
    let mut engine = Engine::new(*PROGRAM, &mut words, ()).unwrap();
    let input = Variable::find(&PROGRAM, SymbolClass::Input, "deeds").unwrap();
    input.words(engine.world()).fill_from(deeds.iter().map(|deed| deed.word()));
    engine.start(&mut ()).unwrap();
    let mut history = vec![Vec::new(); FRAMES];
    let world = *engine.world();
    for updates in &mut history {
        let note = |Event { arguments, .. }: Event<'_>| {
            updates.push((
                arguments[0],
                world.pool().slot_of(Ref::from_word(arguments[1])).unwrap().0.into(),
            ));
        };
        engine.step(&mut Events(note)).unwrap();
        assert_eq!(engine.check(), Ok(()));
    }
    history
}

libfuzzer_sys::fuzz_target!(|deeds: Vec<Deed>| assert_eq!(played(&deeds), modelled(&deeds)));
