//! Bodies in a map: where they are, what stops them, and what a ray meets. Recovered.
//!
//! A body is an upright square box. Bytecode can put any value in any of its fields, so all arithmetic wraps as the
//! original's does. Comments that begin "Quirk" mark what looks like a mistake and is the original's behaviour.

mod aim;
mod bounce;
mod cells;
mod contact;
mod corners;
mod crossings;
mod drift;
mod geometry;
mod movement;
mod query;
mod ray;
mod shot;
mod slide;
mod vertical;

pub use aim::{Aim, Look};
pub use cells::Cells;
pub use contact::Contacts;
pub use corners::WallAhead;
pub use crossings::Crossings;
pub use geometry::Point;
pub use movement::Move;
pub use query::{Clearance, Query};
pub use ray::{Crossed, Crossing};

use super::bindings::Fields;
use super::map::{Heights, Line, Map, SectorId};
use super::math::Trigonometry;
use crate::{Entity, Fault, Fixed, World};
use geometry::Cell;

/// The highest step, in whole units, that a body can climb.
const MAX_STEP: i16 = 48;

/// A map and the bodies in it, borrowed for a few calls.
pub struct Space<'s> {
    /// The lines, the sectors and the grid.
    pub map: &'s Map<'s>,
    /// The tables behind bounces, slides and looks.
    pub trigonometry: Trigonometry<'s>,
    /// The sectors' present floors and ceilings.
    pub heights: &'s Heights,
    /// Which bodies are linked where.
    pub cells: &'s mut Cells,
    /// The bodies, and the globals that a move writes.
    pub world: &'s World<'s>,
}

impl<'s> Space<'s> {
    /// Links a body where it is, first in its cell, and gives it that sector's floor and ceiling.
    ///
    /// It tests no collision and leaves z alone. A slot past [`Cells::MAX_BODIES`] is refused.
    pub fn insert(&mut self, body: Entity<'_>) -> Result<(), Fault> {
        let slot = body.slot().0;
        if usize::from(slot) >= Cells::MAX_BODIES {
            return Err(Fault::host_value("the map has no room for a body in slot", slot.into()));
        }
        let sector = self.map.sector_at(body.x(), body.y());
        self.settle(body, sector, self.clearance_of(sector));
        Ok(())
    }

    /// Unlinks a body, if it is linked.
    pub fn remove(&mut self, body: Entity<'_>) {
        self.cells.unlink(body.slot());
    }

    /// The column and row of the grid cell that a body is over.
    pub fn cell_of(&self, body: Entity<'_>) -> Option<(u8, u8)> {
        self.cell_at(Point::of(body)).map(|cell| (cell.column, cell.row))
    }

    /// Records where a body now is. Nothing else refreshes its floor and ceiling, not even a moving sector.
    fn settle(&mut self, body: Entity<'_>, sector: SectorId, clearance: Clearance) {
        body.set_sector(sector.0);
        body.set_floor(clearance.floor);
        body.set_ceiling(clearance.ceiling);
        body.set_step_adjust(0);
        // A stale ref stands for whoever has its slot now.
        match (self.world.pool().occupant(body.slot()), self.cell_at(Point::of(body))) {
            (Some(occupant), Some(cell)) => self.cells.link(occupant, cell),
            _ => self.cells.unlink(body.slot()),
        }
    }

    /// The bodies of a cell, newest first, but for any that was released without being removed.
    #[inline(always)]
    fn bodies_in(&self, cell: Cell) -> impl Iterator<Item = Entity<'s>> {
        Living { pool: self.world.pool(), linked: self.cells.bodies_in(cell) }
    }

    fn clearance_of(&self, sector: SectorId) -> Clearance {
        let floor = self.heights.floor(sector);
        Clearance { floor, ceiling: self.heights.ceiling(sector), low_floor: floor }
    }

    /// The gap that a line leaves now, or `None` for a one-sided wall.
    fn opening(&self, line: &Line) -> Option<Opening> {
        let (back, front) = (self.clearance_of(line.back?), self.clearance_of(line.front));
        Some(Opening {
            clearance: front.narrowed(back),
            ceilings_differ: front.ceiling != back.ceiling,
        })
    }
}

/// The gap between the two sectors of a line.
#[derive(Clone, Copy)]
struct Opening {
    clearance: Clearance,
    ceilings_differ: bool,
}

impl Opening {
    fn bottom(self) -> Fixed {
        self.clearance.floor.into()
    }

    fn top(self) -> Fixed {
        self.clearance.ceiling.into()
    }
}

/// The entities of those refs that are alive. A build for size leaves `filter` and `from_fn` out of line, and so out of
/// fast RAM.
struct Living<'p, 's, I> {
    pool: &'p crate::Pool<'s>,
    linked: I,
}

impl<'s, I: Iterator<Item = crate::Ref>> Iterator for Living<'_, 's, I> {
    type Item = Entity<'s>;

    #[inline(always)]
    fn next(&mut self) -> Option<Entity<'s>> {
        loop {
            if let Some(body) = self.pool.living(self.linked.next()?) {
                return Some(body);
            }
        }
    }
}
