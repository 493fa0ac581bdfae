//! The entity pool: stable slots, most-recently-freed reuse and swap-last release, all in constant time.
//!
//! One array of refs is both orders. Its first `live` entries are the live list, and the rest are the free stack, top
//! first. Each slot's pool word holds its generation and its position in that array. A schedule with an order of its
//! own sorts the array just before anyone reads it.

use crate::Entity;
use crate::entity::{KIND, POOL_WORD};
use crate::link::Head;
use crate::schedule::{Notes, Scheduler};
use crate::world::{COUNTERS, Counter};
use camwheel_vm::{Fault, KIND_FIELD, Ref, Slot, SlotMask, WINDOW_WORDS, Window};
use core::cell::Cell;

/// A view of the pool. It reads; a [`Context`](crate::Context) spawns and releases, so that observers hear of it.
#[derive(Clone, Copy, Debug)]
pub struct Pool<'a> {
    /// The slots, up to the end of the last one's window. So a slot exists just if it has a window.
    pub(crate) words: &'a [Cell<i32>],
    pub(crate) order: &'a [Cell<i32>],
    /// The world's, of which the pool keeps the first.
    pub(crate) counters: &'a [Cell<i32>; COUNTERS],
    pub(crate) scheduler: &'static Scheduler,
    pub(crate) notes: Notes<'a>,
    pub(crate) slot_words: u16,
    pub(crate) slot_mask: SlotMask,
    /// Where the host's fields are, unless they are where the host has them.
    pub(crate) links: Option<Head<'a>>,
}

impl<'a> Pool<'a> {
    /// How many slots it has.
    #[inline]
    pub fn capacity(&self) -> u16 {
        self.order.len() as u16
    }

    /// How many are taken.
    #[inline]
    pub fn live_count(&self) -> u16 {
        self.live_counter().get() as u16
    }

    /// The slot that a ref names, unless it is none. Refs that name one slot are equal to the language's `==`.
    #[inline]
    pub fn slot_of(&self, entity: Ref) -> Option<Slot> {
        self.slot_mask.slot(entity)
    }

    /// Which of a ref's bits are its slot.
    #[doc(hidden)]
    pub fn slot_mask(&self) -> SlotMask {
        self.slot_mask
    }

