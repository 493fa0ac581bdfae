//! DTS files, with nothing in them to draw.

use camwheel_runtime::earthsiege::files::layout::shape::{
    ANIMATION, LEAF_PART, PARENT_PART, SEQUENCE, SHAPE,
};

use super::writer::{Result, Writer};

/// A part of a model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShapePart {
    /// What COL, GL and DAT call it.
    pub id: i16,
    /// The node that moves it.
    pub node: i16,
    /// The parts inside it.
    pub children: Vec<ShapePart>,
}

/// An animation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    /// The lowest wins a node.
    pub priority: i16,
    /// The nodes that it moves.
    pub nodes: Vec<i16>,
    /// In each frame, a pose for each of those.
    pub frames: Vec<Vec<i16>>,
}

/// A model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Its parts.
    pub parts: Vec<ShapePart>,
    /// How many frames each cell has.
    pub cells: Vec<i16>,
    /// Its animations.
    pub sequences: Vec<Sequence>,
    /// Each `[pitch, roll, yaw, x, y, z]`.
    pub poses: Vec<[i16; 6]>,
    /// The pose of each node.
    pub defaults: Vec<i16>,
    /// Each `[parent, node]`, parents first.
    pub links: Vec<[i16; 2]>,
}

/// Every body that is written here has an even size, and so needs no padding.
fn chunk(out: &mut Writer, tag: u32, body: impl FnOnce(&mut Writer) -> Result) -> Result {
    let body = Writer::file(body)?;
    out.bytes(&tag.to_le_bytes()).bytes(&(body.len() as u32).to_le_bytes()).bytes(&body);
    Ok(())
}

fn children(out: &mut Writer, parts: &[ShapePart]) -> Result {
    out.count(parts.len(), "parts")?;
    parts.iter().try_for_each(|part| {
        let is_leaf = part.children.is_empty();
        chunk(out, if is_leaf { LEAF_PART } else { PARENT_PART }, |out| {
            out.words(&[part.node, part.id]).zeros(8);
            if is_leaf { Ok(()) } else { children(out, &part.children) }
        })
    })
}

fn sequence(out: &mut Writer, Sequence { priority, nodes, frames }: &Sequence) -> Result {
    out.words(&[0, *priority, 0]).count(frames.len(), "frames")?.zeros(6 * frames.len());
    out.count(nodes.len(), "nodes")?.words(nodes).words(&frames.concat());
    Ok(())
}

/// Writes a DTS file of one model. A file of several is these, one after another.
pub fn shape(shape: &Shape) -> Result<Vec<u8>> {
    let animation = |out: &mut Writer| {
        out.count(shape.sequences.len(), "sequences")?;
        for one in &shape.sequences {
            chunk(out, SEQUENCE, |out| sequence(out, one))?;
        }
        out.words(&[0]).rows(&shape.poses, "poses")?;
        out.count(shape.defaults.len(), "nodes")?.words(&shape.defaults).rows(&shape.links, "links")
    };
    Writer::file(|out| {
        chunk(out, SHAPE, |out| {
            children(out.words(&[-1, -1]).zeros(8), &shape.parts)?;
            out.words(&[0]).count(shape.cells.len(), "cells")?.words(&shape.cells);
            chunk(out, ANIMATION, animation)
        })
    })
}
