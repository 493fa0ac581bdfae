//! Finding the wall ahead of a moving body, with rays from three of its corners.

use super::{Crossed, Crossing, Opening, Point, Space};
use crate::ssa::bindings::Fields;
use crate::ssa::map::{Line, LineId, Side};
use crate::{Entity, Fixed};
use core::ops::ControlFlow;

/// The first line that a body's corners would meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallAhead {
    /// The line.
    pub line: LineId,
    /// How far along the displacement, from 0 to 1.
    pub fraction: Fixed,
}

impl Space<'_> {
    /// The nearest line that blocks, and on a tie the first found. `blocks` decides for the two-sided ones.
    pub(super) fn wall_ahead(
        &self,
        body: Entity<'_>,
        displacement: Point,
        blocks: impl Fn(Opening) -> bool,
    ) -> Option<(WallAhead, Line)> {
        let (centre, radius) = (Point::of(body), body.radius());
        let forward = Point::velocity_of(body)
            .map(|speed| if speed.is_positive() { radius } else { radius.wrapping_neg() });
        let (leading, trailing) = (centre + forward, centre - forward);
        let mut nearest: Option<(WallAhead, Line)> = None;
        for corner in
            [leading, Point::new(trailing.x, leading.y), Point::new(leading.x, trailing.y)]
        {
            let ray = self.ray(corner, corner + displacement);
            _ = self.scan(&ray, &mut |Crossing { what, fraction }| {
                if nearest.is_none_or(|(wall, _)| fraction < wall.fraction)
                    && let Crossed::Line(id) = what
                    && let Some(line) = self.map.line(id)
                    && self.opening(&line).map_or_else(
                        || line.side_from_end(centre.x, centre.y) == Side::Front,
                        &blocks,
                    )
                {
                    nearest = Some((WallAhead { line: id, fraction }, line));
                }
                ControlFlow::Continue(())
            });
        }
        nearest
    }
}
