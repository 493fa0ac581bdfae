//! The cannonball's reflection.

use super::{Point, Space, WallAhead};
use crate::ssa::bindings::Fields;
use crate::ssa::math::{Heading, fdiv, whole};
use crate::{Entity, Fixed};

impl Space<'_> {
    /// Reflects a body's horizontal velocity off the wall that it would meet in this many ticks, if there is one.
    ///
    /// In a corner, only one wall reflects it.
    pub fn bounce(&self, body: Entity<'_>, ticks: u8) -> Option<WallAhead> {
        let displacement =
            Point::velocity_of(body).map(|speed| speed.wrapping_mul_int(ticks.into()));
        let (feet, head) = (body.z(), body.z().wrapping_add(body.height()));
        // Quirk: a ball that is exactly on the floor bounces off even a flat seam between sectors.
        let (wall, line) =
            self.wall_ahead(body, displacement, |gap| gap.top() < head || gap.bottom() >= feet)?;
        let (incoming, distance) = self.polar(displacement);
        let mirror = self.trigonometry.direction(line.dx, line.dy);
        let outgoing = mirror + mirror - incoming;
        let reflected = self.along(outgoing, distance);
        reflected.map(|travel| fdiv(travel, ticks.into())).store_as_velocity(body);
        Some(wall)
    }

    /// A vector's heading and length. Quirk: it is first cut to whole units, which rounds speeds at every wall.
    pub(super) fn polar(&self, vector: Point) -> (Heading, Fixed) {
        let (x, y) = (whole(vector.x), whole(vector.y));
        (
            self.trigonometry.direction(x, y),
            Fixed::wrapping_from_num(self.trigonometry.length(x, y)),
        )
    }

    /// The vector with this heading and length.
    pub(super) fn along(&self, heading: Heading, length: Fixed) -> Point {
        Point::from(self.trigonometry.sincos(heading)).scaled(length)
    }
}
