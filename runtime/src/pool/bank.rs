//! One pool: stable slots, most-recently-freed reuse and swap-last release, all in constant time.
//!
//! One array of refs is both orders. Its first `live` entries are the live list, and the rest are the free stack, top
//! first. Each slot's pool word holds its generation and its position in that array. A schedule with an order of its
//! own sorts the array just before anyone reads it.

use crate::schedule::{Notes, Scheduler};
use camwheel_vm::{KIND_FIELD, POOL_FIELD, Ref, Slot, SlotMask, WINDOW_WORDS, Window, word};
use core::cell::Cell;
use core::ops::Range;

/// An entity, without what a host needs to reach its fields.
pub(crate) type Member<'a> = (Ref, &'a Window);

/// A view of one pool. It and its schedule count the slots from its own first: such a number is an *index*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bank<'a> {
    /// The slots, up to the end of the last one's window. So a slot exists just if it has a window.
    pub words: &'a [Cell<i32>],
    pub order: &'a [Cell<i32>],
    pub live: &'a Cell<i32>,
    pub scheduler: &'static Scheduler,
    pub notes: Notes<'a>,
    pub slot_words: u16,
    /// What the slot's bits hold in a ref to index 0.
    pub first_number: u16,
    pub slot_mask: SlotMask,
}

impl<'a> Bank<'a> {
    /// The words from the first slot to the end of the last one's window.
    #[inline(always)]
    pub const fn span(capacity: u16, slot_words: u16) -> usize {
        (capacity as usize * slot_words as usize + WINDOW_WORDS).saturating_sub(slot_words as usize)
    }

    #[inline]
    pub fn capacity(&self) -> u16 {
        self.order.len() as u16
    }

    #[inline]
    pub fn live_count(&self) -> u16 {
        self.live.get() as u16
    }

    pub fn slot_numbers(&self) -> Range<u16> {
        let first = self.first_number.wrapping_sub(1);
        first..first.wrapping_add(self.capacity())
    }

    /// The words of its slots, free ones too.
    #[inline]
    pub fn slots(&self) -> &'a [Cell<i32>] {
        self.words.get(..self.order.len() * usize::from(self.slot_words)).unwrap_or_default()
    }

    #[inline(always)]
    pub fn window(&self, index: u16) -> Option<&'a Window> {
        let start = usize::from(index) * usize::from(self.slot_words);
        self.words.get(start..start + WINDOW_WORDS)?.first_chunk()
    }

    /// The window of a ref, for a caller that knows this to be the first pool.
    #[inline(always)]
    pub fn window_as_first(&self, id: Ref) -> Option<&'a Window> {
        self.window(((id.to_word() & self.slot_mask.bits()) as u16).wrapping_sub(1))
    }

    /// A ref of another pool, or none, gives an index that has no window.
    #[inline(always)]
    pub fn index_of(&self, id: Ref) -> u16 {
        ((id.to_word() & self.slot_mask.bits()) as u16).wrapping_sub(self.first_number)
    }

    /// The ref at a position of the live list as it lies, sorted or not, or past its end of the free stack.
    #[inline(always)]
    pub fn entry(&self, position: u16) -> Option<Ref> {
        self.order.get(usize::from(position)).map(|id| Ref::from_word(id.get()))
    }

    /// The live entities as they lie.
    #[inline(always)]
    pub fn members(&self) -> impl DoubleEndedIterator<Item = Member<'a>> {
        let live = self.order.get(..self.live_count().into()).unwrap_or_default();
        live.iter().filter_map(|id| {
            let id = Ref::from_word(id.get());
            Some((id, self.window(self.index_of(id))?))
        })
    }

    #[inline(always)]
    pub fn position_in(&self, words: &Window) -> u16 {
        (word(words, POOL_FIELD).get() & self.slot_mask.bits()) as u16
    }

    /// Checks that the live list and the free stack hold every slot once, and that each slot knows its position.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.live.get() as u32 > u32::from(self.capacity()) {
            return Err("more entities are alive than the pool has slots");
        }
        self.arrange();
        let read = |words: &[Cell<i32>], index: usize| words.get(index).map_or(0, Cell::get);
        // A slot names only one position, so if every position's slot names it back, no slot is listed twice or left out.
        let agrees = |position: u16| {
            let id = Ref::from_word(read(self.order, position.into()));
            let index = self.index_of(id);
            let pool_word = read(self.words, usize::from(index) * usize::from(self.slot_words));
            index < self.capacity() && pool_word == self.pool_word(id, position)
        };
        if (0..self.capacity()).all(agrees) {
            Ok(())
        } else {
            Err("the pool's order and its slots disagree")
        }
    }

    /// Makes zeroed words an empty pool.
    pub fn lay_out(&self) {
        (0..self.capacity()).for_each(|index| self.place(self.first_ref(index), index));
    }

    /// Takes a slot of a pool that is not full.
    pub fn allocate(&self, kind: u16) -> Option<Member<'a>> {
        self.announce_spawn();
        let position = self.live_count();
        let id = self.entry(position)?;
        let words = self.window(self.index_of(id))?;
        self.live.set(i32::from(position) + 1);
        // A stale ref may have written to the slot while it was free.
        self.wipe(words);
        word(words, KIND_FIELD).set(kind.into());
        Some((id, words))
    }

    /// Frees the slot of a live entity.
    pub fn deallocate(&self, id: Ref, words: &Window) {
        let (position, last_position) =
            (self.position_in(words), self.live_count().wrapping_sub(1));
        let Some(last) = self.entry(last_position) else { return };
        self.announce_release(self.index_of(id), position, last);
        self.place(last, position);
        self.place(self.slot_mask.successor(id), last_position);
        self.live.set(last_position.into());
        self.wipe(words);
    }

    #[inline(never)]
    pub fn place(&self, id: Ref, position: u16) {
        if let Some(entry) = self.order.get(usize::from(position))
            && let Some(words) = self.window(self.index_of(id))
        {
            entry.set(id.to_word());
            word(words, POOL_FIELD).set(self.pool_word(id, position));
        }
    }

    /// Gives a slot a position, whoever had it.
    pub fn place_index(&self, index: u16, position: u16) {
        if let Some(words) = self.window(index) {
            let generation = word(words, POOL_FIELD).get() & !self.slot_mask.bits();
            self.place(Ref::from_word(generation | self.first_ref(index).to_word()), position);
        }
    }

    /// The ref of the first entity ever to hold a slot.
    #[inline(always)]
    fn first_ref(&self, index: u16) -> Ref {
        Ref::new(Slot(self.first_number.wrapping_sub(1).wrapping_add(index)), 0)
    }

    fn pool_word(&self, id: Ref, position: u16) -> i32 {
        id.to_word() & !self.slot_mask.bits() | i32::from(position)
    }

    #[inline(never)]
    fn wipe(&self, words: &Window) {
        clear(words, KIND_FIELD.into()..self.slot_words.into());
    }
}

#[inline(always)]
pub(super) fn clear(words: &[Cell<i32>], range: Range<usize>) {
    words.get(range).unwrap_or_default().iter().for_each(|word| word.set(0));
}

#[inline(always)]
pub(crate) fn kind_in(words: &Window) -> u16 {
    word(words, KIND_FIELD).get() as u16
}
