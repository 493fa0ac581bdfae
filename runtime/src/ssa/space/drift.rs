//! The drifter's own way of moving: it goes anywhere, and is then pushed clear of the walls.

use super::geometry::Segment;
use super::{MAX_STEP, Point, Space};
use crate::ssa::bindings::Fields;
use crate::ssa::map::{Line, LineId, SectorId, Side};
use crate::ssa::math::{Heading, whole};
use crate::{Entity, Fault, Fixed};

/// A wall that is this near pushes.
const REACH: Fixed = Fixed::const_from_int(32);
/// How far beyond its reach it pushes.
const OVERSHOOT: Fixed = Fixed::const_from_int(3);
/// A sector that is no taller than this, in whole units, is solid.
const TOO_LOW: i32 = 99;
/// The reconstruction's guard against walls that push a point back and forth for ever.
const MAX_ROUNDS: u16 = 1024;

/// An entry of a sector's boundary that has a point within reach.
#[derive(Clone, Copy)]
struct Nearby {
    entry: (LineId, Side),
    is_solid: bool,
    /// Towards the sector.
    normal: Heading,
    /// The distance less the reach, so never positive.
    gap: Fixed,
}

impl Space<'_> {
    /// Puts a body at a point that has been pushed clear of the walls, starting from those of its `sector`.
    ///
    /// Quirk: its `floor`, its `ceiling` and its cell stay as they were.
    pub fn drift_to(&self, body: Entity<'_>, x: Fixed, y: Fixed, z: Fixed) -> Result<(), Fault> {
        let (mut point, mut sector) = (Point { x, y }, SectorId(body.sector()));
        let mut previous = None;
        for _ in 0..MAX_ROUNDS {
            let pusher = self
                .furthest_within_reach(sector, point)
                .filter(|wall| wall.is_solid && Some(wall.entry) != previous);
            if let Some(wall) = pusher {
                point = point - self.along(wall.normal, wall.gap.wrapping_sub(OVERSHOOT));
                previous = Some(wall.entry);
            }
            sector = self.map.sector_at(point.x, point.y);
            if pusher.is_none() {
                let room = self.clearance_of(sector);
                body.set_x(point.x);
                body.set_y(point.y);
                body.set_z(z.max(room.floor.into()).min(room.ceiling.into()));
                body.set_sector(sector.0);
                return Ok(());
            }
        }
        Err(Fault::host("walls push a drifter back and forth without end"))
    }

    /// Quirk: the furthest line is chosen, and before asking whether it is solid, so a seam can hide a nearer wall.
    fn furthest_within_reach(&self, sector: SectorId, point: Point) -> Option<Nearby> {
        self.map
            .boundary(sector)
            .filter_map(|entry| self.nearby(entry, point))
            .reduce(|best, next| if next.gap > best.gap { next } else { best })
    }

    fn nearby(&self, (line, side): (Line, Side), point: Point) -> Option<Nearby> {
        let Segment { start, delta } = Segment::of(&line);
        let length = whole(self.project(delta, line.angle));
        let fraction = self.project(point - start, line.angle).checked_div_int(length.into())?;
        let normal = if side == Side::Front {
            line.angle + Heading::QUARTER
        } else {
            line.angle - Heading::QUARTER
        };
        let gap = self.project(point - start, normal).wrapping_abs().wrapping_sub(REACH);
        ((Fixed::ZERO..=Fixed::ONE).contains(&fraction) && !gap.is_positive()).then(|| Nearby {
            entry: (line.id, side),
            is_solid: self.is_solid(&line, side),
            normal,
            gap,
        })
    }

    fn is_solid(&self, line: &Line, side: Side) -> bool {
        let Some(back) = line.back else { return true };
        let sectors = if side == Side::Front { [line.front, back] } else { [back, line.front] };
        let rooms @ [near, far] = sectors.map(|sector| self.clearance_of(sector));
        far.floor.wrapping_sub(near.floor) > MAX_STEP
            || rooms.iter().any(|room| i32::from(room.ceiling) - i32::from(room.floor) <= TOO_LOW)
    }

    /// How far a vector goes along a heading. It is rounded once, after the sum.
    fn project(&self, vector: Point, heading: Heading) -> Fixed {
        let (sine, cosine) = self.trigonometry.sincos(heading);
        Fixed::wrapping_from_num(vector.x.wide_mul(sine).wrapping_add(vector.y.wide_mul(cosine)))
    }
}
