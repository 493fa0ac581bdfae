//! `oldest_first`: a ring that links the entities in order of spawning.
//!
//! The table has a word of links for the ring's head, then one for each slot. The cursor is the link that has just had
//! its turn.

use super::{NOBODY, OwnOrder, Scheduler};
use crate::pool::Bank;
use camwheel_vm::{Ref, Schedule};
use core::cell::Cell;
use core::iter::successors;

pub(super) const SCHEDULER: Scheduler = Scheduler {
    schedule: Schedule::OldestFirst,
    begin: |_| 0,
    next,
    releasing,
    own_order: Some(&OwnOrder { choose, enrol, sort }),
    keeper: None,
    data: None,
};

/// A place in the ring: a slot plus one, or the head.
#[derive(Clone, Copy)]
struct Link(u16);

impl Link {
    const HEAD: Self = Self(0);

    fn of(slot: u16) -> Self {
        Self(slot.wrapping_add(1))
    }

    fn slot(self) -> Option<u16> {
        self.0.checked_sub(1)
    }

    fn word<'a>(self, pool: &Bank<'a>) -> Option<&'a Cell<i32>> {
        pool.notes.table.get(usize::from(self.0))
    }

    fn older(self, pool: &Bank<'_>) -> Self {
        Self((self.word(pool).map_or(0, Cell::get) >> 16) as u16)
    }

    fn younger(self, pool: &Bank<'_>) -> Self {
        Self(self.word(pool).map_or(0, Cell::get) as u16)
    }
}

fn join(pool: &Bank<'_>, older: Link, younger: Link) {
    if let Some((first, second)) = older.word(pool).zip(younger.word(pool)) {
        first.update(|links| links & !0xFFFF | i32::from(younger.0));
        second.update(|links| links & 0xFFFF | i32::from(older.0) << 16);
    }
}

/// Entities that keep replacing themselves would never let the pass end, so it stops where the frame's bound does.
fn next(pool: &Bank<'_>, turns: u32) -> u16 {
    let link = Link(pool.notes.cursor().get() as u16).younger(pool);
    pool.notes.cursor().set(link.0.into());
    let slot = link.slot().filter(|_| turns < 2 * u32::from(pool.capacity()));
    slot.map_or(NOBODY, |slot| pool.position_of(slot))
}

fn releasing(pool: &Bank<'_>, slot: u16, _: u16, _: Ref) {
    let (link, cursor) = (Link::of(slot), pool.notes.cursor());
    if cursor.get() == i32::from(link.0) {
        cursor.set(link.older(pool).0.into());
    }
    join(pool, link.older(pool), link.younger(pool));
    pool.notes.unsorted().set(1);
}

fn choose(pool: &Bank<'_>) {
    if let Some(top) = pool.entry(pool.live_count()) {
        enrol(pool, pool.index_of(top));
    }
}

fn enrol(pool: &Bank<'_>, slot: u16) {
    join(pool, Link::HEAD.older(pool), Link::of(slot));
    join(pool, Link::of(slot), Link::HEAD);
}

fn sort(pool: &Bank<'_>) {
    let ring = successors(Some(Link::HEAD.younger(pool)), |link| Some(link.younger(pool)));
    for (position, slot) in (0..pool.live_count()).zip(ring.map_while(Link::slot)) {
        pool.place_index(slot, position);
    }
}
