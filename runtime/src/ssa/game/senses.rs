//! What a controller asks about its surroundings (recovered).

use super::{Ssa, Stage};
use crate::ssa::bindings::{Body, Fields};
use crate::ssa::kinds::is_ordinary_enemy;
use crate::ssa::map::SectorId;
use crate::ssa::math::whole;
use crate::{Entity, Fixed, Pool, Ref};

/// Floor colours that kill. The second does so only in the Roman levels.
const DEADLY: u8 = 255;
const DEADLY_IN_ROME: u8 = 35;
const LAST_EGYPTIAN_MAP: u8 = 5;

impl Stage<'_> {
    /// Whether a sector's floor kills a player who stands on it.
    pub fn is_deadly(&self, sector: SectorId) -> bool {
        self.map.sector(sector).is_some_and(|sector| {
            sector.floor_color == DEADLY
                || sector.floor_color == DEADLY_IN_ROME && self.map_index > LAST_EGYPTIAN_MAP
        })
    }
}

impl Ssa<'_> {
    /// Whether a body stands on a deadly floor, or is under a closing door at the point that this frame samples.
    pub(super) fn is_on_hazard(&self, body: Entity<'_>, frame: u32) -> bool {
        let (map, sector) = (&self.stage.map, SectorId(body.sector()));
        let closing = self.state.movers.closing();
        self.stage.is_deadly(sector) && whole(body.z()) == self.state.heights.floor(sector)
            || !closing.is_empty() && {
                let (x, y) = sample_point(body, frame);
                closing.contains(&map.sector_at(x, y))
            }
    }
}

/// The centre, then the corners, then the corners of a square half the size, round and round; cut short at 16 frames.
fn sample_point(body: Entity<'_>, frame: u32) -> (Fixed, Fixed) {
    let Some(corner) = (frame % 16 % 9).checked_sub(1) else { return (body.x(), body.y()) };
    let reach = if corner < 4 { body.radius() } else { body.radius() / 2 };
    let offset = |centre: Fixed, bit: u32| {
        if corner & bit == 0 { centre.wrapping_sub(reach) } else { centre.wrapping_add(reach) }
    };
    (offset(body.x(), 1), offset(body.y(), 2))
}

/// Dormant, dying and converted enemies all count, and bosses do not. The earliest in the live list wins a tie.
pub(super) fn nearest_enemy(pool: &Pool<'_>, seeker: Entity<'_>) -> Ref {
    let square = |from: Fixed, to: Fixed| i32::from(whole(to.wrapping_sub(from))).pow(2);
    let others = pool.live().filter(|other| {
        is_ordinary_enemy(other.kind())
            && other.slot() != seeker.slot()
            && !other.flags().contains(Body::GONE)
    });
    let measured = others.map(|other| {
        (square(seeker.x(), other.x()).wrapping_add(square(seeker.y(), other.y())), other.id())
    });
    measured
        .filter(|&(measure, _)| measure < i32::MAX)
        .min_by_key(|&(measure, _)| measure)
        .map_or(Ref::NONE, |(_, id)| id)
}
