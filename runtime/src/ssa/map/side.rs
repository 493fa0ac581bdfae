//! The original's three tests of which side of a directed line a point is on (recovered).
//!
//! They round differently, so none can stand in for another. Each takes the point, the line's origin and its delta.

use crate::Fixed;
use crate::ssa::math::{fmul, whole};

/// A side of a directed line, seen with +y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// To its right.
    Front,
    /// To its left.
    Back,
}

/// The test of the tree's nodes, in whole units.
#[inline]
pub fn node_side(point: (Fixed, Fixed), origin: (i16, i16), delta: (i16, i16)) -> Side {
    let (point, (dx, dy)) = (widen((whole(point.0), whole(point.1))), widen(delta));
    side(point, widen(origin), (dx, dy), |u, v| {
        back_by_signs(u, v, dx, dy).unwrap_or(v.wrapping_mul(dx) >= dy.wrapping_mul(u))
    })
}

/// The test of a map's lines, whose delta is in whole units and is not scaled.
#[inline]
pub fn line_side(point: (Fixed, Fixed), origin: (Fixed, Fixed), delta: (i16, i16)) -> Side {
    let (dx, dy) = widen(delta);
    side(bits(point), bits(origin), (dx, dy), |u, v| product(v, dx) >= product(dy, u))
}

/// The test of rays, which drops eight bits of every factor.
#[inline]
pub fn ray_side(point: (Fixed, Fixed), origin: (Fixed, Fixed), delta: (Fixed, Fixed)) -> Side {
    let (dx, dy) = bits(delta);
    side(bits(point), bits(origin), (dx, dy), |u, v| {
        back_by_signs(u, v, dx, dy).unwrap_or(product(v >> 8, dx >> 8) >= product(dy >> 8, u >> 8))
    })
}

/// Settles lines along an axis, and hands the others to `is_back` with the point's offset from the origin.
#[inline]
fn side(
    (x, y): (i32, i32),
    (origin_x, origin_y): (i32, i32),
    (dx, dy): (i32, i32),
    is_back: impl FnOnce(i32, i32) -> bool,
) -> Side {
    let back = match (dx, dy) {
        (0, _) if x <= origin_x => dy > 0,
        (0, _) => dy < 0,
        (_, 0) if y <= origin_y => dx < 0,
        (_, 0) => dx > 0,
        _ => is_back(x.wrapping_sub(origin_x), y.wrapping_sub(origin_y)),
    };
    if back { Side::Back } else { Side::Front }
}

/// The answer, when the two products differ in sign.
#[inline]
fn back_by_signs(u: i32, v: i32, dx: i32, dy: i32) -> Option<bool> {
    let (first_is_negative, second_is_negative) = (dy ^ u < 0, dx ^ v < 0);
    (first_is_negative != second_is_negative).then_some(first_is_negative)
}

#[inline]
fn product(left: i32, right: i32) -> Fixed {
    fmul(Fixed::from_bits(left), Fixed::from_bits(right))
}

#[inline]
fn widen((x, y): (i16, i16)) -> (i32, i32) {
    (x.into(), y.into())
}

#[inline]
fn bits((x, y): (Fixed, Fixed)) -> (i32, i32) {
    (x.to_bits(), y.to_bits())
}
