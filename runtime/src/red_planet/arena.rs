//! The arena's shape, which is modelled: a walled field, cut in two by a wall with a pair of sliding doors.

use super::bindings::{FRAME_RATE, Globals};
use crate::{Fixed, World};

const WALL_THICKNESS: Fixed = Fixed::lit("4");
/// Half the length of the passage that the doors close.
const GATE_DEPTH: Fixed = Fixed::lit("10");
/// Half the side of a score zone or a drop zone.
const ZONE_REACH: Fixed = Fixed::lit("20");

/// A box along the axes. Its corners are `[x, y, z]`, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The least corner.
    pub low: [Fixed; 3],
    /// The greatest corner.
    pub high: [Fixed; 3],
}

impl Block {
    /// Whether a point is in it or on it.
    pub fn contains(&self, point: [Fixed; 3]) -> bool {
        self.spans().zip(point).all(|((low, high), at)| low <= at && at <= high)
    }

    /// Its middle.
    pub fn centre(&self) -> [Fixed; 3] {
        let ([x, y, z], [far_x, far_y, far_z]) = (self.low, self.high);
        [x.mean(far_x), y.mean(far_y), z.mean(far_z)]
    }

    pub(super) fn spans(&self) -> impl Iterator<Item = (Fixed, Fixed)> + use<> {
        self.low.into_iter().zip(self.high)
    }

    /// Where the centre of a body of this radius cannot be.
    pub(super) fn grown(self, radius: Fixed) -> Self {
        Self {
            low: self.low.map(|at| at.saturating_sub(radius)),
            high: self.high.map(|at| at.saturating_add(radius)),
        }
    }

    /// It and its twin, half a turn round the middle of the arena. The twin comes first.
    fn paired(self) -> [Self; 2] {
        let ([x, y, z], [far_x, far_y, far_z]) = (self.low, self.high);
        [Self { low: [-far_x, y, -far_z], high: [-x, far_y, -z] }, self]
    }
}

/// The arena in one frame. Its middle is the origin, and team 0's end is toward −z.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    half_width: Fixed,
    half_length: Fixed,
    half_gate: Fixed,
    wall_height: Fixed,
    height: Fixed,
    /// From the middle to either door's edge.
    half_gap: Fixed,
    /// How fast each door moves outward.
    door_speed: Fixed,
}

impl Arena {
    /// The arena that a world's params describe, with its doors where they are in the world's frame.
    pub fn of(world: &World<'_>) -> Self {
        // Params are checked at the start. This keeps the sums below in range whatever they hold.
        let half = |length: Fixed| length.max(Fixed::ZERO) / 2;
        let half_gate = half(world.gate_width());
        let stroke =
            (world.door_period().saturating_mul_int(FRAME_RATE / 4)).to_num::<i32>().max(1);
        let time = (world.frame() % (4 * stroke).cast_unsigned()).cast_signed();
        let (open_frames, direction) = match time / stroke {
            2 => (3 * stroke - time, -1),
            3 => (time - 3 * stroke, 1),
            _ => (stroke, 0),
        };
        let step = half_gate / stroke;
        Self {
            half_width: half(world.arena_width()),
            half_length: half(world.arena_length()),
            half_gate,
            wall_height: world.wall_height(),
            height: world.arena_height(),
            half_gap: half_gate - step * (stroke - open_frames),
            door_speed: step.saturating_mul_int(direction * FRAME_RATE),
        }
    }

    /// The space that a body must stay in. It holds the outer walls.
    pub fn bounds(&self) -> Block {
        let (x, z) = (self.half_width + WALL_THICKNESS, self.half_length + WALL_THICKNESS);
        Block { low: [-x, -WALL_THICKNESS, -z], high: [x, self.height, z] }
    }

    /// The two sides, the two ends, and the two halves of the middle wall.
    pub fn walls(&self) -> [Block; 6] {
        let [x, _, z] = self.bounds().high;
        let [left, right] = self.upright([self.half_width, x], [-z, z]);
        let [near, far] = self.upright([-x, x], [self.half_length, z]);
        let [left_middle, right_middle] =
            self.upright([self.half_gate, x], [-GATE_DEPTH, GATE_DEPTH]);
        [left, right, near, far, left_middle, right_middle]
    }

    /// The door toward −x, then the other. Each slides into the middle wall.
    pub fn doors(&self) -> [Block; 2] {
        self.upright([self.half_gap, self.half_gap + self.half_gate], [-GATE_DEPTH, GATE_DEPTH])
    }

    /// The score zone at each team's end.
    pub fn score_zones(&self) -> [Block; 2] {
        self.zones(self.half_length - ZONE_REACH * 2)
    }

    /// Where each team's vehicles appear.
    pub fn drop_zones(&self) -> [Block; 2] {
        self.zones(self.half_length / 2)
    }

    /// The slab whose top is at y = 0.
    pub(super) fn ground(&self) -> Block {
        let Block { low, high: [x, _, z] } = self.bounds();
        Block { low, high: [x, Fixed::ZERO, z] }
    }

    /// The velocity of each door along x.
    pub(super) fn door_speeds(&self) -> [Fixed; 2] {
        [self.door_speed.saturating_neg(), self.door_speed]
    }

    /// Whether a body is in the passage, and the doors leave it no room.
    pub(super) fn crushes(&self, centre: [Fixed; 3], radius: Fixed) -> bool {
        let [_, passage] =
            self.upright([-self.half_gate, self.half_gate], [-GATE_DEPTH, GATE_DEPTH]);
        self.half_gap < radius && passage.contains(centre)
    }

    fn zones(&self, z: Fixed) -> [Block; 2] {
        self.upright([-ZONE_REACH, ZONE_REACH], [z - ZONE_REACH, z + ZONE_REACH])
    }

    fn upright(&self, [x, far_x]: [Fixed; 2], [z, far_z]: [Fixed; 2]) -> [Block; 2] {
        Block { low: [x, Fixed::ZERO, z], high: [far_x, self.wall_height, far_z] }.paired()
    }
}
