//! Three-dimensional vectors.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::Wide;
use crate::Fixed;

/// A position, velocity, force or direction, with `y` up. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    /// Across.
    pub x: Wide,
    /// Up.
    pub y: Wide,
    /// Along.
    pub z: Wide,
}

impl Vector {
    /// No length.
    pub const ZERO: Self = Self { x: Wide::ZERO, y: Wide::ZERO, z: Wide::ZERO };

    /// From a program's numbers.
    pub fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }

    /// As a program's numbers.
    pub fn narrow(self) -> [Fixed; 3] {
        [self.x, self.y, self.z].map(Fixed::saturating_from_num)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Wide {
        let Self { x, y, z } = self.zip(other, Wide::saturating_mul);
        x.saturating_add(y).saturating_add(z)
    }

    /// Its length.
    pub fn length(self) -> Wide {
        self.dot(self).checked_sqrt().unwrap_or_default()
    }

    /// Its direction, or zero if it has none.
    #[must_use]
    pub fn unit(self) -> Self {
        self / self.length()
    }

    fn map(self, change: impl Fn(Wide) -> Wide) -> Self {
        Self { x: change(self.x), y: change(self.y), z: change(self.z) }
    }

    fn zip(self, other: Self, join: fn(Wide, Wide) -> Wide) -> Self {
        Self { x: join(self.x, other.x), y: join(self.y, other.y), z: join(self.z, other.z) }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, Wide::saturating_add)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Wide::saturating_sub)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(Wide::saturating_neg)
    }
}

impl Mul<Wide> for Vector {
    type Output = Self;

    fn mul(self, factor: Wide) -> Self {
        self.map(|part| part.saturating_mul(factor))
    }
}

/// Dividing by zero gives zero.
impl Div<Wide> for Vector {
    type Output = Self;

    fn div(self, divisor: Wide) -> Self {
        if divisor.is_zero() { Self::ZERO } else { self.map(|part| part.saturating_div(divisor)) }
    }
}
