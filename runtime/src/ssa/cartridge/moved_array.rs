//! The note that `script patch` leaves before a level's array of script addresses when it moves it. The note is ours.
//!
//! The game needs only the array's address. But the arrays' lengths are known only from their lying back to back.

use camwheel_vm::level_script::{Address, Memory};

const MARK: [u8; 7] = *b"CAMWARR";

/// What a reader can no longer work out once an array has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovedArray {
    /// How many scripts it has.
    pub count: u8,
    /// Where it lay at first, which is where the array of the level before it ends.
    pub home: Address,
}

impl MovedArray {
    /// Its size when stored: the mark, the count and the home.
    pub const SIZE: usize = 12;

    /// The note of the array at `array`, if it has one.
    pub fn before(memory: Memory<'_>, array: Address) -> Option<Self> {
        let note = memory.bytes_from(Address(array.0.checked_sub(Self::SIZE as u32)?))?;
        let (&count, home) = note.strip_prefix(&MARK)?.split_first()?;
        Some(Self { count, home: Address(u32::from_le_bytes(*home.first_chunk()?)) })
    }

    /// Its stored form.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        MARK.into_iter().chain([self.count]).chain(self.home.0.to_le_bytes())
    }
}
