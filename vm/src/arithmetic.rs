//! The operations whose results the language fixes exactly. The compiler folds constants with these too.

const FRACTION_BITS: u32 = 16;
const QUARTER_TURN: i32 = 0x4000;
const HALF_TURN: i32 = 0x8000;
/// The polynomials below work in 2.30.
const PRECISION: u32 = 30;

/// The 16.16 product, rounded down and cut to 32 bits.
#[inline]
pub const fn multiply_fixed(left: i32, right: i32) -> i32 {
    ((left as i64 * right as i64) >> FRACTION_BITS) as i32
}

/// The 16.16 quotient, truncated and cut to 32 bits. `None` for a zero divisor.
#[inline]
pub fn divide_fixed(left: i32, right: i32) -> Option<i32> {
    let magnitude =
        scaled_quotient(left.unsigned_abs(), FRACTION_BITS, right.unsigned_abs())? as i32;
    Some(if (left ^ right) < 0 { magnitude.wrapping_neg() } else { magnitude })
}

/// The low word of `(dividend << shift) / divisor`, for a divisor of at most 2³¹.
#[inline]
fn scaled_quotient(dividend: u32, shift: u32, divisor: u32) -> Option<u32> {
    if cfg!(target_pointer_width = "64") {
        (u64::from(dividend) << shift).checked_div(divisor.into()).map(|quotient| quotient as u32)
    } else {
        long_division(dividend, shift, divisor)
    }
}

/// A bit at a time, which spares a small target the half kilobyte of a 64-bit division.
#[inline(never)]
fn long_division(dividend: u32, shift: u32, divisor: u32) -> Option<u32> {
    let (mut quotient, mut rest) = (dividend.checked_div(divisor)?, dividend % divisor);
    for _ in 0..shift {
        (quotient, rest) = (quotient << 1, rest << 1);
        if rest >= divisor {
            (quotient, rest) = (quotient | 1, rest - divisor);
        }
    }
    Some(quotient)
}

/// The truncated quotient, wrapping. `None` for a zero divisor.
#[inline]
pub fn divide(left: i32, right: i32) -> Option<i32> {
    (right != 0).then(|| left.wrapping_div(right))
}

/// The remainder, with the sign of `left`. `None` for a zero divisor.
#[inline]
pub fn remainder(left: i32, right: i32) -> Option<i32> {
    (right != 0).then(|| left.wrapping_rem(right))
}

/// `x × (c₀ + c₁x² + c₂x⁴ + …)` for `x` in 0..=1, with the highest coefficient first.
fn odd_polynomial(x: i32, coefficients: &[i32]) -> i32 {
    let times = |left: i32, right: i32| ((i64::from(left) * i64::from(right)) >> PRECISION) as i32;
    let square = times(x, x);
    times(coefficients.iter().fold(0, |sum, &next| times(sum, square).wrapping_add(next)), x)
}

/// The 16.16 sine of an angle that has 65536 to the turn, within one unit of the last place.
pub fn sine(angle: i32) -> i32 {
    // The Taylor series of sin(x × π/2).
    const SERIES: [i32; 6] = [-3_864, 172_272, -5_026_995, 85_569_306, -693_598_668, 1_686_629_713];
    const EXCESS: u32 = PRECISION - FRACTION_BITS;
    let within_half = angle & (HALF_TURN - 1);
    let within_quarter = within_half.min(HALF_TURN - within_half);
    let exact = odd_polynomial(within_quarter << (PRECISION - QUARTER_TURN.ilog2()), &SERIES);
    let rounded = (exact + (1 << (EXCESS - 1))) >> EXCESS;
    if angle & HALF_TURN == 0 { rounded } else { -rounded }
}

/// The 16.16 cosine of an angle that has 65536 to the turn.
#[inline]
pub fn cosine(angle: i32) -> i32 {
    sine(angle.wrapping_add(QUARTER_TURN))
}

