//! Finding the way to the most pressing errand, and keeping to it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    View, combat,
    goals::{Errand, Goal, LAST},
    place::Place,
    terrain::{Node, SPACING, Terrain},
};

const DIAGONAL_COST: i32 = 45;
/// Added for leaving a node that is beside an obstacle, which keeps routes off walls and brinks.
const EDGE_COST: i32 = 48;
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
const VANTAGE_REACH: i32 = 768;
const VANTAGE_SPACING: i32 = 2 * SPACING;
/// Between nodes, since a sector's edges are often on them.
const INSET: i32 = 15;

#[derive(Debug)]
pub struct Route {
    pub errand: Errand,
    /// The nodes still ahead, the next last.
    nodes: Vec<Node>,
    end: Place,
}

impl Route {
    /// The route to the errand with the least sum of distance and delay. None passes through an exit on its way.
    pub fn find(view: &View<'_>, terrain: &mut Terrain, errands: &[Errand]) -> Option<Self> {
        let map = &view.game.stage().map;
        let start = view.foothold.filter(|_| !errands.is_empty())?;
        let least_delay = errands.iter().map(|errand| errand.delay).min()?;
        let mut reached = vec![(i32::MAX, start); terrain.node_count()];
        reached[start].0 = 0;
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        let (mut best, mut best_score) = (None, i32::MAX);
        while let Some(Reverse((cost, node))) = frontier.pop() {
            if cost + least_delay >= best_score {
                break;
            }
            if cost > reached[node].0 {
                continue;
            }
            let (place, mut is_exit) = (terrain.place(node), false);
            for &errand in errands {
                let is_better = cost + errand.delay < best_score;
                let bars = errand.delay == LAST && matches!(errand.goal, Goal::Sector(_));
                if (is_better || bars)
                    && let Some(end) = end_at(view, terrain, errand, node, place)
                {
                    is_exit |= bars;
                    if is_better {
                        (best, best_score) = (Some((errand, node, end)), cost + errand.delay);
                    }
                }
            }
            if is_exit && node != start {
                continue;
            }
            let mut step =
                |by| terrain.node(place + by).filter(|&next| terrain.can_step(map, node, next));
            let sides = SIDES.map(&mut step);
            let cost = cost + if sides.contains(&None) { EDGE_COST } else { 0 };
            for (index, side) in sides.into_iter().enumerate() {
                let other = (index + 1) % SIDES.len();
                let corner = side.and(sides[other]).and_then(|_| step(SIDES[index] + SIDES[other]));
                for (next, cost) in [(side, cost + SPACING), (corner, cost + DIAGONAL_COST)] {
                    if let Some(next) = next.filter(|&next| cost < reached[next].0) {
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
    node: Node,
    place: Place,
) -> Option<Place> {
    let map = &view.game.stage().map;
    let within = |reach| place.is_near(errand.place, reach).then_some(errand.place);
    match errand.goal {
        Goal::Sector(sector) if terrain.sectors(map, node).contains(&sector) => {
            let corners = [(INSET, INSET), (INSET, -INSET), (-INSET, INSET), (-INSET, -INSET)];
            let points = corners.map(|(x, y)| place + Place::new(x, y));
            points.into_iter().find(|point| point.sector(map) == sector)
        }
        Goal::Sector(_) => None,
        Goal::Switch(_) => within(SWITCH_REACH),
        Goal::Pickup(_) => within(PICKUP_REACH),
        Goal::Enemy(_) => within(ENEMY_REACH),
        Goal::Vantage(enemy) => {
            within(VANTAGE_REACH)
                .filter(|_| place.x % VANTAGE_SPACING == 0 && place.y % VANTAGE_SPACING == 0)?;
            let (enemy, floor) = (view.world.pool().entity(enemy).ok()?, terrain.floor(map, node)?);
            combat::can_see(view, terrain, (place, floor), enemy).then_some(place)
        }
    }
}
