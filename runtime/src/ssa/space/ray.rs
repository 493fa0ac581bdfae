//! A ray's walk through the grid, and the lines and bodies that it crosses, in the order found.

use super::geometry::{Segment, cell_index};
use super::{Point, Space};
use crate::ssa::bindings::Fields;
use crate::ssa::map::{Grid, LineId, Vertex, line_side};
use crate::ssa::math::{fdiv, fmul, whole};
use crate::{Entity, Fixed, Slot};
use core::ops::ControlFlow;

/// The most cells that a ray visits.
const MAX_VISITS: usize = 64;
/// A ray that goes no further than this along either axis is short.
const SHORT: Fixed = Fixed::const_from_int(16);
/// The highest step, up or down and in whole units, that an enemy will plan to take.
const MAX_WALKING_STEP: i32 = 16;

/// Something that a ray crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossed {
    /// A line of the map.
    Line(LineId),
    /// The body in this slot.
    Body(Slot),
}

/// Where a ray crosses something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// The line or body.
    pub what: Crossed,
    /// How far along the ray, from 0 to 1.
    pub fraction: Fixed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    path: Segment,
    is_short: bool,
    meets_bodies: bool,
}

impl Ray {
    pub fn meeting_bodies(self) -> Self {
        Self { meets_bodies: true, ..self }
    }

    fn cross_line(&self, (v1, v2): (Vertex, Vertex)) -> Option<Fixed> {
        let line = Segment::between(v1, v2);
        if !self.is_short {
            return self.cross_between_ends(&line);
        }
        // Quirk: a short ray also meets a listed line beyond that line's ends.
        let delta = (whole(line.delta.x), whole(line.delta.y));
        let side = |point: Point| line_side((point.x, point.y), v2.point(), delta);
        let crosses = side(self.path.start) != side(self.path.end());
        crosses.then(|| self.fraction_to(&line))?
    }

    /// A body stands for the diagonal of its square that lies more across the ray.
    fn cross_body(&self, body: Entity<'_>) -> Option<Fixed> {
        let Point { x, y } = self.path.delta;
        let radius = body.radius();
        let half =
            Point::new(radius, if (x ^ y).is_positive() { radius.wrapping_neg() } else { radius });
        self.cross_between_ends(&Segment { start: Point::of(body) - half, delta: half + half })
    }

    fn cross_between_ends(&self, other: &Segment) -> Option<Fixed> {
        let crosses = self.path.side(other.start) != self.path.side(other.end());
        crosses.then(|| self.fraction_to(other))?
    }

    fn fraction_to(&self, other: &Segment) -> Option<Fixed> {
        Some(self.path.fraction_to(other))
            .filter(|fraction| (Fixed::ZERO..=Fixed::ONE).contains(fraction))
    }
}

impl Space<'_> {
    /// Whether a line between two points meets no wall and no step of more than 16. Ceilings play no part.
    pub fn walk_ray(&self, from: Point, to: Point) -> bool {
        let scanned = self.scan(&self.ray(from, to), &mut |crossing| {
            let Crossed::Line(id) = crossing.what else { return ControlFlow::Continue(()) };
            match self.map.line(id).and_then(|line| self.opening(&line)) {
                Some(gap) if gap.clearance.step() <= MAX_WALKING_STEP => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        scanned.is_continue()
    }

    /// A ray that meets only lines. Quirk: a start that is exactly on a cell's edge is nudged by a whole unit.
    pub(super) fn ray(&self, from: Point, to: Point) -> Ray {
        let is_on_edge =
            |offset: Fixed| offset.trailing_zeros() >= Fixed::FRAC_NBITS + Grid::CELL_SHIFT;
        let nudge = self.on_grid(from).map(|offset| Fixed::from(is_on_edge(offset)));
        let start = from + nudge;
        let delta = to - start;
        let is_short = (-SHORT..=SHORT).contains(&delta.x) && (-SHORT..=SHORT).contains(&delta.y);
        Ray { path: Segment { start, delta }, is_short, meets_bodies: false }
    }

    /// Visits a ray's crossings cell by cell, lines before bodies. A line comes again in each cell that lists it.
    // One copy serves every visitor, since few of the lines that it tests are crossed.
    #[inline(never)]
    pub(super) fn scan(
        &self,
        ray: &Ray,
        visit: &mut dyn FnMut(Crossing) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut walk = Walk::new(self.on_grid(ray.path.start), self.on_grid(ray.path.end()));
        for _ in 0..MAX_VISITS {
            if let Some(cell) = self.cell(walk.columns.index, walk.rows.index) {
                for id in self.lines_in(cell) {
                    if let Some(fraction) = self.map.ends(id).and_then(|ends| ray.cross_line(ends))
                    {
                        visit(Crossing { what: Crossed::Line(id), fraction })?;
                    }
                }
                if ray.meets_bodies {
                    // Quirk: there is no padding, so a body is met only if its centre's cell is visited.
                    for body in self.bodies_in(cell) {
                        if let Some(fraction) = ray.cross_body(body) {
                            visit(Crossing { what: Crossed::Body(body.slot()), fraction })?;
                        }
                    }
                }
            }
            if !walk.advance() {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A ray's progress from cell to cell.
struct Walk {
    columns: Axis,
    rows: Axis,
}

impl Walk {
    /// Between two offsets from the grid's origin.
    fn new(from: Point, to: Point) -> Self {
        let swapped = |point: Point| Point::new(point.y, point.x);
        Self { columns: Axis::along_x(from, to), rows: Axis::along_x(swapped(from), swapped(to)) }
    }

    /// False at the last cell. Quirk: also when neither axis can step, so a ray through a cell's corner can miss walls.
    fn advance(&mut self) -> bool {
        let Self { columns, rows } = self;
        let has_arrived = columns.index == columns.last && rows.index == rows.last;
        !has_arrived && (columns.step_within(rows.index) || rows.step_within(columns.index))
    }
}

/// A walk's progress along one axis.
struct Axis {
    index: i32,
    last: i32,
    step: i32,
    /// Where the ray is on the other axis, in cells, when it next enters a cell along this one.
    exit: Fixed,
    /// What each step adds to `exit`.
    slope: Fixed,
}

impl Axis {
    /// Puts the exit out of reach on an axis that has no step to make.
    const NEVER: Fixed = Fixed::const_from_int(256);

    fn along_x(from: Point, to: Point) -> Self {
        let (index, last) = (cell_index(from.x), cell_index(to.x));
        let step = (last - index).signum();
        let (start, delta) = (from.map(|offset| offset >> Grid::CELL_SHIFT), to - from);
        let slope = if step == 0 { Self::NEVER } else { fdiv(delta.y, delta.x.wrapping_abs()) };
        let to_edge = match step {
            0 => Fixed::ONE,
            1 => Fixed::ONE - start.x.frac(),
            _ => start.x.frac(),
        };
        Self { index, last, step, exit: start.y.wrapping_add(fmul(to_edge, slope)), slope }
    }

    /// Steps if the ray does so within this row or column of the other axis.
    fn step_within(&mut self, other: i32) -> bool {
        let steps = i32::from(whole(self.exit)) == other;
        if steps {
            self.exit = self.exit.wrapping_add(self.slope);
            self.index += self.step;
        }
        steps
    }
}
