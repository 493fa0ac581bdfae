//! The checksum of stored formats.
//!
//! It goes by tables, which take 8 KiB, except on microcontrollers. The build script chooses.

/// The CRC-32 of zlib and PNG, over bytes that may come in pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    /// The checksum of what came before, followed by `bytes`.
    #[must_use]
    #[inline(never)]
    pub fn then(self, bytes: &[u8]) -> Self {
        Self(!if cfg!(ample_flash) { by_tables(!self.0, bytes) } else { by_bits(!self.0, bytes) })
    }

    /// The checksum of `bytes`.
    #[inline]
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().then(bytes)
    }
}

/// Takes in the lowest `bits` of the state.
const fn shift(mut state: u32, mut bits: usize) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    while bits > 0 {
        state = state >> 1 ^ POLYNOMIAL & (state & 1).wrapping_neg();
        bits -= 1;
    }
    state
}

fn by_bits(state: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(state, |state, &byte| shift(state ^ u32::from(byte), 8))
}

/// How many bytes the tables take in at a time.
const STRIDE: usize = 8;

/// What a byte adds to the state, by how many bytes follow it.
#[allow(clippy::indexing_slicing, reason = "it is worked out while compiling")]
static TABLES: [[u32; STRIDE]; 256] = {
    let (mut tables, mut entry) = ([[0; _]; _], 0);
    while entry < 256 * STRIDE {
        let (following, byte) = (entry / 256, entry % 256);
        tables[byte][following] = shift(byte as u32, 8 * (following + 1));
        entry += 1;
    }
    tables
};

#[inline(always)]
#[allow(
    clippy::indexing_slicing,
    reason = "there is a table for each place, and an entry for each byte"
)]
fn by_tables(mut state: u32, bytes: &[u8]) -> u32 {
    let look_up = |following: usize, byte: u8| TABLES[usize::from(byte)][following];
    let (strides, rest) = bytes.as_chunks::<STRIDE>();
    for &[a, b, c, d, e, f, g, h] in strides {
        let [s0, s1, s2, s3] = state.to_le_bytes();
        state = (look_up(0, h) ^ look_up(1, g) ^ look_up(2, f) ^ look_up(3, e))
            ^ (look_up(4, d ^ s3) ^ look_up(5, c ^ s2) ^ look_up(6, b ^ s1) ^ look_up(7, a ^ s0));
    }
    rest.iter().fold(state, |state, &byte| state >> 8 ^ look_up(0, byte ^ state as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_standard_check_value_whole_or_in_pieces() {
        assert_eq!(Checksum::of(b"123456789"), Checksum(0xCBF4_3926));
        assert_eq!(Checksum::of(b"1234").then(b"56789"), Checksum(0xCBF4_3926));
    }

    #[test]
    fn the_tables_agree_with_the_bits_at_every_length() {
        let bytes: [u8; 300] = core::array::from_fn(|index| (index * 167) as u8);
        for length in 0..bytes.len() {
            let (state, bytes) = (!(length as u32), &bytes[..length]);
            assert_eq!(by_tables(state, bytes), by_bits(state, bytes));
        }
    }
}
