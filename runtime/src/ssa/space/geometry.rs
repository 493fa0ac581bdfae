//! Points, the grid's cells, and where segments meet.

use super::Space;
use crate::ssa::bindings::Fields;
use crate::ssa::map::{Grid, Line, LineId, Side, Vertex, ray_side};
use crate::ssa::math::{fdiv, fmul};
use crate::{Entity, Fixed};
use core::ops::{Add, Sub};

/// A place or a displacement on the map's plan. Sums and differences wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// To the right.
    pub x: Fixed,
    /// Up the plan.
    pub y: Fixed,
}

impl Point {
    /// The origin, or no displacement.
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO };

    /// The point with these coordinates.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// A body's centre.
    pub fn of(body: Entity<'_>) -> Self {
        Self::new(body.x(), body.y())
    }

    pub(super) fn velocity_of(body: Entity<'_>) -> Self {
        Self::new(body.vx(), body.vy())
    }

    pub(super) fn store_as_velocity(self, body: Entity<'_>) {
        body.set_vx(self.x);
        body.set_vy(self.y);
    }

    pub(super) fn map(self, change: impl Fn(Fixed) -> Fixed) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    pub(super) fn scaled(self, factor: Fixed) -> Self {
        self.map(|value| fmul(value, factor))
    }
}

impl From<(Fixed, Fixed)> for Point {
    fn from((x, y): (Fixed, Fixed)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

/// A directed segment. Its front is to its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Point,
    pub delta: Point,
}

impl Segment {
    /// The low bits that a fraction drops, to make room for its products.
    const COARSE: u32 = 8;

    pub fn of(line: &Line) -> Self {
        Self::between(line.v1, line.v2)
    }

    #[inline(always)]
    pub fn between(start: Vertex, end: Vertex) -> Self {
        let start = Point::from(start.point());
        Self { start, delta: Point::from(end.point()) - start }
    }

    pub fn end(self) -> Point {
        self.start + self.delta
    }

    /// Which side of this ray a point is on.
    pub fn side(&self, point: Point) -> Side {
        ray_side((point.x, point.y), (self.start.x, self.start.y), (self.delta.x, self.delta.y))
    }

    /// How far along this ray it meets the endless extension of `other`; 0 if they are parallel.
    ///
    /// Quirk: this wraps once the product of the two lengths nears 2²³ square units.
    pub fn fraction_to(&self, other: &Self) -> Fixed {
        let across = Self::coarse(other.delta);
        let divisor = fmul(across.y, self.delta.x).wrapping_sub(fmul(across.x, self.delta.y));
        if divisor.is_zero() {
            return Fixed::ZERO;
        }
        let gap =
            Self::coarse(Point::new((other.start - self.start).x, (self.start - other.start).y));
        fdiv(fmul(gap.x, other.delta.y).wrapping_add(fmul(gap.y, other.delta.x)), divisor)
    }

    fn coarse(point: Point) -> Point {
        point.map(|value| value >> Self::COARSE)
    }
}

/// A cell of the grid. No 16.16 offset reaches past column or row 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub column: u8,
    pub row: u8,
}

/// The column or row that is this far from the grid's origin.
pub(super) fn cell_index(offset: Fixed) -> i32 {
    offset.to_bits() >> (Fixed::FRAC_NBITS + Grid::CELL_SHIFT)
}

impl Space<'_> {
    /// A point's offset from the grid's origin.
    pub(super) fn on_grid(&self, point: Point) -> Point {
        point - self.map.grid().origin().into()
    }

    /// How many columns and rows the grid has.
    pub(super) fn grid_size(&self) -> (i32, i32) {
        let grid = self.map.grid();
        (grid.width.into(), grid.height.into())
    }

    /// `None` outside the grid.
    pub(super) fn cell(&self, column: i32, row: i32) -> Option<Cell> {
        let (columns, rows) = self.grid_size();
        let cell = Cell { column: column.try_into().ok()?, row: row.try_into().ok()? };
        (column < columns && row < rows).then_some(cell)
    }

    pub(super) fn cell_at(&self, point: Point) -> Option<Cell> {
        let offset = self.on_grid(point);
        self.cell(cell_index(offset.x), cell_index(offset.y))
    }

    #[inline(always)]
    pub(super) fn lines_in(&self, cell: Cell) -> impl Iterator<Item = LineId> {
        self.map.grid().lines_in(cell.column.into(), cell.row.into())
    }
}
