//! The checksum of stored formats.

/// The CRC-32 of zlib and PNG, over bytes that may come in pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    /// The checksum of what came before, followed by `bytes`.
    #[must_use]
    pub fn then(self, bytes: &[u8]) -> Self {
        const POLYNOMIAL: u32 = 0xEDB8_8320;
        // Bit by bit: a table would take a kilobyte of flash to speed up work that is done once.
        let shift = |state: u32, _| state >> 1 ^ POLYNOMIAL & (state & 1).wrapping_neg();
        Self(
            !bytes.iter().fold(!self.0, |state, &byte| (0..8).fold(state ^ u32::from(byte), shift)),
        )
    }

    /// The checksum of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().then(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_standard_check_value_whole_or_in_pieces() {
        assert_eq!(Checksum::of(b"123456789"), Checksum(0xCBF4_3926));
        assert_eq!(Checksum::of(b"1234").then(b"56789"), Checksum(0xCBF4_3926));
    }
}
