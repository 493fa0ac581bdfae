//! Looking along a heading for a body to shoot at.

use super::ray::Ray;
use super::{Crossed, Crossings, Point, Space};
use crate::ssa::bindings::{Body, Fields};
use crate::ssa::kinds::is_boss;
use crate::ssa::map::LineId;
use crate::ssa::math::{Heading, fdiv, fmul, whole};
use crate::{Entity, Fixed, Ref};

/// The steepest slope, up or down, at which anything can be seen.
const MAX_SLOPE: Fixed = Fixed::lit("0.625");

/// Where a body looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Which way.
    pub heading: Heading,
    /// From how far above its feet.
    pub eye: Fixed,
    /// How far.
    pub range: Fixed,
    /// How far along the heading the ray begins, for each axis apart. Enemies use zero.
    pub start: Point,
}

impl Look {
    /// The slope from the source's eye to a height, at a fraction of the range.
    pub fn slope_to(&self, source: Entity<'_>, height: Fixed, fraction: Fixed) -> Fixed {
        fdiv(height.wrapping_sub(source.z().wrapping_add(self.eye)), fmul(self.range, fraction))
    }
}

/// What [`Space::aim`] saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aim {
    /// The first body in sight, or none.
    pub target: Ref,
    /// The rise for each unit at which to shoot it, or 0.
    pub slope: Fixed,
    /// The fraction of the range at which the target or the map ended the look.
    pub stopped_at: Option<Fixed>,
    /// Whether steps and lintels left no slope to see along.
    pub window_closed: bool,
}

/// The slopes that are still in sight.
#[derive(Clone, Copy)]
struct Window {
    low: Fixed,
    high: Fixed,
}

impl Window {
    fn is_closed(self) -> bool {
        self.high <= self.low
    }

    /// The slope at which to shoot a body, if it is in sight.
    fn slope_at(self, body: Entity<'_>, slope_to: impl Fn(Fixed) -> Fixed) -> Option<Fixed> {
        let (feet, head) = (slope_to(body.z()), slope_to(body.z().wrapping_add(body.height())));
        if head < self.low || feet > self.high {
            return None;
        }
        let (feet, head) = (feet.max(self.low), head.min(self.high));
        let shoots_level = head.is_positive() && feet.is_negative() && !is_boss(body.kind());
        Some(if shoots_level { Fixed::ZERO } else { head.wrapping_add(feet) / 2 })
    }
}

impl<'s> Space<'s> {
    /// Finds the first targetable body that the source can see along a heading.
    pub fn aim(&self, source: Entity<'_>, look: Look) -> Aim {
        let mut window = Window { low: -MAX_SLOPE, high: MAX_SLOPE };
        for crossing in &mut self.sight(source, look) {
            let slope_to = |height: Fixed| look.slope_to(source, height, crossing.fraction);
            let stopped = Aim { stopped_at: Some(crossing.fraction), ..Aim::default() };
            match crossing.what {
                Crossed::Line(line) => {
                    if !self.sees_past(line, &mut window, slope_to) {
                        return Aim { window_closed: window.is_closed(), ..stopped };
                    }
                }
                Crossed::Body(slot) => {
                    if let Some(body) = self.world.pool().occupant(slot)
                        && slot != source.slot()
                        && body.flags().contains(Body::TARGETABLE)
                        && let Some(slope) = window.slope_at(body, slope_to)
                    {
                        return Aim { target: body.id(), slope, ..stopped };
                    }
                }
            }
        }
        Aim::default()
    }

    /// The lines and bodies along a look, at any height. The source may be among them.
    #[inline(always)]
    pub fn sight(&self, source: Entity<'_>, look: Look) -> Crossings<'_, 's> {
        Crossings::new(self, self.line_of_sight(source, look))
    }

    fn line_of_sight(&self, source: Entity<'_>, look: Look) -> Ray {
        let (sine, cosine) = self.trigonometry.sincos(look.heading);
        let reach = |unit: Fixed, distance: Fixed| unit.wrapping_mul_int(whole(distance).into());
        let at =
            |x: Fixed, y: Fixed| Point::of(source) + Point::new(reach(sine, x), reach(cosine, y));
        self.ray(at(look.start.x, look.start.y), at(look.range, look.range)).meeting_bodies()
    }

    /// Narrows the window to a line's opening. False if nothing is left.
    fn sees_past(
        &self,
        line: LineId,
        window: &mut Window,
        slope_to: impl Fn(Fixed) -> Fixed,
    ) -> bool {
        let opening = self.map.line(line).and_then(|line| self.opening(&line));
        let Some(gap) = opening.filter(|gap| gap.bottom() < gap.top()) else { return false };
        if gap.clearance.step() != 0 {
            window.low = window.low.max(slope_to(gap.bottom()));
        }
        if gap.ceilings_differ {
            window.high = window.high.min(slope_to(gap.top()));
        }
        !window.is_closed()
    }
}
