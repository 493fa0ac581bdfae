//! Whose turn is next.
//!
//! Each schedule is a table of functions, so that firmware links only the one that it names. What a schedule notes
//! down is not state: between frames it all follows from the pool's order.

mod by_slot;
mod live_list;
mod oldest_first;

use crate::{Entity, Pool};
use camwheel_vm::{Ref, Schedule, Shape, Slot};
use core::cell::Cell;

/// The code behind one [`Schedule`], for [`Engine::with_scheduler`](crate::Engine::with_scheduler).
#[derive(Debug)]
pub struct Scheduler {
    pub(crate) schedule: Schedule,
    /// Readies a pass, and gives how much of the live list has its turns just as it lies.
    begin: fn(&Pool<'_>) -> i32,
    /// The position of the entity whose turn comes after that part, when the pass has given this many. One past the
    /// live list ends the pass.
    next: fn(&Pool<'_>, u32) -> u16,
    /// The entity in this slot and position is about to be released, and the last of the live list to take its place.
    releasing: fn(&Pool<'_>, Slot, u16, Ref),
    own_order: Option<&'static OwnOrder>,
}

/// What a schedule adds if it does not follow the order that swap-last release leaves.
#[derive(Debug)]
struct OwnOrder {
    /// Brings the slot that a spawn should take to the top of the free stack, and enrols it.
    choose: fn(&Pool<'_>),
    /// Notes a slot's new entity.
    enrol: fn(&Pool<'_>, Slot),
    /// Sorts the pool's order.
    sort: fn(&Pool<'_>),
}

impl Scheduler {
    /// For `schedule fair;`, which is the default.
    pub const FAIR: &'static Self = &live_list::FAIR;
    /// For `schedule swap_last;`.
    pub const SWAP_LAST: &'static Self = &live_list::SWAP_LAST;
    /// For `schedule oldest_first;`.
    pub const OLDEST_FIRST: &'static Self = &oldest_first::SCHEDULER;
    /// For `schedule by_slot;`.
    pub const BY_SLOT: &'static Self = &by_slot::SCHEDULER;

    pub(crate) const fn of(schedule: Schedule) -> &'static Self {
        match schedule {
            Schedule::Fair => Self::FAIR,
            Schedule::SwapLast => Self::SWAP_LAST,
            Schedule::OldestFirst => Self::OLDEST_FIRST,
            Schedule::BySlot => Self::BY_SLOT,
        }
    }
}

/// A schedule's scratch words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notes<'a> {
    pub(crate) marks: &'a [Cell<i32>; MARKS],
    /// Each schedule says what its table holds.
    pub(crate) table: &'a [Cell<i32>],
}

/// A position that no live entity has.
const NOBODY: u16 = u16::MAX;
const MARKS: usize = 4;
const BITS: usize = i32::BITS as usize;

impl<'a> Notes<'a> {
    /// How many words a program of this shape needs for them.
    #[inline(always)]
    pub(crate) const fn words(shape: Shape) -> usize {
        let slots = shape.capacity as usize;
        MARKS
            + match shape.schedule {
                Schedule::SwapLast => 0,
                Schedule::Fair => slots.div_ceil(BITS),
                Schedule::OldestFirst => slots + 1,
                Schedule::BySlot => slots.div_ceil(BITS) + slots.div_ceil(BITS * BITS),
            }
    }

    #[inline(always)]
    pub(crate) fn new(words: &'a [Cell<i32>]) -> Option<Self> {
        words.split_first_chunk().map(|(marks, table)| Self { marks, table })
    }

    /// How far the pass has come.
    #[inline(always)]
    fn cursor(self) -> &'a Cell<i32> {
        &self.marks[0]
    }

    /// The end of the part of the live list that has its turns just as it lies. It is never past the list's own.
    #[inline(always)]
    fn due(self) -> &'a Cell<i32> {
        &self.marks[1]
    }

    /// How far the pass has come through the table.
    fn sweep(self) -> &'a Cell<i32> {
        &self.marks[2]
    }

    /// Not zero while the pool's order needs sorting.
    #[inline(always)]
    fn unsorted(self) -> &'a Cell<i32> {
        &self.marks[3]
    }

