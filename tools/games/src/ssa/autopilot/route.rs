//! Finding the way to the most pressing errand, and keeping to it.

use std::{cmp::Reverse, collections::BinaryHeap};

use camwheel_runtime::ssa::map::{Grid, SectorId};

use super::{
    View,
    dangers::BLAST_RADIUS,
    goals::{self, Errand, Goal, POINT_OF_NO_RETURN, TOUCHING_DISTANCE},
    place::Place,
    sight::EYE,
    stall,
    terrain::{Node, SPACING, Terrain},
};

const DIAGONAL_COST: i32 = 45;
/// Added for leaving a node that is beside an obstacle, which keeps routes off walls and brinks.
const EDGE_COST: i32 = 48;
/// Added for leaving a node that is near a pickup with a script, which might lock the player out of its room.
const TRAP_COST: i32 = 256;
const SIDES: [Place; 4] = [
    Place::new(SPACING, 0),
    Place::new(0, SPACING),
    Place::new(-SPACING, 0),
    Place::new(0, -SPACING),
];
/// How many nodes ahead the player steers for.
const LOOK_AHEAD: usize = 8;
/// Further than this from its route, the player needs another.
const ASTRAY: i32 = 128;
/// A move touches every pickup within 64.
const PICKUP_REACH: i32 = 48;
const SWITCH_REACH: i32 = 24;
const ENEMY_REACH: i32 = 64;
/// From here a crabuloid comes out of its burrow, whatever is between.
const ROUSING_REACH: i32 = 320;
/// A move touches every pickup in the cells of the map's grid that come within this.
const GRAZING_REACH: i32 = 56;
/// Places to shoot from are tried this many to the range.
const VANTAGES_IN_RANGE: i32 = 12;
/// This near a place from which shots did not tell, they are not tried again.
const POOR_VANTAGE_REACH: i32 = 128;
const SIEGE_RANGE: i32 = 1024;
/// Between nodes, since a sector's edges are often on them.
const INSET: i32 = 15;

#[derive(Debug)]
pub struct Route {
    pub errand: Errand,
    /// The nodes still ahead, the next last.
    nodes: Vec<Node>,
    end: Place,
}

/// Where a route may not go.
pub struct Limits<'l> {
    /// Sectors in which it may only end.
    pub barred: &'l [SectorId],
    /// Places that are not to be shot from.
    pub poor_vantages: &'l [Place],
}

impl Route {
    /// The route to the errand with the least sum of distance and delay.
    pub fn find(
        view: &View<'_>,
        terrain: &mut Terrain,
        mut errands: Vec<Errand>,
        limits: &Limits<'_>,
    ) -> Option<Self> {
        let map = &view.game.stage().map;
        let start = view.foothold.filter(|_| !errands.is_empty())?;
        let traps: Vec<_> = goals::traps(view).collect();
        let mut reached = vec![(i32::MAX, start); terrain.node_count()];
        reached[start].0 = 0;
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        let (mut best, mut best_score) = (None, i32::MAX);
        while let Some(Reverse((cost, node))) = frontier.pop() {
            if cost > reached[node].0 {
                continue;
            }
            let place = terrain.place(node);
            errands.retain(|&errand| {
                let is_better = cost + errand.delay < best_score && cost <= errand.longest_walk;
                if is_better && let Some(end) = end_at(view, terrain, errand, (node, place), limits)
                {
                    (best, best_score) = (Some((errand, node, end)), cost + errand.delay);
                }
                is_better
            });
            if errands.is_empty() {
                break;
            }
            let is_barred = |sector| limits.barred.contains(sector);
            if !place.is_near(view.place, SPACING)
                && terrain.sectors(map, node).iter().any(is_barred)
            {
                continue;
            }
            let step = |terrain: &mut Terrain, by| {
                terrain.node(place + by).filter(|&next| terrain.can_step(map, node, next))
            };
            let sides = SIDES.map(|side| step(terrain, side));
            let is_near_a_trap = traps.iter().any(|trap| trap.is_near(place, TOUCHING_DISTANCE));
            let cost = cost
                + if sides.contains(&None) { EDGE_COST } else { 0 }
                + if is_near_a_trap { TRAP_COST } else { 0 };
            for (index, side) in sides.into_iter().enumerate() {
                let other = (index + 1) % SIDES.len();
                let corner =
                    side.and(sides[other]).and_then(|_| step(terrain, SIDES[index] + SIDES[other]));
                for (next, cost) in [(side, cost + SPACING), (corner, cost + DIAGONAL_COST)] {
                    let Some(next) = next.filter(|&next| cost < reached[next].0) else { continue };
                    let is_drop = terrain.is_drop(map, node, next);
                    let cost = cost + if is_drop { POINT_OF_NO_RETURN } else { 0 };
                    if cost < reached[next].0 {
                        reached[next] = (cost, node);
                        frontier.push(Reverse((cost, next)));
                    }
                }
            }
        }
        let (errand, last, end) = best?;
        let back = |&node: &Node| (node != start).then(|| reached[node].1);
        Some(Self { errand, nodes: std::iter::successors(Some(last), back).collect(), end })
    }

