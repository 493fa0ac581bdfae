//! `by_slot`: the lowest free slot for a spawn, and one pass by rising slot.
//!
//! The table has a bit for each slot that is taken, then a bit for each of those words that is full, so that a spawn
//! reads at most 65 words. The cursor is the next slot to look at.

use super::{BITS, NOBODY, OwnOrder, Scheduler, has_bit, put_bit};
use crate::pool::Bank;
use camwheel_vm::Schedule;
use core::cell::Cell;

pub(super) const SCHEDULER: Scheduler = Scheduler {
    schedule: Schedule::BySlot,
    begin: |_| 0,
    next,
    releasing: |pool, slot, _, _| mark(pool, slot, false),
    own_order: Some(&OwnOrder { choose, enrol: |pool, slot| mark(pool, slot, true), sort }),
    keeper: None,
    data: None,
};

const FULL: i32 = !0;

/// The bits of the taken slots, and those of the full words.
fn levels<'a>(pool: &Bank<'a>) -> (&'a [Cell<i32>], &'a [Cell<i32>]) {
    let words = usize::from(pool.capacity()).div_ceil(BITS);
    pool.notes.table.split_at_checked(words).unwrap_or_default()
}

fn next(pool: &Bank<'_>, _: u32) -> u16 {
    while pool.notes.cursor().get() < i32::from(pool.capacity()) {
        let position = pool.position_of(pool.advance());
        if position < pool.live_count() {
            return position;
        }
    }
    NOBODY
}

fn mark(pool: &Bank<'_>, slot: u16, is_taken: bool) {
    let ((taken, full), slot) = (levels(pool), usize::from(slot));
    put_bit(taken, slot, is_taken);
    put_bit(full, slot / BITS, taken.get(slot / BITS).map(Cell::get) == Some(FULL));
    pool.notes.unsorted().set(1);
}

fn lowest_free(pool: &Bank<'_>) -> Option<u16> {
    let (taken, full) = levels(pool);
    let (group, bits) = full.iter().enumerate().find(|(_, bits)| bits.get() != FULL)?;
    let word = group * BITS + bits.get().trailing_ones() as usize;
    let slot = word * BITS + taken.get(word)?.get().trailing_ones() as usize;
    Some(slot as u16).filter(|&slot| slot < pool.capacity())
}

fn choose(pool: &Bank<'_>) {
    if let Some((top, lowest)) = pool.entry(pool.live_count()).zip(lowest_free(pool)) {
        pool.place(top, pool.position_of(lowest));
        pool.place_index(lowest, pool.live_count());
        mark(pool, lowest, true);
    }
}

fn sort(pool: &Bank<'_>) {
    let (taken, _) = levels(pool);
    let (mut live, mut free) = (0, pool.live_count());
    for slot in 0..pool.capacity() {
        let next = if has_bit(taken, slot.into()) { &mut live } else { &mut free };
        pool.place_index(slot, *next);
        *next = next.wrapping_add(1);
    }
}
