//! The original's 16.16 arithmetic (recovered) and its trigonometry. Nothing here traps.

mod division;
mod trigonometry;

pub use division::fdiv;
pub use trigonometry::{Heading, Trigonometry};

use crate::Fixed;

const FRACTION_BITS: u32 = Fixed::FRAC_NBITS;

/// The whole units of a value, rounded down.
#[inline]
pub const fn whole(value: Fixed) -> i16 {
    (value.to_bits() >> FRACTION_BITS) as i16
}

/// Whole units in 16.16.
#[inline]
pub const fn units(whole: i16) -> Fixed {
    Fixed::from_bits((whole as i32) << FRACTION_BITS)
}

/// The product, rounded down and cut to 32 bits.
#[inline]
pub const fn fmul(left: Fixed, right: Fixed) -> Fixed {
    left.wrapping_mul(right)
}
