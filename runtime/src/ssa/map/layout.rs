//! Where things are in a decoded map (recovered), for the view and for whoever writes one.
//!
//! Each module gives a record's size and its fields' offsets. A field is a little-endian 16-bit word unless it says
//! otherwise.
#![expect(missing_docs, reason = "the offsets are named after their fields")]

use core::fmt;

pub const MAGIC: [u8; 4] = *b"WOD0";
/// Where the header states the map's size, in units of [`SIZE_UNIT`] bytes.
pub const SIZE_WORD: usize = 4;
pub const SIZE_UNIT: usize = 4;
pub const HEADER_SIZE: usize = 0x48;
/// Stands for no sector, side or texture, and ends a list of the grid.
pub const NONE: u16 = 0xFFFF;

/// A table of records, in the header's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Things,
    Textures,
    Sectors,
    Nodes,
    Leaves,
    Segments,
    Sides,
    Lines,
    Vertices,
    Reject,
    Grid,
}

impl Section {
    pub const ALL: [Self; 11] = [
        Self::Things,
        Self::Textures,
        Self::Sectors,
        Self::Nodes,
        Self::Leaves,
        Self::Segments,
        Self::Sides,
        Self::Lines,
        Self::Vertices,
        Self::Reject,
        Self::Grid,
    ];

    /// Where the header counts its records.
    pub const fn count_at(self) -> usize {
        0x06 + 2 * self as usize
    }

    /// Where the header has its offset, as a `u32`.
    pub const fn offset_at(self) -> usize {
        0x1C + 4 * self as usize
    }

    pub const fn record_size(self) -> usize {
        match self {
            Self::Things => thing::SIZE,
            Self::Textures => texture::SIZE,
            Self::Sectors => sector::SIZE,
            Self::Nodes => node::SIZE,
            Self::Leaves => leaf::SIZE,
            Self::Segments => 16,
            Self::Sides => side::SIZE,
            Self::Lines => line::SIZE,
            Self::Vertices => vertex::SIZE,
            Self::Reject | Self::Grid => 2,
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Things => "things",
            Self::Textures => "textures",
            Self::Sectors => "sectors",
            Self::Nodes => "nodes",
            Self::Leaves => "leaves",
            Self::Segments => "segments",
            Self::Sides => "sides",
            Self::Lines => "lines",
            Self::Vertices => "vertices",
            Self::Reject => "reject words",
            Self::Grid => "grid words",
        })
    }
}

pub mod thing {
    pub const SIZE: usize = 12;
    pub const X: usize = 0;
    pub const Y: usize = 2;
    pub const HEADING: usize = 4;
    pub const KIND: usize = 6;
    pub const TAG: usize = 8;
}

pub mod texture {
    pub const SIZE: usize = 16;
    /// The name comes first, padded with NUL.
    pub const NAME_SIZE: usize = 8;
}

pub mod sector {
    pub const SIZE: usize = 20;
    pub const FLOOR: usize = 0;
    pub const CEILING: usize = 2;
    pub const LIST_COUNT: usize = 8;
    /// The floor's in the low byte, the ceiling's in the high.
    pub const COLORS: usize = 10;
    /// A `u32`.
    pub const LIST_OFFSET: usize = 12;
    pub const FLAGS: usize = 16;
    /// The flag that makes entering start the script in the flags' low byte.
    pub const TRIGGER: u16 = 0x100;
}

pub mod node {
    pub const SIZE: usize = 32;
    pub const X: usize = 0;
    pub const Y: usize = 2;
    pub const DX: usize = 4;
    pub const DY: usize = 6;
    pub const FRONT: usize = 24;
    pub const BACK: usize = 26;
    /// The bit that marks a child as a leaf.
    pub const LEAF: u16 = 0x8000;
}

pub mod leaf {
    pub const SIZE: usize = 8;
    pub const SEGMENT_COUNT: usize = 0;
    pub const FIRST_SEGMENT: usize = 2;
    pub const SECTOR: usize = 4;
}

pub mod side {
    pub const SIZE: usize = 12;
    pub const UPPER: usize = 4;
    pub const MIDDLE: usize = 6;
    pub const LOWER: usize = 8;
}

pub mod line {
    pub const SIZE: usize = 40;
    pub const V1: usize = 0;
    pub const V2: usize = 2;
    pub const FRONT_SIDE: usize = 8;
    pub const BACK_SIDE: usize = 10;
    pub const FRONT: usize = 12;
    pub const BACK: usize = 14;
    pub const FLAGS: usize = 26;
    pub const ANGLE: usize = 28;
    pub const SPECIAL: usize = 36;
    pub const TAG: usize = 38;
    /// The flag without which a line is a wall.
    pub const TWO_SIDED: u16 = 4;
}

pub mod vertex {
    pub const SIZE: usize = 4;
    pub const X: usize = 0;
    pub const Y: usize = 2;
}

/// The word at an offset, or 0 past the end.
#[inline]
pub(crate) fn word(record: &[u8], at: usize) -> u16 {
    record.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u16::from_le_bytes(*bytes))
}

#[inline]
pub(crate) fn signed(record: &[u8], at: usize) -> i16 {
    word(record, at).cast_signed()
}

pub(crate) fn long(record: &[u8], at: usize) -> u32 {
    u32::from(word(record, at)) | u32::from(word(record, at + 2)) << 16
}
