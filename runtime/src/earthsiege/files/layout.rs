//! The sizes, tags and offsets that the readers here and the tools' writers must agree on.

/// A VOL archive.
pub mod archive {
    /// Its first bytes.
    pub const MAGIC: &[u8] = b"VOLN";
    /// A name, a directory and an offset.
    pub const ENTRY_BYTES: usize = 18;
    /// A name with its NUL and its padding.
    pub const NAME_BYTES: usize = 13;
    /// The codec of a file that is not compressed.
    pub const STORED: u8 = 2;
    /// An entry names its directory by a byte.
    pub const MOST_DIRECTORIES: usize = 256;
}

/// The offset of each field of a [`Profile`](super::Profile) in its DAT file.
#[allow(missing_docs, reason = "the fields are documented")]
pub mod profile {
    pub const CAMERA_PART: usize = 10;
    pub const STANDING_SEQUENCE: usize = 16;
    pub const SHIELD_HEIGHT: usize = 22;
    pub const SHIELD_RADIUS: usize = 24;
    pub const TORSO_SEQUENCE: usize = 26;
    pub const TORSO_YAW_LIMIT: usize = 32;
    pub const ELEVATION_SEQUENCE: usize = 34;
    pub const LEGS: usize = 72;
    pub const REMOVE_WHEN_DEAD: usize = 74;
    pub const SALVAGE_VALUE: usize = 82;
    pub const WEAPONS_CAN_DETACH: usize = 84;
    pub const NAME: usize = 86;
    pub const EYE: usize = 100;
    pub const SHIELD_CAPACITY: usize = 190;
    /// The room that the name has.
    pub const NAME_BYTES: usize = 12;
}

/// `PLAYER.MEC`.
pub mod roster {
    /// What follows the last HERC.
    pub const TRAILER_BYTES: usize = 17;
}

/// The tags of a DTS file's chunks.
pub mod shape {
    /// An animated model.
    pub const SHAPE: u32 = 0x1e_0003;
    /// All of a model's sequences and poses.
    pub const ANIMATION: u32 = 0x1e_0002;
    /// One kind of sequence.
    pub const SEQUENCE: u32 = 0x1e_0001;
    /// One kind of part that has no children.
    pub const LEAF_PART: u32 = 0x14_0005;
    /// One kind of part that has children.
    pub const PARENT_PART: u32 = 0x14_0007;
}
