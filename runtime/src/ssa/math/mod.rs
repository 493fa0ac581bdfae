//! The original's 16.16 arithmetic (recovered) and its trigonometry. Nothing here traps.

mod trigonometry;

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

/// The quotient, rounded toward zero. One that does not fit, or a zero divisor, gives what the original's loop leaves.
#[inline]
pub fn fdiv(dividend: Fixed, divisor: Fixed) -> Fixed {
    let (above, below) = (dividend.to_bits().unsigned_abs(), divisor.to_bits().unsigned_abs());
    let magnitude = if above >> FRACTION_BITS < below {
        ((u64::from(above) << FRACTION_BITS) / u64::from(below)) as u32
    } else {
        long_division(above, below)
    };
    let quotient = Fixed::from_bits(magnitude.cast_signed());
    if dividend.is_negative() == divisor.is_negative() { quotient } else { quotient.wrapping_neg() }
}

#[cold]
fn long_division(dividend: u32, divisor: u32) -> u32 {
    let mut remainder = dividend >> FRACTION_BITS;
    let incoming = dividend << FRACTION_BITS;
    (0..u32::BITS).rev().fold(0, |quotient, bit| {
        remainder = remainder << 1 | incoming >> bit & 1;
        let fits = remainder >= divisor;
        if fits {
            remainder -= divisor;
        }
        quotient << 1 | u32::from(fits)
    })
}
