//! The original's integer geometry. X is right, Y forward and Z up.

mod frame;
mod trigonometry;

pub use frame::Frame;
pub use trigonometry::{Angle, bearing};

/// A position or a displacement. Its arithmetic wraps.
pub type Vector = [i32; 3];

/// Drops `BITS` fractional bits, rounding halves upward.
pub(super) const fn round<const BITS: u32>(value: i64) -> i64 {
    (value + (1 << (BITS - 1))) >> BITS
}

/// Multiplies by a factor in 1024ths, and wraps.
pub(super) const fn scale(value: i16, factor: i16) -> i16 {
    round::<10>(value as i64 * factor as i64) as i16
}

/// The length of a vector in the plane, by the original's octagonal estimate.
pub fn planar_length(a: i32, b: i32) -> i32 {
    let (a, b) = (a.wrapping_abs(), b.wrapping_abs());
    a.max(b).wrapping_add(a.min(b) >> 1)
}

/// The length of a vector, by the original's estimate.
pub fn length(vector: Vector) -> i32 {
    let [x, y, z] = vector.map(i32::wrapping_abs);
    let (low, middle, high) = (x.min(y).min(z), x.min(y).max(x.max(y).min(z)), x.max(y).max(z));
    high.wrapping_add((middle >> 2) + (middle >> 4) + (middle >> 5) + (low >> 2))
}

/// The way from one point to another.
pub fn displacement([from_x, from_y, from_z]: Vector, [x, y, z]: Vector) -> Vector {
    [x.wrapping_sub(from_x), y.wrapping_sub(from_y), z.wrapping_sub(from_z)]
}

/// The [`length`] between two points.
pub fn distance(to: Vector, from: Vector) -> i32 {
    length(displacement(from, to))
}

/// The pitch and the yaw in which a vector points.
pub fn toward([x, y, z]: Vector) -> (Angle, Angle) {
    (bearing(planar_length(x, y), z), bearing(x, y) - Angle::QUARTER_TURN)
}
