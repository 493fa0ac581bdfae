//! What must hold of the game between frames, and what ties a snapshot to its level.

use super::{Ssa, Stage};
use crate::World;
use crate::ssa::bindings::{Fields, Globals};
use crate::ssa::map::SectorId;
use camwheel_vm::image::Checksum;

impl Ssa<'_> {
    pub(super) fn check_level(&self, world: &World<'_>) -> Result<(), &'static str> {
        let (pool, state) = (world.pool(), &self.state);
        if !state.cells.is_consistent() {
            return Err("the map's lists of bodies are inconsistent");
        }
        for linked in state.cells.bodies() {
            let body = pool
                .entity(linked)
                .ok()
                .filter(|_| pool.is_alive(linked))
                .ok_or("a body was released while it was in the map")?;
            self.stage
                .map
                .sector(SectorId(body.sector()))
                .ok_or("a body is in a sector that the map lacks")?;
        }
        if world.player_bodies().iter().any(|player| !player.is_none() && !pool.is_alive(player)) {
            return Err("a player's body has been released");
        }
        state.group_members.check(pool, &state.scripts)
    }
}

impl Stage<'_> {
    /// Covers what the state refers to by number: lines, sectors, movers and the addresses of scripts.
    pub(super) fn fingerprint(&self) -> u32 {
        let corners =
            self.map.lines().flat_map(|line| [line.v1.x, line.v1.y, line.v2.x, line.v2.y]);
        let heights = self.map.sectors().flat_map(|sector| [sector.floor, sector.ceiling]);
        let geometry =
            corners.chain(heights).fold(Checksum::of(self.movers.as_flattened()), |sum, half| {
                sum.then(&half.to_le_bytes())
            });
        self.scripts.iter().fold(geometry, |sum, (_, start)| sum.then(&start.0.to_le_bytes())).0
    }
}
