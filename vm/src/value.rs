//! The types that a word can hold.

numbered_enum! {
    /// What a 32-bit word means. Narrow integers are stored extended to 32 bits.
    pub enum ValueType {
        /// 0 or 1.
        Bool = 0 => "bool",
        /// A signed byte.
        I8 = 1 => "i8",
        /// An unsigned byte.
        U8 = 2 => "u8",
        /// A signed 16-bit integer.
        I16 = 3 => "i16",
        /// An unsigned 16-bit integer.
        U16 = 4 => "u16",
        /// A signed 32-bit integer.
        I32 = 5 => "i32",
        /// An unsigned 32-bit integer.
        U32 = 6 => "u32",
        /// A signed 16.16 number.
        Fixed = 7 => "fixed",
        /// A reference to an entity, or 0 for none.
        Ref = 8 => "ref",
    }
}

impl ValueType {
    /// The one with this [`name`](Self::name).
    #[doc(hidden)]
    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.name().as_bytes() == name)
    }

    /// The bits that a value takes where it is packed.
    #[inline]
    pub const fn bits(self) -> u8 {
        match self {
            Self::Bool => 1,
            Self::I8 | Self::U8 => 8,
            Self::I16 | Self::U16 => 16,
            Self::I32 | Self::U32 | Self::Fixed | Self::Ref => 32,
        }
    }

    /// The words that this many values lie in: one each, unless they are packed from `first_bit` on.
    #[inline]
    pub const fn words_spanned(self, first_bit: Option<u8>, values: u32) -> u32 {
        match first_bit {
            Some(bit) => {
                values.saturating_mul(self.bits() as u32).saturating_add(bit as u32).div_ceil(32)
            }
            None => values,
        }
    }

    /// Value number `element` of a run that begins in word 0 of those that `word_at` reads, and that is packed from
    /// `first_bit` on if it has one.
    #[inline]
    pub fn unpack(
        self,
        first_bit: Option<u8>,
        element: usize,
        word_at: impl FnOnce(usize) -> i32,
    ) -> i32 {
        let Some(first_bit) = first_bit else { return word_at(element) };
        let bit = element.wrapping_mul(self.bits().into()).wrapping_add(first_bit.into());
        self.wrap(word_at(bit / 32) >> (bit % 32) & self.mask())
    }

    /// `word`, with `value` packed into it at `bit`.
    #[inline]
    pub const fn pack(self, word: i32, bit: u8, value: i32) -> i32 {
        word & !self.mask().wrapping_shl(bit as u32)
            | (value & self.mask()).wrapping_shl(bit as u32)
    }

    const fn mask(self) -> i32 {
        (u32::MAX >> (32 - self.bits())) as i32
    }

    /// The word that a place of this type holds after `word` is stored in it.
    #[inline]
    pub const fn wrap(self, word: i32) -> i32 {
        match self {
            Self::Bool => (word != 0) as i32,
            Self::I8 => word as i8 as i32,
            Self::U8 => word as u8 as i32,
            Self::I16 => word as i16 as i32,
            Self::U16 => word as u16 as i32,
            Self::I32 | Self::U32 | Self::Fixed | Self::Ref => word,
        }
    }
}
