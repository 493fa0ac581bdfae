//! What a game has on its map beside entities.

use camwheel_runtime::ssa::{
    Ssa,
    map::{Line, SectorId, Side},
    movers::{Mover, MoverFlags},
};
use serde_json::{Value, json};

/// Appends each sector's floor and ceiling, then whether each switch can still be thrown.
pub fn moving(game: &Ssa<'_>, state: &mut Vec<i32>) {
    let heights = game.state().heights.pairs().iter();
    state.extend(heights.flat_map(|&(floor, ceiling)| [floor, ceiling]).map(i32::from));
    state.extend(switches(game).map(|line| i32::from(game.state().switches.is_off(line.id))));
}

fn switches<'a>(game: &Ssa<'a>) -> impl Iterator<Item = Line> + use<'a> {
    game.stage().map.lines().filter(|line| line.special == Line::SWITCH)
}

pub fn level(game: &Ssa<'_>, first_word: usize) -> Value {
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
