//! The two schedules that follow the live list.
//!
//! A release moves the last entity into the gap. If the pass has left that place behind, `swap_last` never comes back
//! to it. `fair` sets the moved entity's bit in its table, and gives it its turn after the others that were due.

use super::{BITS, NOBODY, Scheduler, put_bit};
use crate::pool::Bank;
use camwheel_vm::{Ref, Schedule};

pub(super) const SWAP_LAST: Scheduler = Scheduler {
    schedule: Schedule::SwapLast,
    begin: |pool| pool.live.get(),
    next: |pool, _| pool.advance(),
    releasing: |pool, _, _, _| pool.notes.due().update(|due| due.min(pool.live.get() - 1)),
    own_order: None,
    keeper: None,
    data: None,
};

pub(super) const FAIR: Scheduler = Scheduler {
    schedule: Schedule::Fair,
    begin,
    next,
    releasing,
    own_order: None,
    keeper: None,
    data: None,
};

fn begin(pool: &Bank<'_>) -> i32 {
    // A pass that failed may have left turns owing.
    pool.notes.clear_table();
    pool.notes.sweep().set(0);
    pool.live.get()
}

/// Those that are owed a turn, by slot; then the new ones, while the frame's bound has room.
fn next(pool: &Bank<'_>, turns: u32) -> u16 {
    let sweep = pool.notes.sweep();
    while let Some(owed) = pool.notes.table.get(sweep.get() as usize) {
        let bits = owed.get();
        if bits != 0 {
            owed.set(bits & bits.wrapping_sub(1));
            let slot = sweep.get() as usize * BITS + bits.trailing_zeros() as usize;
            return pool.position_of(slot as u16);
        }
        sweep.update(|word| word + 1);
    }
    if turns < u32::from(pool.capacity()) { pool.advance() } else { NOBODY }
}

fn releasing(pool: &Bank<'_>, slot: u16, position: u16, last: Ref) {
    let (notes, last_position) = (pool.notes, pool.live.get() - 1);
    put_bit(notes.table, slot.into(), false);
    if last_position < notes.due().get() {
        notes.due().set(last_position);
        let cursor = notes.cursor().get();
        if i32::from(position) < cursor && cursor <= last_position {
            put_bit(notes.table, pool.index_of(last).into(), true);
        }
    }
}
