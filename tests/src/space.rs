//! A Serious Sam Advance map with an empty world, and no program.

use std::path::Path;

use camwheel_runtime::ssa::map::{Heights, Map, SectorId};
use camwheel_runtime::ssa::space::{Cells, Space};
use camwheel_runtime::ssa::{INTERFACE_SHAPE, math::Trigonometry};
use camwheel_runtime::{World, state_words};

use crate::{Result, maps};

/// The owner of what a [`Space`] borrows.
pub struct Site {
    map: Map<'static>,
    heights: Heights,
    cells: Cells,
}

impl Site {
    /// Loads a map's JSON.
    pub fn load(path: &Path) -> Result<Self> {
        let map = Map::new(maps::decoded(path)?)?;
        let mut heights = Heights::new();
        heights.load(&map);
        Ok(Self { map, heights, cells: Cells::new() })
    }

    /// Changes a sector's heights.
    pub fn set_sector(&mut self, sector: SectorId, floor: i16, ceiling: i16) {
        self.heights.set_floor(sector, floor);
        self.heights.set_ceiling(sector, ceiling);
    }

    /// The map with that world's bodies in it.
    pub fn space<'s>(&'s mut self, world: &'s World<'s>) -> Space<'s> {
        let Self { map, heights, cells } = self;
        Space { map, trigonometry: Trigonometry::FORMULA, heights, cells, world }
    }
}

/// Runs `job` on an empty world that has just the interface's fields and globals.
pub fn with_world<T>(job: impl FnOnce(&World<'_>) -> Result<T>) -> Result<T> {
    let mut words = vec![0; state_words(INTERFACE_SHAPE)];
    job(&World::new(INTERFACE_SHAPE, &mut words).ok_or("too few words")?)
}
