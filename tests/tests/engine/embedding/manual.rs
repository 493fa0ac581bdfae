//! The host that the manual shows.

use std::sync::Mutex;

use camwheel_runtime::{
    Budget, Context, Engine, Entity, Events, Failure, Fault, Fixed, Frame, Game, Interface,
    IntrinsicId, Observer, Program, Ref, World, checkpoint_words,
};

mod arena {
    include!(concat!(env!("OUT_DIR"), "/arena.rs"));
}
use arena::{Event, Fields, Globals, program::Kind};

static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gallery.cwi"));
static STATE: Mutex<[i32; arena::STATE_WORDS]> = Mutex::new([0; arena::STATE_WORDS]);

struct Arena;

impl arena::Intrinsics for Arena {
    fn damage(
        &mut self,
        context: &mut Context<'_>,
        target: Ref,
        amount: i16,
    ) -> Result<bool, Fault> {
        let target = context.entity(target)?;
        target.set_hit_points(target.hit_points().saturating_sub(amount));
        Ok(target.hit_points() > 0)
    }
}

impl Game for Arena {
    fn interface(&self) -> Interface<'static> {
        arena::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        arena::dispatch(self, intrinsic, context)
    }
}

#[test]
fn three_shots_destroy_a_target() {
    let budget = Budget { update_instructions: 50, ..Budget::UNLIMITED };
    let program = Program::load(IMAGE, &budget).unwrap();
    let mut state = STATE.lock().unwrap();
    let mut engine = Engine::new(program, &mut *state, Arena).unwrap();

    let mut events = Vec::new();
    let mut observer =
        Events(|event: camwheel_runtime::Event<'_>| events.extend(Event::decode(event)));
    let x = Fixed::from_num(12);
    engine.start(&mut observer).unwrap();
    engine.act(&mut observer, |game, frame| arena::place_target(game, frame, x)).unwrap();
    for frame in 1..=10 {
        engine.world().set_trigger(frame % 2 == 0);
        engine.step(&mut observer).unwrap();
    }

    assert_eq!(engine.world().shots(), 3);
    assert_eq!(events, [Event::Destroyed { x }]);
}

#[test]
fn native_code_takes_the_same_shots() -> camwheel_tests::Result {
    mod gallery {
        include!(concat!(env!("OUT_DIR"), "/gallery.rs"));
    }
    let program = Program::load(gallery::IMAGE, &Budget::UNLIMITED)?;
    let mut state = [0; arena::STATE_WORDS];
    let mut engine = Engine::new(program, &mut state, Arena)?.with_native(gallery::Native)?;

    engine.act(&mut (), |game, frame| arena::place_target(game, frame, Fixed::ZERO))?;
    for frame in 1..=10 {
        engine.world().set_trigger(frame % 2 == 0);
        engine.step(&mut ())?;
    }
    assert_eq!((engine.world().shots(), engine.world().pool().live_count()), (3, 0));
    Ok(())
}

#[test]
fn the_image_constants_are_the_programs_own() {
    let program = Program::load(IMAGE, &Budget::UNLIMITED).unwrap();
    assert_eq!(arena::SHAPE, program.image().shape);
    assert_eq!(arena::FRAME_INSTRUCTIONS, program.frame_instructions());
    let too_few = Engine::new(program, &mut [0; arena::STATE_WORDS - 1], Arena)
        .err()
        .map(|error| error.to_string());
    assert_eq!(too_few, Some(format!("the program needs {} words of state", arena::STATE_WORDS)));
}

struct Range {
    columns: [u8; 2],
}

impl Game for Range {
    fn interface(&self) -> Interface<'static> {
        arena::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        arena::dispatch(&mut Arena, intrinsic, context)
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        for column in self.columns {
            arena::place_target(self, frame, Fixed::from_num(column))?;
        }
        frame.run_start(self)
    }
}

/// Keeps a sprite for each slot that is taken.
struct Sprites([bool; 100]);

impl Observer for Sprites {
    fn spawned(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.0[usize::from(entity.slot().0)] = true;
    }

    fn releasing(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.0[usize::from(entity.slot().0)] = false;
    }
}

fn draw(world: &World<'_>) -> [u8; 8] {
    let mut screen = [b'.'; 8];
    for target in world.pool().live().filter(|entity| entity.kind() == Kind::TARGET) {
        screen[target.x().to_num::<usize>()] = if target.hit_points() > 10 { b'O' } else { b'o' };
    }
    screen
}

#[test]
fn a_game_sets_its_scene_and_the_host_watches_and_draws_it() {
    let program = Program::load(IMAGE, &Budget::UNLIMITED).unwrap();
    let (mut state, mut sprites) = ([0; arena::STATE_WORDS], Sprites([false; 100]));
    let mut engine = Engine::new(program, &mut state, Range { columns: [1, 6] }).unwrap();
    engine.start(&mut sprites).unwrap();
    engine.world().set_trigger(true);
    for (screen, is_shown) in [(b".O....O.", true), (b".o....o.", true), (b"........", false)] {
        engine.step(&mut sprites).unwrap();
        assert_eq!((&draw(engine.world()), &sprites.0[..2]), (screen, &[is_shown; 2][..]));
    }
}

mod verified {
    include!(concat!(env!("OUT_DIR"), "/verified.rs"));
}

#[test]
fn a_program_that_was_verified_while_building_is_the_one_that_loading_gives() {
    let loaded = Program::load(IMAGE, &Budget::UNLIMITED).unwrap();
    assert_eq!(verified::PROGRAM.fingerprint(), loaded.fingerprint());
    assert_eq!(verified::PROGRAM.frame_instructions(), loaded.frame_instructions());
    assert_eq!(camwheel_compiler::strip(&verified::PROGRAM), camwheel_compiler::strip(&loaded));

    let (state, game) = (&mut [0; arena::STATE_WORDS], Range { columns: [1, 6] });
    let mut engine =
        Engine::with_scheduler(verified::PROGRAM, state, game, arena::SCHEDULER).unwrap();
    engine.start(&mut ()).unwrap();
    engine.world().set_trigger(true);
    engine.step(&mut ()).unwrap();
    assert_eq!(engine.world().shots(), 2);
}

#[test]
fn a_frame_is_taken_back() {
    let program = Program::load(IMAGE, &Budget::UNLIMITED).unwrap();
    let mut state = [0; arena::STATE_WORDS];
    let mut engine = Engine::new(program, &mut state, Range { columns: [1, 6] }).unwrap();
    engine.start(&mut ()).unwrap();

    let mut earlier = [0; checkpoint_words(arena::SHAPE)];
    engine.checkpoint(&mut earlier).unwrap();
    engine.world().set_trigger(true);
    engine.step(&mut ()).unwrap();
    assert_eq!(engine.world().shots(), 2);

    engine.roll_back(&earlier).unwrap();
    assert_eq!((engine.world().shots(), engine.world().trigger()), (0, false));
}
