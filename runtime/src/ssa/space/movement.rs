//! Moving a body to a point, if there is room for it there.

use super::{Clearance, Contacts, MAX_STEP, Space};
use crate::ssa::bindings::{Body, Fields};
use crate::ssa::map::LineId;
use crate::ssa::math::whole;
use crate::{Entity, Fixed, Ref, Slot};

/// What a floating body loses of its vertical velocity each time that it fails to fit.
const DUCK: Fixed = Fixed::const_from_int(8);

/// What came of [`Space::try_move`]. A move that lacked headroom or met a step has neither a blocker nor a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Whether the body is now at the point.
    pub moved: bool,
    /// The body that stopped it, or none.
    pub blocker: Ref,
    /// The line that stopped it.
    pub wall: Option<LineId>,
}

impl Space<'_> {
    /// Moves a body all the way to a point or not at all, and stores the global `blocker`.
    ///
    /// A body that moves keeps its z, and becomes first in its cell even if it has not changed cells.
    pub fn try_move(
        &mut self,
        body: Entity<'_>,
        x: Fixed,
        y: Fixed,
        ignoring: Option<Slot>,
        contacts: &mut impl Contacts,
    ) -> Move {
        let query = self.query(body, x, y, ignoring, contacts);
        let moved = query.is_clear() && try_to_fit(body, query.clearance);
        if moved {
            body.set_x(x);
            body.set_y(y);
            self.settle(body, query.sector, query.clearance);
        }
        Move { moved, blocker: query.blocker, wall: query.wall }
    }
}

/// Whether a body has headroom and can climb the step. A floating one that cannot may be pushed down.
fn try_to_fit(body: Entity<'_>, clearance: Clearance) -> bool {
    let [floor, ceiling, z, height, max_step] =
        [clearance.floor, clearance.ceiling, whole(body.z()), whole(body.height()), MAX_STEP]
            .map(i32::from);
    if ceiling - floor < height {
        return false;
    }
    let is_too_high = z + height > ceiling;
    // Quirk: a body that is below a high ledge is pushed down too.
    let is_below_ledge = z < floor && clearance.step() > max_step;
    if body.flags().contains(Body::FLOATS) && (is_too_high || is_below_ledge) {
        body.set_vz(body.vz().wrapping_sub(DUCK));
        return false;
    }
    !is_too_high && floor - z <= max_step
}
