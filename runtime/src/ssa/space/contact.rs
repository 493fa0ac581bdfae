//! What happens when a mover meets another body.

use super::{Point, Space};
use crate::ssa::bindings::{Body, Fields, Type};
use crate::ssa::map::LineId;
use crate::{Entity, Fixed};

/// Hears of what a move meets without being stopped. `()` takes nothing.
pub trait Contacts {
    /// A pickup is in one of the cells that a mover searches, however far away and whatever the mover is.
    ///
    /// True means that it was taken, and the space then unlinks it. Its slot may already have been released.
    fn touch(&mut self, mover: Entity<'_>, pickup: Entity<'_>) -> bool;

    /// A move's box lies across a special line. Each is reported once in a query.
    fn special_line(&mut self, _line: LineId) {}
}

impl Contacts for () {
    fn touch(&mut self, _mover: Entity<'_>, _pickup: Entity<'_>) -> bool {
        false
    }
}

/// What another body is to a mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    Pass,
    Touch,
    Block,
}

impl Contact {
    /// The rule for a mover whose centre would be `at`.
    pub fn between(mover: Entity<'_>, at: Point, other: Entity<'_>) -> Self {
        if other.kind() == Type::PICKUP {
            return if is_exempt(mover, other) { Self::Pass } else { Self::Touch };
        }
        let blocks =
            overlaps(mover, at, other) && !is_exempt(mover, other) && !clears(mover, other);
        if blocks { Self::Block } else { Self::Pass }
    }
}

impl Space<'_> {
    /// Whether another body would block this one where it is now. It touches nothing and leaves `blocker` alone.
    pub fn is_blocked_by(&self, body: Entity<'_>, other: Entity<'_>) -> bool {
        Contact::between(body, Point::of(body), other) == Contact::Block
    }
}

fn is_exempt(mover: Entity<'_>, other: Entity<'_>) -> bool {
    let (ours, theirs) = (mover.flags(), other.flags());
    let is_owner = ours.contains(Body::NO_GRAVITY)
        && theirs.contains(Body::PLAYER)
        && mover.owner().checked_sub(1) == Some(other.player_index());
    mover.slot() == other.slot()
        || theirs.contains(Body::GONE)
        || (ours & theirs).contains(Body::PLAYER)
        || (mover.kind() == Type::CANNONBALL && theirs.contains(Body::HIT))
        || is_owner
}

fn overlaps(mover: Entity<'_>, at: Point, other: Entity<'_>) -> bool {
    let reach = mover.radius().wrapping_add(other.radius()).to_bits().cast_unsigned();
    let is_near = |gap: Fixed| gap.to_bits().unsigned_abs() < reach;
    let gap = Point::of(other) - at;
    is_near(gap.x) && is_near(gap.y)
}

/// Quirk: the only height test reads the mover's x where z was meant. Without it, a shot far overhead still hits.
fn clears(mover: Entity<'_>, other: Entity<'_>) -> bool {
    mover.flags().contains(Body::HEIGHT_TEST)
        && (mover.x() > other.z().wrapping_add(other.height())
            || mover.x().wrapping_add(mover.height()) < other.z())
}
