//! The trace that decides what a chainsaw or a bullet hits.

use super::{Crossed, Look, Space};
use crate::ssa::bindings::{Body, Fields};
use crate::{Entity, Fixed, Ref};

impl Space<'_> {
    /// The first targetable body on a line of this slope, or none if the map is in the way; and the fraction of
    /// the range at which either stopped the shot, or 0.
    ///
    /// Quirk: if the look that chose the slope ended with its window closed, every line stops the shot.
    pub fn trace_shot(
        &self,
        source: Entity<'_>,
        look: Look,
        slope: Fixed,
        window_closed: bool,
    ) -> (Ref, Fixed) {
        for crossing in &mut self.sight(source, look) {
            let slope_to = |height: Fixed| look.slope_to(source, height, crossing.fraction);
            match crossing.what {
                Crossed::Line(line) => {
                    let passes =
                        self.map.line(line).and_then(|line| self.opening(&line)).is_some_and(
                            |gap| {
                                let is_under =
                                    gap.clearance.step() != 0 && slope_to(gap.bottom()) > slope;
                                let is_over = gap.ceilings_differ && slope_to(gap.top()) < slope;
                                !is_under && !is_over && !window_closed
                            },
                        );
                    if !passes {
                        return (Ref::NONE, crossing.fraction);
                    }
                }
                Crossed::Body(slot) => {
                    if let Some(body) = self.world.pool().occupant(slot)
                        && slot != source.slot()
                        && body.flags().contains(Body::TARGETABLE)
                        && (slope_to(body.z())..=slope_to(body.z().wrapping_add(body.height())))
                            .contains(&slope)
                    {
                        return (body.id(), crossing.fraction);
                    }
                }
            }
        }
        (Ref::NONE, Fixed::ZERO)
    }
}
