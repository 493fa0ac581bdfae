//! A level's map, for the viewer.

use camwheel_lab::kit::{Colour, Point, Scenery};
use camwheel_runtime::ssa::{
    Ssa,
    map::{Line, SectorId, Side},
    movers::{Mover, MoverFlags, Movers},
};

const STEP: Colour = Colour::rgb(0x2A_3441);
const SWITCH_READY: Colour = Colour::rgb(0xFF_7B72);
const SWITCH_THROWN: Colour = Colour::rgb(0x56_D364);
/// A door looks open once it has this much room.
const DOOR_HEIGHT: f32 = Movers::DOOR_HEIGHT as f32;

/// The sectors and the lines.
pub fn backdrop(game: &Ssa<'_>, scenery: &mut Scenery) {
    let map = &game.stage().map;
    for sector in (0..map.sector_count()).map(|index| SectorId(index as u16)) {
        fill(game, sector, Colour::hsl(215, 24, lightness(game, sector) as u8), scenery);
    }
    for line in map.lines() {
        let [from, to] = ends(&line);
        match line.back {
            Some(_) => scenery.line(from, to, STEP, 1.0),
            None => scenery.wall(from, to),
        }
    }
}

/// The doors, lifts and switches.
pub fn moving(game: &Ssa<'_>, scenery: &mut Scenery) {
    let heights = &game.state().heights;
    for Mover { sector, flags, .. } in game.stage().movers.iter().map(Mover::from_bytes) {
        let room = f32::from(heights.ceiling(sector)) - f32::from(heights.floor(sector));
        let (shut, light) = ((1.0 - room / DOOR_HEIGHT).clamp(0.0, 1.0), lightness(game, sector));
        let colour = if flags.contains(MoverFlags::LIFT) {
            Colour::hsl(175, 45, (light + 8.0) as u8)
        } else {
            Colour::hsl(40, (30.0 + 40.0 * shut) as u8, (light + 38.0 * shut) as u8)
        };
        fill(game, sector, colour, scenery);
    }
    for line in game.stage().map.lines().filter(|line| line.special == Line::SWITCH) {
        let ([from, to], is_ready) = (ends(&line), game.state().switches.is_off(line.id));
        scenery.line(from, to, if is_ready { SWITCH_READY } else { SWITCH_THROWN }, 4.0);
    }
}

/// In percent. A higher floor is lighter.
fn lightness(game: &Ssa<'_>, sector: SectorId) -> f32 {
    19.0 + 6.0 * (f32::from(game.state().heights.floor(sector)) / 200.0).tanh()
}

fn fill(game: &Ssa<'_>, sector: SectorId, colour: Colour, scenery: &mut Scenery) {
    let edges = game.stage().map.boundary(sector).map(|(line, side)| {
        let [from, to] = ends(&line);
        if side == Side::Front { [from, to] } else { [to, from] }
    });
    scenery.area(edges, colour);
}

fn ends(line: &Line) -> [Point; 2] {
    [line.v1, line.v2].map(|end| [end.x.into(), end.y.into()])
}
