//! What a map holds, as plain values. Coordinates and heights are whole units.

use super::layout::{self, signed, word};
use super::{Side, line_side};
use crate::Fixed;
use crate::ssa::math::{Heading, units};

/// A sector of one map, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId(pub u16);

/// A line of one map, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u16);

/// An end of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    /// Eastward.
    pub x: i16,
    /// Northward.
    pub y: i16,
}

impl Vertex {
    #[inline]
    pub(super) fn read(record: &[u8; layout::vertex::SIZE]) -> Self {
        Self { x: signed(record, layout::vertex::X), y: signed(record, layout::vertex::Y) }
    }

    /// Its x and y in 16.16.
    #[inline]
    pub const fn point(self) -> (Fixed, Fixed) {
        (units(self.x), units(self.y))
    }
}

/// How a line runs, which decides the corners of a box that are tested against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlopeClass {
    /// Along x.
    Horizontal = 0,
    /// Along y.
    Vertical = 1,
    /// Rising at 45 degrees or more.
    Rising = 2,
    /// Falling, or rising more gently: the original truncates the slope before it looks at the sign.
    Falling = 3,
}

/// A wall, or the seam between two sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number.
    pub id: LineId,
    /// Where it starts.
    pub v1: Vertex,
    /// Where it ends.
    pub v2: Vertex,
    /// From start to end along x, wrapped.
    pub dx: i16,
    /// From start to end along y, wrapped.
    pub dy: i16,
    /// Its least x.
    pub left: i16,
    /// Its greatest x.
    pub right: i16,
    /// Its least y.
    pub bottom: i16,
    /// Its greatest y.
    pub top: i16,
    /// How it runs.
    pub slope_class: SlopeClass,
    /// The sector on its right.
    pub front: SectorId,
    /// The sector on its left, or `None` for a wall.
    pub back: Option<SectorId>,
    /// As stored. It is inferred to be the heading from start to end.
    pub angle: Heading,
    /// What using it does: nothing if 0, or see [`DOOR`](Self::DOOR) and [`SWITCH`](Self::SWITCH).
    pub special: u16,
    /// A switch's script.
    pub tag: u16,
}

impl Line {
    /// The `special` of a line that works the door or lift beside it.
    pub const DOOR: u16 = 1;
    /// The `special` of a switch.
    pub const SWITCH: u16 = 2;

    #[inline]
    pub(super) fn read(
        id: LineId,
        record: &[u8; layout::line::SIZE],
        v1: Vertex,
        v2: Vertex,
    ) -> Self {
        use layout::line::{ANGLE, FRONT, SPECIAL, TAG};
        let (dx, dy) = (v2.x.wrapping_sub(v1.x), v2.y.wrapping_sub(v1.y));
        let slope_class = match (dx, dy) {
            (0, _) => SlopeClass::Vertical,
            (_, 0) => SlopeClass::Horizontal,
            _ if dx ^ dy >= 0 && dy.unsigned_abs() >= dx.unsigned_abs() => SlopeClass::Rising,
            _ => SlopeClass::Falling,
        };
        Self {
            id,
            v1,
            v2,
            dx,
            dy,
            left: v1.x.min(v2.x),
            right: v1.x.max(v2.x),
            bottom: v1.y.min(v2.y),
            top: v1.y.max(v2.y),
            slope_class,
            front: SectorId(word(record, FRONT)),
            back: back_sector(record),
            angle: Heading(word(record, ANGLE)),
            special: word(record, SPECIAL),
            tag: word(record, TAG),
        }
    }

    /// Which side a point is on, measured from the start, as moves do.
    #[inline]
    pub fn side_from_start(&self, x: Fixed, y: Fixed) -> Side {
        line_side((x, y), self.v1.point(), (self.dx, self.dy))
    }

    /// Which side a point is on, measured from the end, as rays and slides do.
    #[inline]
    pub fn side_from_end(&self, x: Fixed, y: Fixed) -> Side {
        line_side((x, y), self.v2.point(), (self.dx, self.dy))
    }
}

#[inline]
pub(super) fn back_sector(record: &[u8; layout::line::SIZE]) -> Option<SectorId> {
    use layout::line::{BACK, FLAGS, TWO_SIDED};
    (word(record, FLAGS) & TWO_SIDED != 0).then(|| SectorId(word(record, BACK)))
}

/// A sector as stored. Its present heights are in [`Heights`](super::Heights).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sector {
    /// The floor's height.
    pub floor: i16,
    /// The ceiling's height.
    pub ceiling: i16,
    /// The floor's colour, which is also its material.
    pub floor_color: u8,
    /// The ceiling's colour.
    pub ceiling_color: u8,
    /// With 0x100, entering starts the script in the low byte.
    pub flags: u16,
}

impl Sector {
    #[inline]
    pub(super) fn read(record: &[u8; layout::sector::SIZE]) -> Self {
        use layout::sector::{CEILING, COLORS, FLAGS, FLOOR};
        let [floor_color, ceiling_color] = word(record, COLORS).to_le_bytes();
        Self {
            floor: signed(record, FLOOR),
            ceiling: signed(record, CEILING),
            floor_color,
            ceiling_color,
            flags: word(record, FLAGS),
        }
    }
}

/// A line of the tree, which parts the plane in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The x of a point on it.
    pub x: i16,
    /// That point's y.
    pub y: i16,
    /// Its direction along x.
    pub dx: i16,
    /// Its direction along y.
    pub dy: i16,
    /// What is in front and behind: a node's number, or a leaf's with [`LEAF`](layout::node::LEAF).
    pub children: [u16; 2],
}

impl Node {
    #[inline]
    pub(super) fn read(record: &[u8; layout::node::SIZE]) -> Self {
        use layout::node::{BACK, DX, DY, FRONT, X, Y};
        let [x, y, dx, dy] = [X, Y, DX, DY].map(|at| signed(record, at));
        Self { x, y, dx, dy, children: [word(record, FRONT), word(record, BACK)] }
    }
}

#[inline]
pub(super) fn leaf_sector(record: &[u8; layout::leaf::SIZE]) -> SectorId {
    SectorId(word(record, layout::leaf::SECTOR))
}

/// Something to place when the level starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// Eastward.
    pub x: i16,
    /// Northward.
    pub y: i16,
    /// The way it faces.
    pub heading: Heading,
    /// Its entry in the spawn type table.
    pub kind: u16,
    /// Its group, or with 0x100 the script that touching it starts.
    pub tag: u16,
}

impl Thing {
    /// The `kind` of the first player's start.
    pub const PLAYER_START: u16 = 1;

    pub(super) fn read(record: &[u8; layout::thing::SIZE]) -> Self {
        use layout::thing::{HEADING, KIND, TAG, X, Y};
        Self {
            x: signed(record, X),
            y: signed(record, Y),
            heading: Heading(word(record, HEADING)),
            kind: word(record, KIND),
            tag: word(record, TAG),
        }
    }
}
