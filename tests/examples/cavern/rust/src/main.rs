//! Walks the miner down and drops a bomb, with an observer that hears the events, and then draws the cavern.

use camwheel_runtime::{Budget, Engine, Event, Observer, Program, World};
use game::bindings::{self, Fields, Globals, Keys, STATE_WORDS, program::Kind};
use game::{COLUMNS, Cavern, TILE_SIZE};

/// Counts the tiles that are cleared.
#[derive(Default)]
struct Rubble(u32);

impl Observer for Rubble {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        if let Some(bindings::Event::Cleared { .. }) = bindings::Event::decode(event) {
            self.0 += 1;
        }
    }
}

fn draw(cavern: &Cavern, world: &World<'_>) {
    let mut screen = cavern.tiles.map(|tile| b" #:*"[usize::from(tile)]);
    for entity in world.pool().live() {
        let [column, row] = [entity.x(), entity.y()].map(|at| (at / TILE_SIZE).to_num::<usize>());
        screen[row * COLUMNS + column] = match entity.kind() {
            Kind::MINER => b'@',
            Kind::BOMB => b'o',
            _ => b'v',
        };
    }
    for row in screen.chunks(COLUMNS) {
        println!("{}", row.escape_ascii());
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut state, mut rubble) = ([0; STATE_WORDS], Rubble::default());
    let program = Program::load(game::IMAGE, &Budget::UNLIMITED)?;
    let mut engine = Engine::new(program, &mut state, Cavern::default())?;
    engine.start(&mut rubble)?;
    for frame in 1..=60 {
        engine.world().set_keys(if frame == 20 { Keys::BOMB } else { Keys::DOWN });
        engine.step(&mut rubble).map_err(|failure| engine.explain(failure).to_string())?;
    }
    draw(engine.game(), engine.world());
    println!("{} tiles cleared", rubble.0);
    Ok(())
}
