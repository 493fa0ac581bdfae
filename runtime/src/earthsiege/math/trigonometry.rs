//! Cosine, arcsine and arctangent, from tables that the compiler works out in integers.

#![allow(clippy::indexing_slicing, reason = "every index is reduced to its table's range")]

use core::ops::{Add, Sub};

/// The series are summed with this many fractional bits.
const PRECISION: u32 = 60;
const PI: i128 = 0x3243_F6A8_885A_308D;
const QUARTER_STEPS: usize = 1024;
const SLOPE_STEPS: usize = 512;
const SINE_STEPS: usize = 4096;
/// Up to this sine, the table of arcsines has an entry for every eighth step.
const COARSE_LIMIT: usize = 3584;
const COARSE_SINES: usize = COARSE_LIMIT / 8;
/// Where the original's cosine table is one above the nearest value.
const ROUNDED_UP: [usize; 4] = [477, 656, 886, 906];

static COSINES: [i16; QUARTER_STEPS + 1] = cosines();
static ARCTANGENTS: [i16; SLOPE_STEPS + 1] = arctangents();
static ARCSINES: [i16; COARSE_SINES + SINE_STEPS - COARSE_LIMIT + 1] = arcsines();

/// A quarter turn of the cosine in Q14, by Taylor's series.
const fn cosines() -> [i16; QUARTER_STEPS + 1] {
    let mut table = [0; QUARTER_STEPS + 1];
    let mut step = 0;
    while step <= QUARTER_STEPS {
        let radians = PI * step as i128 / (2 * QUARTER_STEPS as i128);
        let square = (radians * radians) >> PRECISION;
        let (mut sum, mut term, mut power) = (0, 1 << PRECISION, 0);
        while term != 0 {
            sum += term;
            power += 2;
            term = -((term * square) >> PRECISION) / (power * (power - 1));
        }
        table[step] = ((sum * 16384 + (1 << (PRECISION - 1))) >> PRECISION) as i16;
        step += 1;
    }
    let mut index = 0;
    while index < ROUNDED_UP.len() {
        table[ROUNDED_UP[index]] += 1;
        index += 1;
    }
    table
}

/// The angles of the slopes from 0 to 1, at 16384 to a turn, by Euler's series.
const fn arctangents() -> [i16; SLOPE_STEPS + 1] {
    let mut table = [0; SLOPE_STEPS + 1];
    let mut step = 0;
    while step <= SLOPE_STEPS {
        let (rise, run) = (step as i128, SLOPE_STEPS as i128);
        let square = rise * rise + run * run;
        let (mut sum, mut term, mut power) = (0, ((rise * run) << PRECISION) / square, 0);
        while term != 0 {
            sum += term;
            power += 2;
            term = term * power * rise * rise / ((power + 1) * square);
        }
        table[step] = ((sum * 8192 + PI / 2) / PI) as i16;
        step += 1;
    }
    table
}

/// The angles of the sines from 0 to 1, rounded down, found by turning a unit vector one unit at a time.
const fn arcsines() -> [i16; COARSE_SINES + SINE_STEPS - COARSE_LIMIT + 1] {
    const ONE: i128 = 1 << PRECISION;
    let unit = PI / 32768;
    let square = (unit * unit) >> PRECISION;
    let unit_cos = ONE - square / 2 + ((square * square) >> PRECISION) / 24;
    let unit_sin = unit - ((unit * square) >> PRECISION) / 6;

    let mut table = [Angle::QUARTER_TURN.0 as i16; _];
    // The vector is always one unit past `angle`.
    let (mut angle, mut cos, mut sin) = (0, unit_cos, unit_sin);
    let mut index = 0;
    while index < COARSE_SINES + SINE_STEPS - COARSE_LIMIT {
        let step =
            if index < COARSE_SINES { 8 * index } else { index - COARSE_SINES + COARSE_LIMIT };
        while sin <= ONE / SINE_STEPS as i128 * step as i128 {
            (cos, sin) = (
                (cos * unit_cos - sin * unit_sin) >> PRECISION,
                (sin * unit_cos + cos * unit_sin) >> PRECISION,
            );
            angle += 1;
        }
        table[index] = angle;
        index += 1;
    }
    table
}

/// An angle, at 65536 to a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

impl Angle {
    pub(super) const QUARTER_TURN: Self = Self(16384);

    /// The angle with this sine in Q14. The table's steps are inferred.
    pub fn from_sine(sine: i16) -> Self {
        let step = ((usize::from(sine.unsigned_abs()) + 2) >> 2).min(SINE_STEPS);
        let index =
            if step <= COARSE_LIMIT { (step + 4) >> 3 } else { step - COARSE_LIMIT + COARSE_SINES };
        Self((ARCSINES[index] * sine.signum()) as u16)
    }

    /// The cosine in Q14. Ties round upward, so an angle and its negation can differ.
    pub fn cos(self) -> i16 {
        let step = ((i32::from(self.0 as i16) + 8) >> 4).unsigned_abs() as usize;
        if step < QUARTER_STEPS { COSINES[step] } else { -COSINES[2 * QUARTER_STEPS - step] }
    }

    /// The sine in Q14.
    pub fn sin(self) -> i16 {
        (self - Self::QUARTER_TURN).cos()
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

/// The angle of a direction, anticlockwise from the X axis.
pub fn bearing(x: i32, y: i32) -> Angle {
    let shallow = |rise: u64, run: u64| {
        let step = (SLOPE_STEPS as u64 * rise + (run >> 1)).checked_div(run).unwrap_or(0);
        i32::from(ARCTANGENTS[step as usize])
    };
    let (across, along) = (x.unsigned_abs().into(), y.unsigned_abs().into());
    let quadrant =
        if along <= across { shallow(along, across) } else { 4096 - shallow(across, along) };
    let half = if x < 0 { 8192 - quadrant } else { quadrant };
    let whole = if y < 0 { 16384 - half } else { half };
    Angle((4 * whole) as u16)
}
