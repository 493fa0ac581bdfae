//! One slot of the pool.

use crate::link::{Head, rarely};
use crate::word::{Array, Field, Word};
use camwheel_vm::{KIND_FIELD, POOL_FIELD, Ref, STATE_FIELD, Slot, SlotMask, Window, word};
use core::cell::Cell;

pub(crate) const POOL_WORD: Field<i32> = Field::at(POOL_FIELD);
pub(crate) const KIND: Field<u16> = Field::at(KIND_FIELD);
const STATE: Field<u8> = Field::at(STATE_FIELD);

/// The words of one slot, shared with bytecode.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(crate) words: &'a Window,
    pub(crate) id: Ref,
    pub(crate) slot_mask: SlotMask,
    pub(crate) links: Option<Head<'a>>,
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
        self.slot_mask.slot(self.id).unwrap_or(Slot(0))
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> u16 {
        self.get(KIND)
    }

    /// Changes its kind, which cancels its wait, and nothing else. For a program with several pools, a `max` or a
    /// controller's own fields, call [`Pool::set_kind`](crate::Pool::set_kind) instead.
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

    /// A field's value; zero if the program lacks it.
    #[inline(always)]
    pub fn get<T: Word>(self, field: Field<T>) -> T {
        T::from_word(place(self, field).map_or(0, Cell::get))
    }

    /// Writes a field, unless the program lacks it.
    #[inline(always)]
    pub fn set<T: Word>(self, field: Field<T>, value: T) {
        if let Some(place) = place(self, field) {
            place.set(value.to_word());
        }
    }

    /// The array field that begins at `first`.
    #[inline(always)]
    pub fn array<T: Word>(self, first: Field<T>, length: u8) -> Array<'a, T> {
        match self.links.zip(first.link) {
            None => Array::within(self.words, first.word.into(), length.into()),
            Some((links, link)) => {
                Array::linked(self.words, links.words(link, length.into()), length.into(), &[])
            }
        }
    }

    #[inline]
    pub(crate) fn position(self) -> u16 {
        (self.get(POOL_WORD) & self.slot_mask.bits()) as u16
    }

    /// The ref of whoever holds its slot now, or will hold it next.
    #[inline]
    pub(crate) fn current_id(self) -> Ref {
        let mask = self.slot_mask.bits();
        Ref::from_word(self.get(POOL_WORD) & !mask | self.id.to_word() & mask)
    }
}

#[inline(always)]
fn place<T>(entity: Entity<'_>, field: Field<T>) -> Option<&Cell<i32>> {
    match entity.links.zip(field.link) {
        None => Some(word(entity.words, field.word)),
        Some((links, link)) => {
            rarely();
            links.field(link).map(|index| word(entity.words, index))
        }
    }
}

impl core::fmt::Debug for Entity<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "slot {} (kind {:#x}, state {})", self.slot().0, self.kind(), self.state())
    }
}
