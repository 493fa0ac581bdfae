//! The original's division of one 16.16 number by another (recovered).

use super::FRACTION_BITS;
use crate::Fixed;

/// Elsewhere a division of 64 bits is a long call into the compiler's library.
const DIVIDES_64_BITS: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// The quotient, rounded toward zero. One that does not fit, or a zero divisor, gives what the original's loop leaves.
#[inline]
pub fn fdiv(dividend: Fixed, divisor: Fixed) -> Fixed {
    let (above, below) = (dividend.to_bits().unsigned_abs(), divisor.to_bits().unsigned_abs());
    let magnitude = if DIVIDES_64_BITS && above >> FRACTION_BITS < below {
        ((u64::from(above) << FRACTION_BITS) / u64::from(below)) as u32
    } else {
        long_division(above, below)
    };
    let quotient = Fixed::from_bits(magnitude.cast_signed());
    if dividend.is_negative() == divisor.is_negative() { quotient } else { quotient.wrapping_neg() }
}

/// The original's loop, which finds one bit a turn, less its first turns where those can only find zeros.
#[inline(never)]
fn long_division(dividend: u32, divisor: u32) -> u32 {
    let whole_bits = match dividend {
        _ if dividend < divisor => 0,
        _ if dividend >> 4 < divisor => 4,
        _ => FRACTION_BITS,
    };
    let mut remainder = dividend >> whole_bits;
    // The dividend's other bits leave this at the top as the quotient's enter it at the bottom.
    let mut bits = dividend.unbounded_shl(u32::BITS - whole_bits);
    for _ in 0..(whole_bits + FRACTION_BITS) / 4 {
        for _ in 0..4 {
            remainder = remainder << 1 | bits >> (u32::BITS - 1);
            bits <<= 1;
            if remainder >= divisor {
                remainder -= divisor;
                bits |= 1;
            }
        }
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_turn(dividend: u32, divisor: u32) -> u32 {
        let (mut remainder, incoming) = (dividend >> FRACTION_BITS, dividend << FRACTION_BITS);
        (0..u32::BITS).rev().fold(0, |quotient, bit| {
            remainder = remainder << 1 | incoming >> bit & 1;
            let fits = remainder >= divisor;
            remainder -= if fits { divisor } else { 0 };
            quotient << 1 | u32::from(fits)
        })
    }

    #[test]
    fn the_shortened_loop_agrees_with_the_whole_one_and_with_a_wide_division() {
        let near = |shift: u32| {
            let power = 1_u32 << shift;
            [power - 1, power, power + 1, 0x5A82_799A >> shift]
        };
        let magnitudes = || (0..32).flat_map(near).filter(|&magnitude: &u32| magnitude <= 1 << 31);
        for (above, below) in magnitudes().flat_map(|a| magnitudes().map(move |b| (a, b))) {
            let quotient = long_division(above, below);
            assert_eq!(quotient, every_turn(above, below), "{above} / {below}");
            if above >> FRACTION_BITS < below {
                assert_eq!(u64::from(quotient), (u64::from(above) << 16) / u64::from(below));
            }
        }
    }
}