/// The angle of the point (`x`, `y`), anticlockwise from +x with 65536 to the turn. 0 for the origin.
pub fn angle(y: i32, x: i32) -> i32 {
    // A minimax fit of atan(x), scaled so that 1.0 is a quarter turn.
    const SERIES: [i32; 5] = [14_242_151, -58_193_963, 123_140_079, -225_781_269, 683_473_678];
    const EXCESS: u32 = PRECISION - QUARTER_TURN.ilog2();
    let (across, up) = (x.unsigned_abs(), y.unsigned_abs());
    let ratio = scaled_quotient(across.min(up), PRECISION, across.max(up));
    let in_octant =
        (odd_polynomial(ratio.unwrap_or(0) as i32, &SERIES) + (1 << (EXCESS - 1))) >> EXCESS;
    let in_quadrant = if up > across { QUARTER_TURN - in_octant } else { in_octant };
    let in_half = if x < 0 { HALF_TURN - in_quadrant } else { in_quadrant };
    i32::from((if y < 0 { -in_half } else { in_half }) as u16)
}

/// The distance of (`x`, `y`) from the origin, rounded down and held at `i32::MAX`.
pub fn length(x: i32, y: i32) -> i32 {
    square_root(square(x) + square(y))
}

/// The square root of an unsigned word that is first shifted left, rounded down and held at `i32::MAX`.
pub fn root(word: i32, shift: i32) -> i32 {
    square_root(u64::from(word as u32) << (shift as u32 % u32::BITS))
}

fn square(side: i32) -> u64 {
    u64::from(side.unsigned_abs()) * u64::from(side.unsigned_abs())
}

/// Bit by bit, because `u64::isqrt` brings half a kilobyte of table into flash.
fn square_root(area: u64) -> i32 {
    (0..i32::BITS - 1)
        .rev()
        .fold(0, |root, bit| if square(root | 1 << bit) <= area { root | 1 << bit } else { root })
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::f64::consts::TAU;

    #[test]
    fn sine_and_cosine_are_within_one_unit_for_every_angle() {
        for turn in 0..65536 {
            let radians = f64::from(turn) * TAU / 65536.0;
            assert!((f64::from(sine(turn)) - radians.sin() * 65536.0).abs() < 0.51, "{turn}");
            assert!((f64::from(cosine(turn)) - radians.cos() * 65536.0).abs() < 0.51, "{turn}");
        }
        assert_eq!([0, 0x4000, 0x8000, 0xC000].map(sine), [0, 65536, 0, -65536]);
    }

    #[test]
    fn angle_inverts_sine_and_cosine() {
        for turn in 0..65536 {
            let radians = f64::from(turn) * TAU / 65536.0;
            assert_eq!(angle((radians.sin() * 1e9) as i32, (radians.cos() * 1e9) as i32), turn);
        }
        assert_eq!(angle(0, 0), 0);
        assert_eq!(angle(i32::MIN, i32::MIN), 0xA000);
    }

    #[test]
    fn length_rounds_down_and_saturates() {
        assert_eq!(length(3 << 16, -4 << 16), 5 << 16);
        assert_eq!(length(1, 1), 1);
        assert_eq!(length(i32::MIN, i32::MIN), i32::MAX);
    }

    #[test]
    fn small_targets_divide_as_large_ones_do() {
        let values = [0, 1, 3, 0xFFFF, 0x1_0000, 0x1234_5678, 0x7FFF_FFFF, 0x8000_0000];
        for (dividend, divisor) in
            values.into_iter().flat_map(|one| values.map(|other| (one, other)))
        {
            for shift in [FRACTION_BITS, PRECISION] {
                let exact = (u64::from(dividend) << shift).checked_div(divisor.into());
                assert_eq!(
                    long_division(dividend, shift, divisor),
                    exact.map(|whole| whole as u32)
                );
            }
        }
    }

    #[test]
    fn products_floor_and_quotients_truncate() {
        assert_eq!(multiply_fixed(-1, 1), -1);
        assert_eq!(divide_fixed(-1 << 16, 3 << 16), Some(-21845));
        assert_eq!(divide(i32::MIN, -1), Some(i32::MIN));
        assert_eq!(remainder(-7, 2), Some(-1));
        assert_eq!([divide(1, 0), remainder(1, 0), divide_fixed(1, 0)], [None; 3]);
    }
}
