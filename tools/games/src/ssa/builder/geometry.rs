//! Exact geometry on whole units.

use std::fmt;

use camwheel_runtime::ssa::math::Trigonometry;

use crate::ssa::map_source::Point;

/// A point with room for products.
pub(super) type Wide = [i64; 2];

pub(super) fn widen(point: Point) -> Wide {
    point.map(i64::from)
}

/// A directed stretch between two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub fn delta(self) -> Wide {
        let ([from_x, from_y], [to_x, to_y]) = (widen(self.from), widen(self.to));
        [to_x - from_x, to_y - from_y]
    }

    /// Its heading. The delta must fit in 16 bits.
    pub fn angle(self) -> u16 {
        let [dx, dy] = self.delta();
        Trigonometry::FORMULA.direction(dx as i16, dy as i16).0
    }

    /// Positive for a point to its right, which is its front, negative to its left, and 0 in line with it.
    pub fn rightward(self, [x, y]: Wide) -> i64 {
        let ([from_x, from_y], [dx, dy]) = (widen(self.from), self.delta());
        (x - from_x) * dy - (y - from_y) * dx
    }

    /// Its share of twice the area that a clockwise loop encloses.
    pub fn area(self) -> i64 {
        self.rightward([0, 0])
    }

    /// Whether a point is on it and is neither end.
    pub fn passes_through(self, point: Point) -> bool {
        // Points in line sort in their order along it.
        self.from.min(self.to) < point
            && point < self.from.max(self.to)
            && self.rightward(widen(point)) == 0
    }

    /// Whether each has an end on either side of the other.
    pub fn crosses(self, other: Self) -> bool {
        let parts = |line: Self, ends: Self| {
            line.rightward(widen(ends.from)).signum() * line.rightward(widen(ends.to)).signum() < 0
        };
        parts(self, other) && parts(other, self)
    }

    /// Whether a ray toward +x from the middle of `other` meets it. An odd count of these is inside a loop.
    pub fn is_east_of_middle(self, other: Self) -> bool {
        let (from, to) = (widen(other.from), widen(other.to));
        let is_above = |[_, y]: Point| 2 * i64::from(y) > from[1] + to[1];
        let middle_is_right = self.rightward(from) + self.rightward(to) > 0;
        is_above(self.from) != is_above(self.to) && middle_is_right == is_above(self.from)
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "from {:?} to {:?}", self.from, self.to)
    }
}
