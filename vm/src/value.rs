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
