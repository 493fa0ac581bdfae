//! What every move and ray asks of a map, in a module of its own so that firmware can put it in fast RAM.

use super::layout::{line, node, word};
use super::records::leaf_sector;
use super::{Line, LineId, Map, Node, SectorId, Side, Vertex, node_side};
use crate::Fixed;

impl Map<'_> {
    /// A line, if the map has it.
    pub fn line(&self, id: LineId) -> Option<Line> {
        let (v1, v2) = self.ends(id)?;
        Some(Line::read(id, self.lines.get(usize::from(id.0))?, v1, v2))
    }

    /// Just a line's start and end, which are enough to pass over most lines.
    #[inline(always)]
    pub(crate) fn ends(&self, id: LineId) -> Option<(Vertex, Vertex)> {
        let record = self.lines.get(usize::from(id.0))?;
        let vertex = |at| self.vertices.get(usize::from(word(record, at))).map(Vertex::read);
        Some((vertex(line::V1)?, vertex(line::V2)?))
    }

    /// The sector that holds a point. Even a point outside the walls has one.
    #[inline(never)]
    pub fn sector_at(&self, x: Fixed, y: Fixed) -> SectorId {
        // A child comes before its parent and a leaf's number is past every node's, so this ends.
        let mut child = self.nodes.len().checked_sub(1).map_or(node::LEAF, |root| root as u16);
        while let Some(record) = self.nodes.get(usize::from(child)) {
            let Node { x: origin_x, y: origin_y, dx, dy, .. } = Node::read(record);
            let taken = match node_side((x, y), (origin_x, origin_y), (dx, dy)) {
                Side::Front => node::FRONT,
                Side::Back => node::BACK,
            };
            child = word(record, taken);
        }
        self.leaves.get(usize::from(child & !node::LEAF)).map_or(SectorId(0), leaf_sector)
    }
}
