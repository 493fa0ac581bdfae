//! A DTS file: the tree of a model's parts, and its animation. Nothing that is only drawn is read.

use super::{
    FileError, List, Reason,
    layout::shape::{ANIMATION, PARENT_PART, SEQUENCE, SHAPE},
    reader::{Reader, Record, Result},
};
use crate::earthsiege::{
    PartId,
    math::{Angle, Frame},
};

const SEQUENCES: [u32; 2] = [SEQUENCE, 0x1e_0004];
const EMPTY_PART: u32 = 0x14_000e;
const PARTS_WITH_CHILDREN: [u32; 6] =
    [PARENT_PART, 0x14_0008, 0x14_000b, 0x14_000c, 0x14_0015, SHAPE];

/// A tag and its body.
fn chunk<'a>(container: &mut Reader<'a>) -> Result<(u32, Reader<'a>)> {
    let (tag, size) = (u32::from_le_bytes(container.bytes()?), container.long()?);
    let body = container.inner(size)?;
    if size % 2 == 1 && !container.is_at_end() {
        container.skip(1)?;
    }
    Ok((tag, body))
}

/// Reads a part and its children, telling `visit` each one's id and node, parents first.
fn walk(
    tag: u32,
    body: &mut Reader<'_>,
    depth: usize,
    visit: &mut impl FnMut(PartId, i16),
) -> Result<()> {
    if tag == EMPTY_PART {
        return Ok(());
    }
    body.require(depth <= Shape::DEEPEST, "its parts are nested more than 32 deep")?;
    let [node, id] = body.words()?;
    body.skip(8)?;
    visit(PartId(id), node);
    if PARTS_WITH_CHILDREN.contains(&tag) {
        for _ in 0..body.count()? {
            let (tag, mut child) = chunk(body)?;
            walk(tag, &mut child, depth + 1, visit)?;
        }
    }
    Ok(())
}

/// Where a node is, relative to its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodePose(pub Frame);

impl Record<'_> for NodePose {
    const NAME: &'static str = "pose";
    const PLAIN_SIZE: Option<usize> = Some(12);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let angles = reader.words()?.map(|angle| Angle(angle.cast_unsigned()));
        Ok(Self(Frame::new(angles, reader.words()?.map(i32::from))))
    }
}

/// What a node hangs from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Negative for nothing.
    pub parent: i16,
    pub node: i16,
}

impl Record<'_> for Link {
    const NAME: &'static str = "link";
    const PLAIN_SIZE: Option<usize> = Some(4);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.words().map(|[parent, node]| Self { parent, node })
    }
}

/// An animation, of which only the first frame is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sequence<'a> {
    pub priority: i16,
    pub nodes: List<'a, i16>,
    /// A pose for each node, unless it has no frames.
    pub first_poses: List<'a, i16>,
}

impl<'a> Record<'a> for Sequence<'a> {
    const NAME: &'static str = "sequence";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (tag, mut body) = chunk(reader)?;
        body.require(SEQUENCES.contains(&tag), "this chunk is not a sequence")?;
        let [_, priority, _] = body.words()?;
        let frames = body.count()?;
        let nodes: List<'a, i16> = body.skip(6 * frames)?.list()?;
        let mut poses = body.inner((2 * nodes.len()).saturating_mul(frames))?;
        Ok(Self { priority, nodes, first_poses: poses.records(nodes.len() * frames.min(1))? })
    }
}

/// One model of a DTS file.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    parts: Reader<'a>,
    /// How many frames each cell has.
    pub cells: List<'a, i16>,
    pub(crate) sequences: List<'a, Sequence<'a>>,
    pub(crate) poses: List<'a, NodePose>,
    pub(crate) defaults: List<'a, i16>,
    pub(crate) links: List<'a, Link>,
}

impl<'a> Shape<'a> {
    /// How deep parts may be nested below the shape.
    pub const DEEPEST: usize = 32;
    /// The most nodes.
    pub const MOST_NODES: usize = 256;

    /// Checks a file's first model. The rest of a chassis's are coarser ones, and are not read.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let is_shape = bytes.first_chunk().is_none_or(|&tag| u32::from_le_bytes(tag) == SHAPE);
        reader.require(is_shape, "it does not begin with an animated shape")?;
        let (_, parts) = chunk(&mut reader)?;
        let mut body = parts;
        let cells = Self::read_to_cells(&mut body)?;
        let (tag, mut body) = chunk(&mut body).map_err(|error| error.within("animation", None))?;
        let in_animation = |error: FileError| error.within("animation", None);
        body.require(tag == ANIMATION, "this chunk is not an animation").map_err(in_animation)?;
        let sequences = body.list()?;
        body.count().and_then(|transitions| body.take(8 * transitions)).map_err(in_animation)?;
        let (poses, defaults) = (body.list()?, body.list().map_err(in_animation)?);
        let shape = Self { parts, cells, sequences, poses, defaults, links: body.list()? };
        shape.check_numbers(body.offset()).map(|()| shape)
    }

    /// How many frames each cell has in a model, counted from 0, of a file of several. It needs no animation.
    pub fn cells_of(bytes: &'a [u8], model: usize) -> Result<List<'a, i16>> {
        let mut reader = Reader::new(bytes);
        let mut read = || {
            (0..model).try_for_each(|_| chunk(&mut reader).map(drop))?;
            let (_, mut body) = chunk(&mut reader)?;
            Self::read_to_cells(&mut body)
        };
        read().map_err(|error| error.within("shape", Some(model)))
    }

    fn read_to_cells(body: &mut Reader<'a>) -> Result<List<'a, i16>> {
        walk(SHAPE, body, 0, &mut |_, _| {}).map_err(|error| error.within("part", None))?;
        let mut read = || {
            let (transforms, cells) = (body.count()?, body.list()?);
            body.skip(32 * transforms).map(|_| cells)
        };
        read().map_err(|error| error.within("cells", None))
    }

    fn check_numbers(&self, offset: usize) -> Result<()> {
        let refuse = |record, index: Option<usize>, why| match index {
            Some(_) => Err(FileError::new(Reason::Invalid(why), offset).within(record, index)),
            None => Ok(()),
        };
        let is_node = |node: i16| usize::from(node.cast_unsigned()) < self.defaults.len();
        let is_pose = |pose: i16| usize::from(pose.cast_unsigned()) < self.poses.len();
        let excess = (self.defaults.len() > Self::MOST_NODES).then_some(Self::MOST_NODES);
        refuse("node", excess, "the limit is 256 nodes")?;
        refuse(
            "node",
            self.defaults.iter().position(|pose| !is_pose(pose)),
            "its pose does not exist",
        )?;
        let is_loose = |Link { parent, node }| !is_node(node) || parent >= 0 && !is_node(parent);
        refuse("link", self.links.iter().position(is_loose), "its node does not exist")?;
        let is_unsound = |one: Sequence<'_>| {
            !one.nodes.iter().all(is_node) || !one.first_poses.iter().all(is_pose)
        };
        refuse(
            "sequence",
            self.sequences.iter().position(is_unsound),
            "a node or a pose of it does not exist",
        )
    }

    /// The node of the first part with this id, depth first. It may be negative.
    pub fn node_of(&self, part: PartId) -> Option<i16> {
        let (mut found, mut body) = (None, self.parts);
        walk(SHAPE, &mut body, 0, &mut |id, node| found = found.or((id == part).then_some(node)))
            .ok()?;
        found
    }
}

impl core::fmt::Debug for Shape<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "Shape of {} nodes", self.defaults.len())
    }
}
