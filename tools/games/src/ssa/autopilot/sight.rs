//! What a look or a shot meets on its way across the map.

use camwheel_runtime::{
    Entity,
    ssa::{Ssa, bindings::Fields, map::Line, math::whole},
};

use super::place::Place;

pub const EYE: i32 = 96;
/// Slopes are rises for this many units.
const RUN: i32 = 1024;
/// The steepest that the game aims, up or down.
const MAX_SLOPE: i32 = RUN * 5 / 8;
/// A body that shows less of itself than this is not worth a shot.
const SLIVER: i32 = 6;

/// The map's lines.
#[derive(Debug)]
pub struct Sight {
    lines: Vec<Line>,
}

/// A line that a ray crosses.
struct Crossing {
    distance: i32,
    /// The heights between which it is open. They are equal for a wall.
    bottom: i32,
    top: i32,
}

impl Sight {
    pub fn new(game: &Ssa<'_>) -> Self {
        Self { lines: game.stage().map.lines().collect() }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether the game's aim would find a body, for a player with its feet at a place and height.
    pub fn shows(&self, game: &Ssa<'_>, (from, feet): (Place, i32), body: Entity<'_>) -> bool {
        let slope = |height: i32, distance: i32| (height - feet - EYE) * RUN / distance.max(1);
        let (to, z) = (Place::of(body), i32::from(whole(body.z())));
        let range = from.distance(to);
        let mut low = slope(z, range).max(-MAX_SLOPE);
        let mut high = slope(z + i32::from(whole(body.height())), range).min(MAX_SLOPE);
        high - low >= SLIVER
            && self.crossings(game, from, to).all(|Crossing { distance, bottom, top }| {
                low = low.max(slope(bottom, distance));
                high = high.min(slope(top, distance));
                high - low >= SLIVER
            })
    }

    /// How far a shot gets from one point toward another, each with its height, if the map stops it.
    pub fn impact(&self, game: &Ssa<'_>, from: (Place, i32), to: (Place, i32)) -> Option<i32> {
        let range = from.0.distance(to.0).max(1);
        let stops = self.crossings(game, from.0, to.0).filter(|crossing| {
            let z = i64::from(from.1)
                + i64::from(to.1 - from.1) * i64::from(crossing.distance) / i64::from(range);
            z <= i64::from(crossing.bottom) || z >= i64::from(crossing.top)
        });
        stops.map(|crossing| crossing.distance).min()
    }

    /// In no order.
    fn crossings(&self, game: &Ssa<'_>, from: Place, to: Place) -> impl Iterator<Item = Crossing> {
        let (ray, range, heights) = (to - from, from.distance(to), &game.state().heights);
        let low = Place::new(from.x.min(to.x), from.y.min(to.y));
        let high = Place::new(from.x.max(to.x), from.y.max(to.y));
        self.lines.iter().filter(move |line| may_meet(line, low, high)).filter_map(move |line| {
            let (first, second) = (Place::from(line.v1), Place::from(line.v2));
            let along = second - first;
            let (before, after) = (along.cross(from - first), along.cross(to - first));
            let is_crossed = (before > 0) != (after > 0)
                && (ray.cross(first - from) > 0) != (ray.cross(second - from) > 0);
            is_crossed.then(|| {
                let (bottom, top) = line.back.map_or((0, 0), |back| {
                    (
                        heights.floor(line.front).max(heights.floor(back)),
                        heights.ceiling(line.front).min(heights.ceiling(back)),
                    )
                });
                let distance = (i64::from(range) * before / (before - after)) as i32;
                Crossing { distance, bottom: bottom.into(), top: top.into() }
            })
        })
    }
}

/// Whether a line's bounds reach inside a rectangle.
pub fn may_meet(line: &Line, low: Place, high: Place) -> bool {
    high.x > i32::from(line.left)
        && low.x < i32::from(line.right)
        && high.y > i32::from(line.bottom)
        && low.y < i32::from(line.top)
}
