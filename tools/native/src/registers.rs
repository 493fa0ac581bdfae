//! Sets of registers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use camwheel_vm::{FIRST_GLOBAL, SELF_REGISTER};

const WORDS: usize = (FIRST_GLOBAL as usize).div_ceil(64);

/// Stands for the fields of `self`, which pass between routines as a variable does. The register of this number is
/// always stored, so the number is free.
pub const THIS: u8 = SELF_REGISTER;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers([u64; WORDS]);

impl Registers {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn contains(self, register: u8) -> bool {
        self.0.get(usize::from(register / 64)).is_some_and(|word| word >> (register % 64) & 1 != 0)
    }

    /// Adds a register. The address of a global is passed over.
    pub fn insert(&mut self, address: usize) {
        if address < FIRST_GLOBAL.into() {
            self.0[address / 64] |= 1 << (address % 64);
        }
    }

    /// Lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..FIRST_GLOBAL).filter(move |&register| self.contains(register))
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

impl FromIterator<usize> for Registers {
    fn from_iter<I: IntoIterator<Item = usize>>(addresses: I) -> Self {
        let mut set = Self::NONE;
        addresses.into_iter().for_each(|address| set.insert(address));
        set
    }
}

impl BitOr for Registers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |one, other| one | other)
    }
}

impl BitOrAssign for Registers {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Registers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |one, other| one & other)
    }
}

impl Sub for Registers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }
}
