//! The spawns of a run that are worth making fail.

use camwheel_runtime::{Entity, World};

use super::FailedSpawn;

const BUCKETS: usize = 256;
/// Of each sort of spawn, this many are listed, and after them only a row from each power of two.
const FIRST_FEW: u16 = 16;
/// One alone would always have the same place in a burst of two or four.
const ROW: u16 = 4;

/// Lists a few spawns of each sort, so that a rare one is tried as often as a common one.
#[derive(Clone)]
pub struct Spawns {
    /// In order.
    pub listed: Vec<FailedSpawn>,
    /// By a hash of the kind that is spawned, and of the kind and state of its spawner.
    counts: [u16; BUCKETS],
    latest: FailedSpawn,
}

impl Spawns {
    pub fn new() -> Self {
        Self { listed: Vec::new(), counts: [0; BUCKETS], latest: FailedSpawn { frame: 0, nth: 0 } }
    }

    pub fn note(&mut self, world: &World<'_>, entity: Entity<'_>) {
        let frame = world.frame();
        let earlier = if frame == self.latest.frame { self.latest.nth } else { 0 };
        self.latest = FailedSpawn { frame, nth: earlier.saturating_add(1) };
        let spawner = world.pool().entity(world.this());
        let spawner =
            spawner.map_or(0, |this| usize::from(this.kind()) * 7 + usize::from(this.state()) + 1);
        let count = &mut self.counts[(spawner * 37 + usize::from(entity.kind())) % BUCKETS];
        *count = count.saturating_add(1);
        if *count <= FIRST_FEW || *count - (1 << count.ilog2()) < ROW {
            self.listed.push(self.latest);
        }
    }
}
