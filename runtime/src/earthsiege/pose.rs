//! Where an actor and its parts are. The host animates them.

use super::{
    PartId,
    math::{Angle, Frame, Vector},
};

/// A posed part of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Which part.
    pub id: PartId,
    /// Its frame relative to the actor.
    pub frame: Frame,
}

impl Part {
    /// A part at these angles and this offset from its parent, or from the actor if it has none.
    pub fn new(id: PartId, angles: [Angle; 3], offset: Vector, parent: Option<&Part>) -> Self {
        let own = Frame::new(angles, offset);
        Self { id, frame: parent.map_or(own, |parent| own.then(&parent.frame)) }
    }
}

/// An actor's place and stance. [`Chassis::check_pose`](super::Chassis::check_pose) tells whether it has every part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose<'a> {
    /// In the world.
    pub position: Vector,
    /// Pitch, roll and yaw.
    pub angles: [Angle; 3],
    /// In any order.
    pub parts: &'a [Part],
}

impl<'a> Pose<'a> {
    /// The actor's frame in the world.
    pub fn placement(&self) -> Frame {
        Frame::new(self.angles, self.position)
    }

    /// A part's frame relative to the actor. None for the actor itself, or a part that is not posed.
    pub fn part_frame(&self, id: PartId) -> Option<&'a Frame> {
        self.parts.iter().find(|part| id.0 >= 0 && part.id == id).map(|part| &part.frame)
    }

    /// Where a point of a part is in the world. It is rounded at each of the two steps.
    pub fn locate(&self, part: PartId, point: [i16; 3]) -> Vector {
        let point = point.map(i32::from);
        self.placement().place(self.part_frame(part).map_or(point, |frame| frame.place(point)))
    }

    /// A part's frame in the world.
    pub fn frame_of(&self, part: PartId) -> Frame {
        self.part_frame(part).unwrap_or(&Frame::IDENTITY).then(&self.placement())
    }

    /// The yaw in the world at which a part faces.
    pub fn heading_of(&self, part: PartId) -> Angle {
        self.frame_of(part).heading()
    }
}
