//! Which pickups a player's move has touched. The controllers decide what comes of each.

use crate::ssa::bindings::Type;
use crate::ssa::kinds::is_player;
use crate::ssa::space::{Cells, Contacts, Space};
use crate::{Entity, Pool, Ref, Slot};

/// The pickups of a player's latest move, in the order in which it first met them.
///
/// It is cleared as a frame begins, and so is no part of the state.
#[derive(Clone, Debug, Default)]
pub(super) struct Touched {
    pickups: heapless::Vec<Touch, { Cells::MAX_BODIES }>,
    /// How many have been handed out.
    given: usize,
    /// The last of those, and the grid cell where it lay.
    latest: Option<(Ref, Option<(u8, u8)>)>,
}

#[derive(Clone, Copy, Debug)]
struct Touch {
    slot: u8,
    /// The searches that reach it. A move searches at least once for each tick.
    searches: u8,
}

impl Touched {
    pub fn clear(&mut self) {
        self.pickups.clear();
        (self.given, self.latest) = (0, None);
    }

    /// Ready for a move. Only a player's replaces the last.
    pub fn by(&mut self, mover: Entity<'_>) -> &mut Self {
        if is_player(mover.kind()) {
            self.clear();
        }
        self
    }

    /// The next pickup. If the last one was taken, it ended a search of its cell, which those behind it then lose.
    pub fn next(&mut self, space: &Space<'_>) -> Ref {
        let pool = space.world.pool();
        let emptied =
            self.latest.take().filter(|&(id, _)| !pool.is_alive(id)).map(|(_, cell)| cell);
        for touch in self.pickups.iter_mut().skip(self.given) {
            if touch.body(pool).is_some_and(|body| Some(space.cell_of(body)) == emptied) {
                touch.searches = touch.searches.saturating_sub(1);
            }
        }
        while let Some(touch) = self.pickups.get(self.given) {
            self.given += 1;
            if let Some(pickup) = touch.body(pool).filter(|_| touch.searches > 0) {
                self.latest = Some((pickup.id(), space.cell_of(pickup)));
                return pickup.id();
            }
        }
        Ref::NONE
    }
}

impl Touch {
    fn body<'p>(self, pool: &Pool<'p>) -> Option<Entity<'p>> {
        pool.occupant(Slot(self.slot.into())).filter(|body| body.kind() == Type::PICKUP)
    }
}

impl Contacts for Touched {
    fn touch(&mut self, mover: Entity<'_>, pickup: Entity<'_>) -> bool {
        if is_player(mover.kind()) {
            // Only slots below `Cells::MAX_BODIES` are in the map, so it fits and there is room.
            let slot = pickup.slot().0 as u8;
            match self.pickups.iter_mut().find(|touch| touch.slot == slot) {
                Some(touch) => touch.searches = touch.searches.saturating_add(1),
                None => _ = self.pickups.push(Touch { slot, searches: 1 }),
            }
        }
        false
    }
}
