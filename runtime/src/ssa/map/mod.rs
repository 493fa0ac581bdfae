//! Maps: a flat plan of lines that bound sectors, with a tree to find a point's sector and a grid to find lines.
//!
//! A [`Map`] is a checked view of decoded bytes, which can stay in flash. It has met only synthetic files.

mod error;
mod grid;
mod guards;
mod heights;
pub mod layout;
mod lookup;
pub mod lz77;
mod records;
mod side;

pub use error::MapError;
pub use grid::Grid;
pub use heights::Heights;
pub(crate) use heights::decode_list;
pub use records::{Line, LineId, Node, Sector, SectorId, SlopeClass, Thing, Vertex};
pub use side::{Side, line_side, node_side, ray_side};

use layout::{node, word};
use records::leaf_sector;

/// A map in the cartridge's decoded layout. Every index in it that is used has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    things: &'a [[u8; layout::thing::SIZE]],
    textures: &'a [[u8; layout::texture::SIZE]],
    sectors: &'a [[u8; layout::sector::SIZE]],
    nodes: &'a [[u8; node::SIZE]],
    leaves: &'a [[u8; layout::leaf::SIZE]],
    sides: &'a [[u8; layout::side::SIZE]],
    lines: &'a [[u8; layout::line::SIZE]],
    vertices: &'a [[u8; layout::vertex::SIZE]],
    reject: &'a [u8],
    grid: Grid<'a>,
}

impl<'a> Map<'a> {
    /// The most sectors. Level scripts remember visits to this many; the released maps have at most 112.
    pub const MAX_SECTORS: usize = 256;
    /// The most lines. The released maps have at most 817.
    pub const MAX_LINES: usize = 2048;
    /// The most bytes that a header can state.
    pub const MAX_SIZE: usize = u16::MAX as usize * layout::SIZE_UNIT;

    /// Checks decoded bytes, which need no alignment.
    pub fn new(decoded: &'a [u8]) -> Result<Self, MapError> {
        guards::check(decoded)
    }

    /// How many lines there are.
    pub const fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Every line, in order.
    pub fn lines(&self) -> impl Iterator<Item = Line> + Clone + use<'a> {
        let map = *self;
        (0..self.lines.len() as u16).filter_map(move |id| map.line(LineId(id)))
    }

    /// The back sector that a line's record names, even if the line is a wall. A door line works that sector's mover.
    pub fn stored_back(&self, id: LineId) -> Option<SectorId> {
        let back = word(self.lines.get(usize::from(id.0))?, layout::line::BACK);
        (usize::from(back) < self.sectors.len()).then_some(SectorId(back))
    }

    /// How many sectors there are.
    pub const fn sector_count(&self) -> usize {
        self.sectors.len()
    }

    /// A sector as stored, if the map has it.
    #[inline]
    pub fn sector(&self, id: SectorId) -> Option<Sector> {
        self.sectors.get(usize::from(id.0)).map(Sector::read)
    }

    /// Every sector as stored, in order.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> + Clone + use<'a> {
        self.sectors.iter().map(Sector::read)
    }

    /// The lines that have a sector on either side, in order, each with that side: the front if it is on both.
    pub fn boundary(
        &self,
        sector: SectorId,
    ) -> impl Iterator<Item = (Line, Side)> + Clone + use<'a> {
        let map = *self;
        self.lines.iter().zip(0..=u16::MAX).filter_map(move |(record, id)| {
            let side = if word(record, layout::line::FRONT) == sector.0 {
                Side::Front
            } else {
                records::back_sector(record).filter(|&back| back == sector).map(|_| Side::Back)?
            };
            Some((map.line(LineId(id))?, side))
        })
    }

    /// The tree's nodes. The root is last.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + Clone + use<'a> {
        self.nodes.iter().map(Node::read)
    }

    /// The sector of each of the tree's leaves.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = SectorId> + Clone + use<'a> {
        self.leaves.iter().map(leaf_sector)
    }

    /// The grid.
    #[inline]
    pub const fn grid(&self) -> Grid<'a> {
        self.grid
    }

    /// Whether the reject table says that nothing in `from` can see into `to`.
    pub fn is_hidden(&self, from: SectorId, to: SectorId) -> bool {
        let (from, to, count) = (usize::from(from.0), usize::from(to.0), self.sectors.len());
        let bit = from * count + to;
        to < count
            && from < count
            && self.reject.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }

    /// What is placed at the start, in stored order.
    pub fn things(&self) -> impl ExactSizeIterator<Item = Thing> + Clone + use<'a> {
        self.things.iter().map(Thing::read)
    }

    /// The name of the middle texture on a line's front, if it has one.
    pub fn front_texture(&self, line: LineId) -> Option<&'a [u8]> {
        let line = self.lines.get(usize::from(line.0))?;
        let side = self.sides.get(usize::from(word(line, layout::line::FRONT_SIDE)))?;
        let texture = self.textures.get(usize::from(word(side, layout::side::MIDDLE)))?;
        texture.get(..layout::texture::NAME_SIZE)?.split(|&byte| byte == 0).next()
    }
}
