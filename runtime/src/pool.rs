//! The entity pool: stable slots, most-recently-freed reuse and swap-last release, all in constant time.
//!
//! One array of refs is both orders. Its first `live` entries are the live list, and the rest are the free stack, top
//! first. Each slot's pool word holds its generation and its position in that array.

use crate::word::{Array, Field, Word};
use camwheel_vm::{
    Fault, KIND_FIELD, POOL_FIELD, Ref, STATE_FIELD, Slot, WINDOW_WORDS, Window, word,
};
use core::cell::Cell;

/// A view of the pool. It reads; a [`Context`](crate::Context) spawns and releases, so that observers hear of it.
#[derive(Clone, Copy, Debug)]
pub struct Pool<'a> {
    /// The slots, up to the end of the last one's window. So a slot exists just if it has a window.
    pub(crate) words: &'a [Cell<i32>],
    pub(crate) order: &'a [Cell<i32>],
    pub(crate) live: &'a Cell<i32>,
    pub(crate) slot_words: u16,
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
        self.live.get() as u16
    }

    /// The slot that a ref names, whether it holds that entity, a later one or zeros.
    #[inline]
    pub fn entity(&self, entity: Ref) -> Result<Entity<'a>, Fault> {
        // None wraps round to a slot that no pool has, so one test serves.
        let slot = (entity.to_word() as u16).wrapping_sub(1);
        match self.window(slot) {
            Some(words) => Ok(Entity { words, id: entity }),
            None if entity.is_none() => Err(Fault::NoEntity),
            None => Err(Fault::BadRef(entity)),
        }
    }

    /// The entity that holds a slot now, if any does.
    #[inline]
    pub fn occupant(&self, slot: Slot) -> Option<Entity<'a>> {
        self.at_position(self.entity(Ref::new(slot, 0)).ok()?.position())
    }

    /// Whether a ref's entity still holds its slot.
    #[inline]
    pub fn is_alive(&self, entity: Ref) -> bool {
        self.entity(entity).is_ok_and(|found| {
            found.generation() == entity.generation() && found.position() < self.live_count()
        })
    }

    /// The entity at a position of the live list.
    #[inline]
    pub fn at_position(&self, position: u16) -> Option<Entity<'a>> {
        let id = self.order.get(usize::from(position)).filter(|_| position < self.live_count())?;
        self.entity(Ref::from_word(id.get())).ok()
    }

    /// The live entities in run order. Like the scheduler, it follows spawns and releases as they happen.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = Entity<'a>> + use<'a> {
        let pool = *self;
        (0..u16::MAX).map_while(move |position| pool.at_position(position))
    }

    /// The free slots, in the order in which they would be handed out.
    pub fn free(&self) -> impl Iterator<Item = Slot> + use<'a> {
        self.order
            .iter()
            .skip(self.live_count().into())
            .filter_map(|id| Ref::from_word(id.get()).slot())
    }

    /// Checks that the live list and the free stack hold every slot once, and that each slot knows its position.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.live.get() as u32 > u32::from(self.capacity()) {
            return Err("more entities are alive than the pool has slots");
        }
        let read = |words: &[Cell<i32>], index: usize| words.get(index).map_or(0, Cell::get);
        check_order(
            self.order.len(),
            |position| read(self.order, position),
            |slot| read(self.words, slot * usize::from(self.slot_words)),
        )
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

    pub(crate) fn allocate(&self, kind: u16) -> Option<Entity<'a>> {
        let position = self.live_count();
        let entity =
            self.entity(Ref::from_word(self.order.get(usize::from(position))?.get())).ok()?;
        self.live.set(i32::from(position) + 1);
        // A stale ref may have written to the slot while it was free.
        self.wipe(entity);
        entity.set(KIND, kind);
        Some(entity)
    }

    /// Frees a slot that [`occupant`](Self::occupant) gave.
    pub(crate) fn deallocate(&self, entity: Entity<'a>) {
        let last_position = self.live_count().wrapping_sub(1);
        let (Some(last), Some(slot)) = (self.at_position(last_position), entity.id.slot()) else {
            return;
        };
        self.place(last.id, entity.position());
        self.place(Ref::new(slot, entity.id.generation().wrapping_add(1)), last_position);
        self.live.set(last_position.into());
        self.wipe(entity);
    }

    fn place(&self, id: Ref, position: u16) {
        if let (Some(entry), Ok(entity)) = (self.order.get(usize::from(position)), self.entity(id))
        {
            entry.set(id.to_word());
            entity.set(POOL_WORD, pool_word(id, position));
        }
    }

    fn wipe(&self, entity: Entity<'a>) {
        entity
            .words
            .get(KIND_FIELD.into()..self.slot_words.into())
            .unwrap_or_default()
            .iter()
            .for_each(|word| word.set(0));
    }
}

fn pool_word(id: Ref, position: u16) -> i32 {
    i32::from(id.generation()) << 16 | i32::from(position)
}

/// A slot names only one position, so if every position's slot names it back, no slot is listed twice or left out.
pub(crate) fn check_order(
    capacity: usize,
    entry_at: impl Fn(usize) -> i32,
    pool_word_of: impl Fn(usize) -> i32,
) -> Result<(), &'static str> {
    let agrees = |position: usize| {
        let id = Ref::from_word(entry_at(position));
        let slot = id.slot().map(|slot| usize::from(slot.0)).filter(|&slot| slot < capacity);
        slot.is_some_and(|slot| pool_word_of(slot) == pool_word(id, position as u16))
    };
    if (0..capacity).all(agrees) { Ok(()) } else { Err("the pool's order and its slots disagree") }
}

const POOL_WORD: Field<i32> = Field::at(POOL_FIELD);
const KIND: Field<u16> = Field::at(KIND_FIELD);
const STATE: Field<u8> = Field::at(STATE_FIELD);

/// The words of one slot, shared with bytecode.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(crate) words: &'a Window,
    id: Ref,
}

impl<'a> Entity<'a> {
    /// The ref by which it was reached.
    #[inline]
    pub fn id(self) -> Ref {
        self.id
    }

    /// Its slot.
    #[inline]
    pub fn slot(self) -> Slot {
        self.id.slot().unwrap_or(Slot(0))
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> u16 {
        self.get(KIND)
    }

    /// Changes its kind, which cancels its wait.
    #[inline]
    pub fn set_kind(self, kind: u16) {
        self.set(KIND, kind);
        self.set_state(self.state());
    }

    /// Its state.
    #[inline]
    pub fn state(self) -> u8 {
        self.get(STATE)
    }

    /// Changes its state, which cancels its wait.
    #[inline]
    pub fn set_state(self, state: u8) {
        self.set(STATE, state);
    }

    /// A field's value.
    #[inline]
    pub fn get<T: Word>(self, field: Field<T>) -> T {
        T::from_word(word(self.words, field.0).get())
    }

    /// Writes a field.
    #[inline]
    pub fn set<T: Word>(self, field: Field<T>, value: T) {
        word(self.words, field.0).set(value.to_word());
    }

    /// The array field that begins at `first`.
    #[inline]
    pub fn array<T: Word>(self, first: Field<T>, length: u8) -> Array<'a, T> {
        Array::within(self.words, first.0.into(), length.into())
    }

    #[inline]
    pub(crate) fn position(self) -> u16 {
        self.get(POOL_WORD) as u16
    }

    #[inline]
    fn generation(self) -> u16 {
        Ref::from_word(self.get(POOL_WORD)).generation()
    }
}

impl core::fmt::Debug for Entity<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "slot {} (kind {:#x}, state {})", self.slot().0, self.kind(), self.state())
    }
}
