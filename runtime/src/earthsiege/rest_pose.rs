//! How a model stands before any animation.

use core::fmt;

use super::{
    Part, PartId,
    files::{Profile, Shape},
    math::Frame,
};

/// Why a shape cannot pose a chassis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PoseError {
    /// The DAT file names this sequence, which the shape lacks.
    NoSuchSequence(i16),
    /// No part has this id.
    NoSuchPart(PartId),
    /// This part's node is negative, or past the last.
    PartWithoutNode(PartId),
}

impl fmt::Display for PoseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchSequence(number) => {
                write!(out, "it lacks sequence {number}, which the DAT file names")
            }
            Self::NoSuchPart(PartId(part)) => write!(out, "it lacks part {part}"),
            Self::PartWithoutNode(PartId(part)) => write!(out, "part {part} is on no node"),
        }
    }
}

impl core::error::Error for PoseError {}

/// The frame of each node of a shape at rest. It takes 8 KiB, so keep only the [`Part`]s.
#[derive(Clone, Debug)]
pub struct RestPose<'a> {
    shape: Shape<'a>,
    nodes: heapless::Vec<Frame, { Shape::MOST_NODES }>,
}

impl<'a> RestPose<'a> {
    /// Poses a shape by the first frames of a chassis's [sequences](Profile::rest_sequences).
    pub fn new(shape: Shape<'a>, profile: &Profile<'_>) -> Result<Self, PoseError> {
        // Each node's pose, and the priority of the sequence that gave it.
        let mut chosen: heapless::Vec<(i16, Option<i16>), { Shape::MOST_NODES }> =
            shape.defaults.iter().map(|pose| (pose, None)).take(Shape::MOST_NODES).collect();
        for (place, number) in profile.rest_sequences.into_iter().enumerate() {
            let Ok(index) = usize::try_from(number) else { continue };
            let sequence = shape.sequences.get(index).ok_or(PoseError::NoSuchSequence(number))?;
            let is_standing = place == 0;
            let priority = if is_standing { 0 } else { sequence.priority };
            for (node, pose) in sequence.nodes.iter().zip(sequence.first_poses.iter()) {
                if node != 0
                    && let Some(held) = chosen.get_mut(unsigned(node))
                    && held.1.is_none_or(|earlier| priority < earlier)
                {
                    *held = (pose, Some(priority));
                }
            }
        }
        let own = |node: usize| {
            let pose = chosen.get(node).and_then(|&(pose, _)| shape.poses.get(unsigned(pose)));
            pose.map_or(Frame::IDENTITY, |pose| pose.0)
        };
        let mut nodes: heapless::Vec<_, { Shape::MOST_NODES }> =
            (0..chosen.len()).map(own).collect();
        for link in shape.links.iter() {
            let (node, parent) = (unsigned(link.node), nodes.get(unsigned(link.parent)).copied());
            if let Some(frame) = nodes.get_mut(node) {
                *frame = parent.map_or(own(node), |parent| own(node).then(&parent));
            }
        }
        if let Some(root) = nodes.first_mut() {
            *root = Frame::IDENTITY;
        }
        Ok(Self { shape, nodes })
    }

    /// A part that COL, GL or DAT names.
    pub fn part(&self, id: PartId) -> Result<Part, PoseError> {
        let node = self.shape.node_of(id).ok_or(PoseError::NoSuchPart(id))?;
        let &frame = self.nodes.get(unsigned(node)).ok_or(PoseError::PartWithoutNode(id))?;
        Ok(Part { id, frame })
    }
}

/// A negative number is past every node.
fn unsigned(number: i16) -> usize {
    number.cast_unsigned().into()
}
