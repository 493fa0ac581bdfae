//! What a game has on its map beside entities.

use camwheel_runtime::ssa::{
    Ssa,
    map::{Line, SectorId, Side},
    movers::{Mover, MoverFlags},
};
use camwheel_runtime::{
    Engine, Fixed, World,
    red_planet::{Arena, Block},
};
use serde_json::{Value, json};

use crate::run::Host;

/// Sectors, lines and blocks. Those that change name their words of the state, which [`moving`] appends from `first_word`.
pub fn fixed(engine: &Engine<'_, Host<'_>>, first_word: usize) -> Value {
    match engine.game() {
        Host::Ssa(game) => level(game, first_word),
        Host::RedPlanet(_) => {
            let blocks = blocks(engine.world())
                .zip((first_word..).step_by(4))
                .map(|((role, _), word)| json!({ "role": role, "word": word }));
            json!({ "sectors": [], "lines": [], "blocks": Vec::from_iter(blocks) })
        }
        _ => json!({ "sectors": [], "lines": [], "blocks": [] }),
    }
}

/// Appends each sector's floor and ceiling, then whether each switch can still be thrown; or each block's corners.
pub fn moving(engine: &Engine<'_, Host<'_>>, state: &mut Vec<i32>) {
    match engine.game() {
        Host::Ssa(game) => {
            state.extend(
                game.state()
                    .heights
                    .pairs()
                    .iter()
                    .flat_map(|&(floor, ceiling)| [floor, ceiling])
                    .map(i32::from),
            );
            state.extend(
                switches(game).map(|line| i32::from(game.state().switches.is_off(line.id))),
            );
        }
        // The arena is long, so z runs across the page.
        Host::RedPlanet(_) => state.extend(
            blocks(engine.world())
                .flat_map(|(_, Block { low, high })| [low[2], low[0], high[2], high[0]])
                .map(Fixed::to_bits),
        ),
        _ => {}
    }
}

fn blocks(world: &World<'_>) -> impl Iterator<Item = (&'static str, Block)> {
    let arena = Arena::of(world);
    let parts: [(&str, &[Block]); 5] = [
        ("floor", &[arena.bounds()]),
        ("drop", &arena.drop_zones()),
        ("score", &arena.score_zones()),
        ("door", &arena.doors()),
        ("wall", &arena.walls()),
    ];
    Vec::from_iter(
        parts.into_iter().flat_map(|(role, blocks)| blocks.iter().map(move |&block| (role, block))),
    )
    .into_iter()
}

fn switches<'a>(game: &Ssa<'a>) -> impl Iterator<Item = Line> + use<'a> {
    game.stage().map.lines().filter(|line| line.special == Line::SWITCH)
}

fn level(game: &Ssa<'_>, first_word: usize) -> Value {
    let (map, ends) =
        (&game.stage().map, |line: &Line| [line.v1.x, line.v1.y, line.v2.x, line.v2.y]);
    let sectors = (0..map.sector_count()).map(|index| {
        let id = SectorId(index as u16);
        let edges = map.boundary(id).map(|(line, side)| {
            let [x1, y1, x2, y2] = ends(&line);
            if side == Side::Front { [x1, y1, x2, y2] } else { [x2, y2, x1, y1] }
        });
        let mover =
            game.stage().movers.iter().map(Mover::from_bytes).find(|mover| mover.sector == id);
        let role =
            mover.map(|mover| if mover.flags.contains(MoverFlags::LIFT) { "lift" } else { "door" });
        json!({ "edges": Vec::from_iter(edges), "role": role, "word": first_word + 2 * index })
    });
    let lines = map.lines().map(|line| json!({ "ends": ends(&line), "role": if line.back.is_some() { "step" } else { "wall" } }));
    let switches = switches(game)
        .zip(first_word + 2 * map.sector_count()..)
        .map(|(line, word)| json!({ "ends": ends(&line), "role": "switch", "word": word }));
    json!({ "sectors": Vec::from_iter(sectors), "lines": Vec::from_iter(lines.chain(switches)), "blocks": [] })
}
