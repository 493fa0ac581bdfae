//! Whose turn is next.
//!
//! Each schedule is a table of functions, so that firmware links only the one that it names. What a schedule notes
//! down is not state: between frames it all follows from the pool's order. A schedule sees one pool, and names a slot
//! by its index there.

mod by_slot;
mod live_list;
mod oldest_first;

use crate::data::{DATA_CODE, DataCode};
use crate::pool::{Bank, Keeper};
use camwheel_vm::{Ref, Schedule, Shape};
use core::cell::Cell;

/// The code behind one [`Schedule`], and behind pools, own fields and `data` if it is to have those, for [`Engine::with_scheduler`](crate::Engine::with_scheduler).
#[derive(Debug)]
pub struct Scheduler {
    pub(crate) schedule: Schedule,
    /// Readies a pass, and gives how much of the live list has its turns just as it lies.
    begin: fn(&Bank<'_>) -> i32,
    /// The position of the entity whose turn comes after that part, when the pass has given this many. One past the
    /// live list ends the pass.
    next: fn(&Bank<'_>, u32) -> u16,
    /// The entity in this slot and position is about to be released, and the last of the live list to take its place.
    releasing: fn(&Bank<'_>, u16, u16, Ref),
    own_order: Option<&'static OwnOrder>,
    pub(crate) keeper: Option<&'static Keeper>,
    pub(crate) data: Option<&'static DataCode>,
}

/// What a schedule adds if it does not follow the order that swap-last release leaves.
#[derive(Debug)]
struct OwnOrder {
    /// Brings the slot that a spawn should take to the top of the free stack, and enrols it.
    choose: fn(&Bank<'_>),
    /// Notes a slot's new entity.
    enrol: fn(&Bank<'_>, u16),
    /// Sorts the pool's order.
    sort: fn(&Bank<'_>),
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

    /// The same, also for programs whose controllers have fields of their own.
    #[must_use]
    pub const fn with_own_fields(&self) -> Self {
        Self { keeper: Some(&Keeper::OWN_FIELDS), ..*self }
    }

    /// The same, also for programs with own fields, several pools or a controller's `max`.
    #[must_use]
    pub const fn with_pools(&self) -> Self {
        Self { keeper: Some(&Keeper::POOLS), ..*self }
    }

    /// The same, also for programs that have `data`, and so for those with scripts.
    #[must_use]
    pub const fn with_data(&self) -> Self {
        Self { data: Some(&DATA_CODE), ..*self }
    }

    /// The one for every program of a schedule.
    pub(crate) const fn of(schedule: Schedule) -> &'static Self {
        match schedule {
            Schedule::Fair => &const { Self::FAIR.with_pools().with_data() },
            Schedule::SwapLast => &const { Self::SWAP_LAST.with_pools().with_data() },
            Schedule::OldestFirst => &const { Self::OLDEST_FIRST.with_pools().with_data() },
            Schedule::BySlot => &const { Self::BY_SLOT.with_pools().with_data() },
        }
    }

    /// Whether it has the code that the pools and fields of a program need.
    #[inline(always)]
    pub(crate) fn keeps(&self, shape: &Shape) -> bool {
        match self.keeper {
            None => !shape.totals.has_table(),
            Some(keeper) => keeper.division.is_some() || !shape.totals.is_divided(),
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
pub(crate) const MARKS: usize = 4;
pub(crate) const BITS: usize = i32::BITS as usize;

impl<'a> Notes<'a> {
    /// How many words the first pool of a program needs for them.
    #[inline(always)]
    pub(crate) const fn words(shape: &Shape) -> usize {
        MARKS + Self::table_words(shape.schedule, shape.first_pool().capacity)
    }

    #[inline(always)]
    pub(crate) const fn table_words(schedule: Schedule, capacity: u16) -> usize {
        let slots = capacity as usize;
        match schedule {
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

    /// Whether the order cannot be read just as it lies.
    #[inline(always)]
    pub(crate) fn needs_attention(self) -> bool {
        self.unsorted().get() != 0
    }

    /// Makes every reader of the order take its slow path, where it finds the other pools. No turn is ever due.
    pub(crate) fn divert(self) {
        self.unsorted().set(1);
    }

    /// The part that is due comes first and never grows, so within it the count of turns is the position.
    #[inline(always)]
    pub(crate) fn is_due(self, turns: u32) -> bool {
        turns < self.due().get() as u32
    }

    #[inline(always)]
    pub(crate) fn take_turn(self, turns: u32) {
        self.cursor().set((turns as i32).wrapping_add(1));
    }

    #[inline(always)]
    pub(crate) fn take_if_due(self, turns: u32) -> bool {
        self.is_due(turns).then(|| self.take_turn(turns)).is_some()
    }

    fn clear_table(self) {
        self.table.iter().for_each(|word| word.set(0));
    }
}

pub(crate) fn has_bit(words: &[Cell<i32>], index: usize) -> bool {
    words.get(index / BITS).map_or(0, Cell::get) >> (index % BITS) & 1 != 0
}

/// Sets or clears one bit of a run of words.
pub(crate) fn put_bit(words: &[Cell<i32>], index: usize, is_set: bool) {
    if let Some(word) = words.get(index / BITS) {
        let place = index % BITS;
        word.set(word.get() & !(1 << place) | i32::from(is_set) << place);
    }
}

impl Bank<'_> {
    #[inline(always)]
    pub(crate) fn begin_pass(&self) {
        self.notes.cursor().set(0);
        self.notes.due().set((self.scheduler.begin)(self));
    }

    /// The position whose turn comes after the part that is due. One past the live list ends the pass.
    #[inline(always)]
    pub(crate) fn next_position(&self, turns: u32) -> u16 {
        (self.scheduler.next)(self, turns)
    }

    #[inline(always)]
    fn advance(&self) -> u16 {
        let position = self.notes.cursor().get();
        self.notes.cursor().set(position.wrapping_add(1));
        position as u16
    }

    /// Where a slot is in the pool's order.
    fn position_of(&self, index: u16) -> u16 {
        self.window(index).map_or(NOBODY, |words| self.position_in(words))
    }

    #[inline]
    pub(crate) fn announce_spawn(&self) {
        if let Some(order) = self.scheduler.own_order {
            (order.choose)(self);
        }
    }

    #[inline]
    pub(crate) fn announce_release(&self, index: u16, position: u16, last: Ref) {
        (self.scheduler.releasing)(self, index, position, last);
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
            self.members().for_each(|(id, _)| (order.enrol)(self, self.index_of(id)));
            self.notes.unsorted().set(1);
        }
    }
}
