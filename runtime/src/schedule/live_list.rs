//! The two schedules that follow the live list.
//!
//! A release moves the last entity into the gap. If the pass has left that place behind, `swap_last` never comes back
//! to it. `fair` sets the moved entity's bit in its table, and gives it its turn after the others that were due.

use super::{BITS, NOBODY, Scheduler, put_bit};
use crate::Pool;
use camwheel_vm::{Ref, Schedule, Slot};

pub(super) const SWAP_LAST: Scheduler = Scheduler {
    schedule: Schedule::SwapLast,
    begin: |pool| pool.live_counter().get(),
    next: |pool, _| pool.advance(),
    releasing: |pool, _, _, _| {
        pool.notes.due().update(|due| due.min(pool.live_counter().get() - 1))
    },
    own_order: None,
};

pub(super) const FAIR: Scheduler =
    Scheduler { schedule: Schedule::Fair, begin, next, releasing, own_order: None };

fn begin(pool: &Pool<'_>) -> i32 {
    // A pass that failed may have left turns owing.
    pool.notes.clear_table();
    pool.notes.sweep().set(0);
    pool.live_counter().get()
}

/// Those that are owed a turn, by slot; then the new ones, while the frame's bound has room.
fn next(pool: &Pool<'_>, turns: u32) -> u16 {
    let sweep = pool.notes.sweep();
    while let Some(owed) = pool.notes.table.get(sweep.get() as usize) {
        let bits = owed.get();
        if bits != 0 {
            owed.set(bits & bits.wrapping_sub(1));
            let slot = sweep.get() as usize * BITS + bits.trailing_zeros() as usize;
            return pool.position_of(Slot(slot as u16));
        }
        sweep.update(|word| word + 1);
    }
    if turns < u32::from(pool.capacity()) { pool.advance() } else { NOBODY }
}

fn releasing(pool: &Pool<'_>, slot: Slot, position: u16, last: Ref) {
    let (notes, last_position) = (pool.notes, pool.live_counter().get() - 1);
    put_bit(notes.table, slot.0.into(), false);
    if last_position < notes.due().get() {
        notes.due().set(last_position);
        let cursor = notes.cursor().get();
        if i32::from(position) < cursor
            && cursor <= last_position
            && let Some(moved) = pool.slot_of(last)
        {
            put_bit(notes.table, moved.0.into(), true);
        }
    }
}
