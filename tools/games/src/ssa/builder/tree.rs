//! Builds the tree that finds a point's sector. Leaf i is sector i.

use camwheel_runtime::ssa::map::{Map, layout::node};

use super::{
    Result,
    geometry::{Segment, widen},
    plan::Plan,
};
use crate::ssa::map_source::{Line, Node};

/// More could not fit in a map.
const MAX_NODES: usize = Map::MAX_SIZE / node::SIZE;

/// A place on a line, by its distances from the two ends in any one unit.
///
/// Every cut is measured from the whole line, so these stay exact and never grow.
#[derive(Clone, Copy)]
struct Place {
    from_start: i128,
    from_end: i128,
}

/// The part of a line between two places.
#[derive(Clone, Copy)]
struct Piece<'a> {
    line: &'a Line,
    segment: Segment,
    ends: [Place; 2],
}

pub(super) fn build(plan: &Plan) -> Result<Vec<Node>> {
    let ends = [Place { from_start: 0, from_end: 1 }, Place { from_start: 1, from_end: 0 }];
    let pieces =
        plan.lines.iter().zip(plan.segments()).map(|(line, segment)| Piece { line, segment, ends });
    let mut nodes = Vec::new();
    branch(pieces.collect(), 0, &mut nodes)?;
    Ok(nodes)
}

/// Gives the child for these pieces, which is the sector's leaf if there are none. The depth is at most the lines.
fn branch(pieces: Vec<Piece<'_>>, sector: u16, nodes: &mut Vec<Node>) -> Result<u16> {
    let Some(&Piece { line, segment: partition, .. }) = pieces.first() else {
        return Ok(node::LEAF | sector);
    };
    let (front, back) = deal(pieces, partition);
    let children =
        [branch(front, line.front, nodes)?, branch(back, line.back.unwrap_or(line.front), nodes)?];
    if nodes.len() == MAX_NODES {
        refuse!("the map is too intricate: its tree needs more than {MAX_NODES} nodes");
    }
    let ([x, y], [dx, dy]) = (partition.from, partition.delta().map(|delta| delta as i16));
    nodes.push(Node { x, y, dx, dy, children });
    Ok(nodes.len() as u16 - 1)
}

/// Parts pieces into those in front and those behind, cutting any that cross and dropping any that lie along.
fn deal(pieces: Vec<Piece<'_>>, partition: Segment) -> (Vec<Piece<'_>>, Vec<Piece<'_>>) {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for piece in pieces {
        let [start, end] = [piece.segment.from, piece.segment.to]
            .map(|point| i128::from(partition.rightward(widen(point))));
        let sides =
            piece.ends.map(|place| (start * place.from_end + end * place.from_start).signum());
        match sides {
            [0, 0] => {}
            [0 | 1, 0 | 1] => front.push(piece),
            [0 | -1, 0 | -1] => back.push(piece),
            [first_side, _] => {
                let cut = Place { from_start: start.abs(), from_end: end.abs() };
                let first = Piece { ends: [piece.ends[0], cut], ..piece };
                let second = Piece { ends: [cut, piece.ends[1]], ..piece };
                front.push(if first_side > 0 { first } else { second });
                back.push(if first_side > 0 { second } else { first });
            }
        }
    }
    (front, back)
}
