//! Headings, and the two tables that turn them into vectors and back.

use core::{fmt, ops};

use crate::Fixed;

/// An angle of 65536 steps to the turn, clockwise from +y. Sums and differences wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Heading(pub u16);

impl Heading {
    /// A quarter turn, which points along +x.
    pub const QUARTER: Self = Self(0x4000);
    /// Half a turn, which points along -y.
    pub const HALF: Self = Self(0x8000);
}

impl ops::Add for Heading {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Heading {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

const QUARTER: u32 = Heading::QUARTER.0 as u32;

/// A table of sines and one of directions, both of little-endian `u16`. The look-ups are recovered.
#[derive(Clone, Copy)]
pub struct Trigonometry<'a> {
    sines: &'a [u8; Trigonometry::SINE_BYTES],
    directions: &'a [u8; Trigonometry::DIRECTION_BYTES],
}

impl Trigonometry<'static> {
    /// Tables from inferred formulas. The cartridge's own may be rounded differently.
    pub const FORMULA: Self = Self { sines: &FORMULA_SINES, directions: &FORMULA_DIRECTIONS };
    /// Bytes in the table of sines, which covers a quarter turn.
    pub const SINE_BYTES: usize = 2 * QUARTER as usize;
    /// Bytes in the table of directions, which covers half a turn and both its ends.
    pub const DIRECTION_BYTES: usize = 2 * (2 * QUARTER as usize + 1);
}

// Statics, so that a program holds one copy however often it names `FORMULA`.
static FORMULA_SINES: [u8; Trigonometry::SINE_BYTES] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/sines.bin"));
static FORMULA_DIRECTIONS: [u8; Trigonometry::DIRECTION_BYTES] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/directions.bin"));

impl<'a> Trigonometry<'a> {
    /// Other tables, such as a cartridge's, or `None` if either has the wrong size. Any entries are safe.
    pub fn new(sines: &'a [u8], directions: &'a [u8]) -> Option<Self> {
        Some(Self { sines: sines.try_into().ok()?, directions: directions.try_into().ok()? })
    }

    /// The bytes of the sines and of the directions.
    pub const fn tables(self) -> (&'a [u8], &'a [u8]) {
        (self.sines, self.directions)
    }

    /// The sine and cosine, which are the x and y of a unit step along the heading.
    #[inline]
    pub fn sincos(self, heading: Heading) -> (Fixed, Fixed) {
        let sine = |angle: u32| Fixed::from_bits(entry(self.sines, angle).into());
        let (rising, falling) = match u32::from(heading.0) % QUARTER {
            0 => (Fixed::ZERO, Fixed::ONE),
            angle => (sine(angle), sine(QUARTER - angle)),
        };
        match u32::from(heading.0) / QUARTER {
            0 => (rising, falling),
            1 => (falling, -rising),
            2 => (-rising, -falling),
            _ => (-falling, rising),
        }
    }

    /// The heading of a vector, or 0 if it has no length.
    #[inline]
    pub fn direction(self, x: i16, y: i16) -> Heading {
        let (across, along) = (u32::from(x.unsigned_abs()), u32::from(y.unsigned_abs()));
        let Some(share) = (across * QUARTER).checked_div(across + along) else {
            return Heading(0);
        };
        let index = if x < 0 { QUARTER - share } else { QUARTER + share };
        let from_x_axis = Heading(entry(self.directions, index));
        if y > 0 { Heading::QUARTER - from_x_axis } else { Heading::QUARTER + from_x_axis }
    }

    /// The length of a vector in whole units, from its longer side and its heading.
    pub fn length(self, x: i16, y: i16) -> i32 {
        let (sine, cosine) = self.sincos(self.direction(x, y));
        let (across, along) = (x.unsigned_abs(), y.unsigned_abs());
        let (side, ratio) = if across > along { (across, sine) } else { (along, cosine) };
        (i32::from(side) << Fixed::FRAC_NBITS).checked_div(ratio.to_bits().abs()).unwrap_or(0)
    }
}

impl fmt::Debug for Trigonometry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Trigonometry").finish_non_exhaustive()
    }
}

#[inline]
fn entry(table: &[u8], index: u32) -> u16 {
    table.as_chunks().0.get(index as usize).map_or(0, |bytes| u16::from_le_bytes(*bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum_and_crc(table: &[u8]) -> (u32, u32) {
        let sum = (0..table.len() as u32 / 2).map(|index| u32::from(entry(table, index))).sum();
        (sum, camwheel_vm::image::Checksum::of(table).0)
    }

    #[test]
    fn the_formula_tables_have_their_known_sums_and_crcs() {
        let (sines, directions) = Trigonometry::FORMULA.tables();
        assert_eq!(sum_and_crc(sines), (683_524_264, 0xA694_4D72));
        assert_eq!(sum_and_crc(directions), (536_887_296, 0x6EC8_CD07));
    }

    #[test]
    fn lengths_are_whole_units() {
        let lengths = [(0, 0), (0, -7), (300, 400), (i16::MIN, 0)]
            .map(|(x, y)| Trigonometry::FORMULA.length(x, y));
        assert_eq!(lengths, [0, 7, 499, -32768]);
    }

    #[test]
    fn other_tables_need_only_the_right_size() {
        let (sines, directions) = Trigonometry::FORMULA.tables();
        assert!(Trigonometry::new(directions, sines).is_none());
        let flat = Trigonometry::new(&[0; Trigonometry::SINE_BYTES], directions).unwrap();
        assert_eq!(flat.length(300, 400), 0);
    }
}