    fn clear_table(self) {
        self.table.iter().for_each(|word| word.set(0));
    }
}

/// Sets or clears one bit of a run of words.
fn put_bit(words: &[Cell<i32>], index: usize, is_set: bool) {
    if let Some(word) = words.get(index / BITS) {
        let place = index % BITS;
        word.set(word.get() & !(1 << place) | i32::from(is_set) << place);
    }
}

impl<'a> Pool<'a> {
    #[inline(always)]
    pub(crate) fn begin_pass(&self) {
        self.notes.cursor().set(0);
        self.notes.due().set((self.scheduler.begin)(self));
    }

    /// The entity whose turn it is, when the pass has given this many.
    #[inline(always)]
    pub(crate) fn next_turn(&self, turns: u32) -> Option<Entity<'a>> {
        self.next_turn_asking(self, turns)
    }

    /// The same, lending the schedule another view of this pool, so that this one need never be in memory.
    #[inline(always)]
    pub(crate) fn next_turn_asking(&self, lent: &Pool<'_>, turns: u32) -> Option<Entity<'a>> {
        // The part that is due comes first and never grows, so within it the count of turns is the position.
        let position = if turns < self.notes.due().get() as u32 {
            self.take_due_turn(turns);
            turns as usize
        } else {
            Some((lent.scheduler.next)(lent, turns))
                .filter(|&next| next < self.live_count())?
                .into()
        };
        self.entity(Ref::from_word(self.order.get(position)?.get())).ok()
    }

    /// The entity whose turn it would be, if that is in the part of the live list that is due.
    #[inline(always)]
    pub(crate) fn due_turn(&self, turns: u32) -> Option<Entity<'a>> {
        let id =
            self.order.get(turns as usize).filter(|_| turns < self.notes.due().get() as u32)?;
        self.entity(Ref::from_word(id.get())).ok()
    }

    /// Gives the turn that [`due_turn`](Self::due_turn) found.
    #[inline(always)]
    pub(crate) fn take_due_turn(&self, turns: u32) {
        self.notes.cursor().set(turns as i32 + 1);
    }

    #[inline(always)]
    fn advance(&self) -> u16 {
        let position = self.notes.cursor().get();
        self.notes.cursor().set(position.wrapping_add(1));
        position as u16
    }

    /// Where a slot is in the pool's order.
    fn position_of(&self, slot: Slot) -> u16 {
        self.entity(Ref::new(slot, 0)).map_or(NOBODY, Entity::position)
    }

    #[inline]
    pub(crate) fn announce_spawn(&self) {
        if let Some(order) = self.scheduler.own_order {
            (order.choose)(self);
        }
    }

    #[inline]
    pub(crate) fn announce_release(&self, slot: Slot, position: u16, last: Ref) {
        (self.scheduler.releasing)(self, slot, position, last);
    }

    /// Puts the live list and the free stack in the schedule's order.
    #[inline]
    pub(crate) fn arrange(&self) {
        if self.notes.unsorted().get() != 0
            && let Some(order) = self.scheduler.own_order
        {
            self.notes.unsorted().set(0);
            (order.sort)(self);
        }
    }

    /// Writes the notes afresh, after the pool's order has been replaced.
    pub(crate) fn retake_notes(&self) {
        if let Some(order) = self.scheduler.own_order {
            self.notes.clear_table();
            (0..self.live_count())
                .filter_map(|position| self.listed(position))
                .for_each(|entity| (order.enrol)(self, entity.slot()));
            self.notes.unsorted().set(1);
        }
    }

    /// Gives a slot a position, whoever had it.
    fn place_slot(&self, slot: Slot, position: u16) {
        if let Ok(entity) = self.entity(Ref::new(slot, 0)) {
            self.place(entity.current_id(), position);
        }
    }
}