    /// How many nodes are left.
    pub fn length(&self) -> usize {
        self.nodes.len()
    }

    /// Drops the nodes that have been passed and gives the point to make for, or `None` if the player has strayed.
    pub fn follow(&mut self, view: &View<'_>, terrain: &mut Terrain) -> Option<Place> {
        let map = &view.game.stage().map;
        let ahead = self.nodes.iter().enumerate().rev().take(LOOK_AHEAD);
        let (distance, nearest) =
            ahead.map(|(index, &node)| (terrain.place(node).distance(view.place), index)).min()?;
        self.nodes.truncate(nearest + 1);
        let from = view.foothold.filter(|_| distance <= ASTRAY)?;
        let mut is_open = |&index: &usize| {
            let place = terrain.place(self.nodes[index]);
            terrain.is_level_walk(map, from, place)
        };
        let furthest = (nearest.saturating_sub(LOOK_AHEAD)..nearest).find(&mut is_open);
        Some(match furthest.unwrap_or(nearest.saturating_sub(1)) {
            0 => self.end,
            index => terrain.place(self.nodes[index]),
        })
    }
}

/// The point to finish at, if an errand can be done from a node.
fn end_at(
    view: &View<'_>,
    terrain: &mut Terrain,
    errand: Errand,
    (node, place): (Node, Place),
    limits: &Limits<'_>,
) -> Option<Place> {
    let map = &view.game.stage().map;
    let within = |reach| place.is_near(errand.place, reach).then_some(errand.place);
    let is_worth_trying = |range: i32| {
        let spacing = (range / VANTAGES_IN_RANGE / SPACING).max(1) * SPACING;
        place.is_near(errand.place, range)
            && place.x % spacing == 0
            && place.y % spacing == 0
            && place.distance(errand.place) <= range
            && !limits.poor_vantages.iter().any(|poor| poor.is_near(place, POOR_VANTAGE_REACH))
    };
    match errand.goal {
        Goal::Sector(sector) | Goal::Exploring(sector)
            if terrain.sectors(map, node).contains(&sector) =>
        {
            let corners = [(INSET, INSET), (INSET, -INSET), (-INSET, INSET), (-INSET, -INSET)];
            let points = corners.map(|(x, y)| place + Place::new(x, y));
            points.into_iter().find(|point| point.sector(map) == sector)
        }
        Goal::Sector(_) | Goal::Exploring(_) => None,
        Goal::Switch(_) => within(SWITCH_REACH),
        Goal::Pickup(_) | Goal::Supply(_) => within(PICKUP_REACH),
        Goal::Grazing(_) => {
            let grid = map.grid();
            let covers = |at: i32, target: i32, origin: i16| {
                let cell = |at: i32| (at - i32::from(origin)) >> Grid::CELL_SHIFT;
                (cell(at - GRAZING_REACH)..=cell(at + GRAZING_REACH)).contains(&cell(target))
            };
            let Place { x, y } = errand.place;
            (covers(place.x, x, grid.origin_x) && covers(place.y, y, grid.origin_y))
                .then_some(errand.place)
        }
        Goal::Enemy(enemy) => {
            within(ROUSING_REACH)?;
            let is_burrowed = view.world.pool().entity(enemy).is_ok_and(stall::is_burrowed);
            if is_burrowed { Some(place) } else { within(ENEMY_REACH) }
        }
        Goal::Vantage(enemy, range) if is_worth_trying(range) => {
            let (enemy, floor) = (view.world.pool().entity(enemy).ok()?, terrain.floor(map, node)?);
            view.sight.shows(view.game, (place, floor), enemy).then_some(place)
        }
        Goal::Siege(_) if is_worth_trying(SIEGE_RANGE) => {
            let (eye, range) = (terrain.floor(map, node)? + EYE, place.distance(errand.place));
            let flight =
                view.sight.impact(view.game, (place, eye), (errand.place, eye)).unwrap_or(range);
            (flight > BLAST_RADIUS * 3 / 2 && range - flight < BLAST_RADIUS * 3 / 4)
                .then_some(place)
        }
        Goal::Vantage(..) | Goal::Siege(_) => None,
    }
}