    /// The slot that a ref names, whether it holds that entity, a later one or zeros.
    #[inline]
    pub fn entity(&self, entity: Ref) -> Result<Entity<'a>, Fault> {
        // None wraps round to a slot that no pool has, so one test serves.
        let slot = ((entity.to_word() & self.slot_mask.bits()) as u16).wrapping_sub(1);
        match self.window(slot) {
            Some(words) => {
                Ok(Entity { words, id: entity, slot_mask: self.slot_mask, links: self.links })
            }
            None if entity.is_none() => Err(Fault::NoEntity),
            None => Err(Fault::BadRef(entity)),
        }
    }

    /// The entity that holds a slot now, if any does.
    #[inline]
    pub fn occupant(&self, slot: Slot) -> Option<Entity<'a>> {
        let first = Some(Ref::new(slot, 0)).filter(|_| slot.0 < self.capacity())?;
        self.entity(first).ok()?.occupant(self)
    }

    /// Whether a ref's entity still holds its slot.
    #[inline]
    pub fn is_alive(&self, entity: Ref) -> bool {
        // With the generations cancelled, what is left of the pool word is a position just if they were equal.
        let generation = entity.to_word() & !self.slot_mask.bits();
        self.entity(entity).is_ok_and(|found| {
            ((found.get(POOL_WORD) ^ generation) as u32) < self.live_counter().get() as u32
        })
    }

    /// The entity at a position of the live list.
    #[inline]
    pub fn at_position(&self, position: u16) -> Option<Entity<'a>> {
        self.arrange();
        self.listed(position)
    }

    /// The live entities, in the order of the live list. It follows spawns and releases as they happen, so a release
    /// on the way makes it miss an entity: collect the refs first.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = Entity<'a>> + use<'a> {
        let pool = *self;
        (0..u16::MAX).map_while(move |position| pool.at_position(position))
    }

    /// The free slots, in the order in which they would be handed out.
    pub fn free(&self) -> impl Iterator<Item = Slot> + use<'a> {
        self.arrange();
        let mask = self.slot_mask;
        let free = self.order.iter().skip(self.live_count().into());
        free.filter_map(move |id| mask.slot(Ref::from_word(id.get())))
    }

    /// Checks that the live list and the free stack hold every slot once, and that each slot knows its position.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.live_counter().get() as u32 > u32::from(self.capacity()) {
            return Err("more entities are alive than the pool has slots");
        }
        self.arrange();
        let read = |words: &[Cell<i32>], index: usize| words.get(index).map_or(0, Cell::get);
        self.check_order(
            |position| read(self.order, position),
            |slot| read(self.words, slot * usize::from(self.slot_words)),
        )
    }

    /// A slot names only one position, so if every position's slot names it back, no slot is listed twice or left out.
    pub(crate) fn check_order(
        &self,
        entry_at: impl Fn(usize) -> i32,
        pool_word_of: impl Fn(usize) -> i32,
    ) -> Result<(), &'static str> {
        let agrees = |position: u16| {
            let id = Ref::from_word(entry_at(position.into()));
            let slot = self.slot_of(id).filter(|slot| slot.0 < self.capacity());
            slot.is_some_and(|slot| pool_word_of(slot.0.into()) == self.pool_word(id, position))
        };
        if (0..self.capacity()).all(agrees) {
            Ok(())
        } else {
            Err("the pool's order and its slots disagree")
        }
    }

    /// The entity at a position of the live list as it lies, sorted or not.
    #[inline]
    pub(crate) fn listed(&self, position: u16) -> Option<Entity<'a>> {
        self.entry(position).filter(|_| position < self.live_count())
    }

    /// The slot at a position of the live list or, past its end, of the free stack.
    #[inline]
    pub(crate) fn entry(&self, position: u16) -> Option<Entity<'a>> {
        self.entity(Ref::from_word(self.order.get(usize::from(position))?.get())).ok()
    }

    #[inline(always)]
    #[allow(clippy::indexing_slicing, reason = "there is a word for every counter")]
    pub(crate) fn live_counter(&self) -> &'a Cell<i32> {
        &self.counters[Counter::Live as usize]
    }

    #[inline]
    fn window(&self, slot: u16) -> Option<&'a Window> {
        let start = usize::from(slot) * usize::from(self.slot_words);
        self.words.get(start..start + WINDOW_WORDS)?.first_chunk()
    }

    /// Makes zeroed words an empty pool.
    pub(crate) fn lay_out(&self) {
        (0..self.capacity()).for_each(|slot| self.place(Ref::new(Slot(slot), 0), slot));
    }

    /// Takes a slot of a pool that is not full.
    pub(crate) fn allocate(&self, kind: u16) -> Option<Entity<'a>> {
        self.announce_spawn();
        let position = self.live_count();
        let entity = self.entry(position)?;
        self.live_counter().set(i32::from(position) + 1);
        // A stale ref may have written to the slot while it was free.
        self.wipe(entity.words);
        entity.set(KIND, kind);
        Some(entity)
    }

    /// Frees a slot that [`occupant`](Self::occupant) gave.
    pub(crate) fn deallocate(&self, entity: Entity<'a>) {
        let last_position = self.live_count().wrapping_sub(1);
        let Some(last) = self.order.get(usize::from(last_position)) else { return };
        let last = Ref::from_word(last.get());
        self.announce_release(entity.slot(), entity.position(), last);
        self.place(last, entity.position());
        self.place(self.slot_mask.successor(entity.id), last_position);
        self.live_counter().set(last_position.into());
        self.wipe(entity.words);
    }

    #[inline(never)]
    pub(crate) fn place(&self, id: Ref, position: u16) {
        if let (Some(entry), Ok(entity)) = (self.order.get(usize::from(position)), self.entity(id))
        {
            entry.set(id.to_word());
            entity.set(POOL_WORD, self.pool_word(id, position));
        }
    }

    fn pool_word(&self, id: Ref, position: u16) -> i32 {
        id.to_word() & !self.slot_mask.bits() | i32::from(position)
    }

    #[inline(never)]
    fn wipe(&self, words: &Window) {
        words
            .get(KIND_FIELD.into()..self.slot_words.into())
            .unwrap_or_default()
            .iter()
            .for_each(|word| word.set(0));
    }
}
