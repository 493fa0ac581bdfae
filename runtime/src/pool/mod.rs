//! The entities: stable slots in one or more pools, seen as a whole.
//!
//! The first pool is reached directly. Whatever else a program has lies behind a [`Directory`] in the state and a
//! [`Division`]'s table of functions, so that a program with one pool and no `max` neither runs nor links it.

mod bank;
mod directory;
mod division;
mod kinds;
mod turns;

pub(crate) use bank::{Bank, kind_in};
pub(crate) use directory::Directory;
pub(crate) use division::Division;
pub(crate) use kinds::Keeper;

use directory::Found;

use crate::link::{Head, rarely};
use crate::world::{COUNTERS, Counter};
use crate::{Entity, presence};
use camwheel_vm::{Fault, Home, POOL_FIELD, Ref, Slot, SlotMask, Window, word};
use core::cell::Cell;
use core::ops::Range;

/// A view of all the pools. It reads; a [`Context`](crate::Context) spawns and releases, so that observers hear of it.
#[derive(Clone, Copy, Debug)]
pub struct Pool<'a> {
    /// With a division it serves only to find slots, and its notes send every other question that way.
    pub(crate) first: Bank<'a>,
    /// The world's, of which the pool keeps the first.
    pub(crate) counters: &'a [Cell<i32>; COUNTERS],
    pub(crate) directory: Directory<'a>,
    /// Only in a program with several pools or a `max`.
    pub(crate) division: Option<&'static Division>,
    pub(crate) capacity: u16,
    /// The words of the widest slot.
    pub(crate) slot_words: u16,
    /// Where the host's fields are, unless they are where the host has them.
    pub(crate) links: Option<Head<'a>>,
}

/// One of a program's pools, as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolPart {
    /// The numbers of its slots.
    pub slots: Range<u16>,
    /// Words in each, the built-in ones included.
    pub slot_words: u16,
    /// How many are taken.
    pub live_count: u16,
}

impl<'a> Pool<'a> {
    /// How many slots there are.
    #[inline]
    pub fn capacity(&self) -> u16 {
        self.capacity
    }

    /// How many are taken.
    #[inline]
    pub fn live_count(&self) -> u16 {
        self.live_counter().get() as u16
    }

    /// Each pool, in the order of their updates and of their slots. There is at least one.
    pub fn parts(&self) -> impl Iterator<Item = PoolPart> + use<'a> {
        self.banks().map(|bank| PoolPart {
            slots: bank.slot_numbers(),
            slot_words: bank.slot_words,
            live_count: bank.live_count(),
        })
    }

    /// The words that a slot has, the built-in ones included; 0 if there is no such slot.
    pub fn slot_words(&self, slot: Slot) -> u16 {
        self.parts().find(|part| part.slots.contains(&slot.0)).map_or(0, |part| part.slot_words)
    }

    /// The pool in which a kind is spawned, and its controller's `max`.
    pub fn home_of(&self, kind: u16) -> Home {
        self.directory.home_of(kind)
    }

    /// Whether a kind's pool has a free slot, and its controller is short of its `max`.
    #[inline]
    pub fn has_room_for(&self, kind: u16) -> bool {
        match self.division() {
            None => self.live_count() < self.capacity,
            Some(division) => (division.has_room)(self, kind),
        }
    }

    /// The slot that a ref names, unless it is none. Refs that name one slot are equal to the language's `==`.
    #[inline]
    pub fn slot_of(&self, entity: Ref) -> Option<Slot> {
        self.slot_mask().slot(entity)
    }

    /// Which of a ref's bits are its slot.
    #[doc(hidden)]
    #[inline]
    pub fn slot_mask(&self) -> SlotMask {
        self.first.slot_mask
    }

    /// The slot that a ref names, whether it holds that entity, a later one or zeros.
    #[inline]
    pub fn entity(&self, entity: Ref) -> Result<Entity<'a>, Fault> {
        self.find(entity).map(|(found, _)| found).ok_or_else(|| Fault::of_ref(entity))
    }

    /// The slot that a ref names, and how many entities its pool has.
    #[inline]
    pub(crate) fn find(&self, entity: Ref) -> Option<(Entity<'a>, &'a Cell<i32>)> {
        // None wraps round to a slot that no pool has, so one test serves.
        let slot = ((entity.to_word() & self.slot_mask().bits()) as u16).wrapping_sub(1);
        let (words, live) = match self.first.window(slot) {
            Some(words) => (words, self.first.live),
            None => {
                rarely();
                self.find_later(slot)?
            }
        };
        Some((self.entity_in(words, entity), live))
    }

    /// A call here, even one never made, would give an intrinsic's sibling-call handler a stack frame. A small
    /// target has no such handlers, and no room for a copy of the search in each place.
    #[inline(always)]
    fn find_later(&self, slot: u16) -> Option<Found<'a>> {
        if cfg!(target_pointer_width = "64") {
            self.directory.find(slot)
        } else {
            (self.division()?.find)(self.directory, slot)
        }
    }

    #[inline(always)]
    pub(crate) fn entity_in(&self, words: &'a Window, id: Ref) -> Entity<'a> {
        Entity { words, id, slot_mask: self.slot_mask(), links: self.links }
    }

    /// The entity that holds a slot now, if any does.
    #[inline]
    pub fn occupant(&self, slot: Slot) -> Option<Entity<'a>> {
        self.occupant_of(Some(Ref::new(slot, 0)).filter(|_| slot.0 < self.capacity)?)
    }

    /// The same for the slot that a ref names.
    #[inline]
    pub(crate) fn occupant_of(&self, entity: Ref) -> Option<Entity<'a>> {
        let (found, live) = self.find(entity)?;
        (i32::from(found.position()) < live.get())
            .then(|| self.entity_in(found.words, found.current_id()))
    }

    /// Whether a ref's entity still holds its slot.
    #[inline]
    pub fn is_alive(&self, entity: Ref) -> bool {
        self.find(entity).is_some_and(|(found, live)| self.holds(found.words, live, entity))
    }

    /// A ref's entity, if it still holds its slot.
    #[cfg(feature = "ssa")]
    #[inline(always)]
    pub(crate) fn living(&self, entity: Ref) -> Option<Entity<'a>> {
        let (found, live) = self.find(entity)?;
        self.holds(found.words, live, entity).then_some(found)
    }

    /// Whether it does, given its slot and how many entities that slot's pool has.
    #[inline(always)]
    pub(crate) fn holds(&self, words: &Window, live: &Cell<i32>, entity: Ref) -> bool {
        // With the generations cancelled, what is left of the pool word is a position just if they were equal.
        let generation = entity.to_word() & !self.slot_mask().bits();
        ((word(words, POOL_FIELD).get() ^ generation) as u32) < live.get() as u32
    }

    /// The entity at a position of the live lists, which follow one another in the order of their pools.
    #[inline]
    pub fn at_position(&self, position: u16) -> Option<Entity<'a>> {
        if self.first.notes.needs_attention() {
            if let Some(division) = self.division() {
                return self.entity((division.at_position)(self, position)).ok();
            }
            self.first.arrange();
        }
        let id = self.first.entry(position).filter(|_| position < self.live_count())?;
        Some(self.entity_in(self.first.window_as_first(id)?, id))
    }

    /// The same for a position below the live count, when any order will do.
    #[cfg(feature = "ssa")]
    #[inline]
    pub(crate) fn entry(&self, position: u16) -> Option<Entity<'a>> {
        if self.division().is_some() {
            return self.at_position(position);
        }
        let id = self.first.entry(position)?;
        Some(self.entity_in(self.first.window_as_first(id)?, id))
    }

    /// The live entities, pool by pool in the order of the live lists. It follows spawns and releases as they happen,
    /// so a release on the way makes it miss an entity: collect the refs first.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = Entity<'a>> + use<'a> {
        let pool = *self;
        (0..u16::MAX).map_while(move |position| pool.at_position(position))
    }

    /// The free slots, pool by pool in the order in which they would be handed out.
    pub fn free(&self) -> impl Iterator<Item = Slot> + use<'a> {
        self.arrange();
        let mask = self.slot_mask();
        let free = self.banks().flat_map(|bank| bank.order.iter().skip(bank.live_count().into()));
        free.filter_map(move |id| mask.slot(Ref::from_word(id.get())))
    }

    /// Checks that the live lists and the free stacks hold every slot once, that each slot knows its position, that
    /// each entity is in the pool of its kind, and that no controller is past its `max`.
    pub fn check(&self) -> Result<(), &'static str> {
        self.division().map_or_else(|| self.first.check(), |division| (division.check)(self))
    }

    /// Changes the kind of the slot that a ref names, which cancels its wait. If that gives it another controller, its
    /// own fields become zero. It is a fault, and changes nothing, if the kind is of another pool or would pass its `max`.
    #[inline]
    pub fn set_kind(&self, entity: Ref, kind: u16) -> Result<(), Fault> {
        let entity = self.entity(entity)?;
        if let Some(keeper) =
            self.first.scheduler.keeper.filter(|_| presence::DIRECTORY.may_be_present())
        {
            (keeper.hand_over)(self, entity.id(), kind)?;
        }
        entity.set_kind(kind);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn division(&self) -> Option<&'static Division> {
        if presence::DIRECTORY.may_be_present() { self.division } else { None }
    }

    /// Each pool, in order.
    pub(crate) fn banks(&self) -> impl Iterator<Item = Bank<'a>> + use<'a> {
        let pool = *self;
        (0..).map_while(move |number| match pool.division() {
            None => Some(pool.first).filter(|_| number == 0),
            Some(division) => (division.bank)(&pool, number),
        })
    }

    #[inline(always)]
    #[allow(clippy::indexing_slicing, reason = "there is a word for every counter")]
    pub(crate) fn live_counter(&self) -> &'a Cell<i32> {
        &self.counters[Counter::Live as usize]
    }

    /// Takes a slot for a kind that there is [room for](Self::has_room_for).
    #[inline]
    pub(crate) fn allocate(&self, kind: u16) -> Option<Entity<'a>> {
        let (id, words) = match self.division() {
            None => self.first.allocate(kind),
            Some(division) => (division.allocate)(self, kind),
        }?;
        Some(self.entity_in(words, id))
    }

    /// Frees a slot that [`occupant`](Self::occupant) gave.
    #[inline]
    pub(crate) fn deallocate(&self, entity: Entity<'a>) {
        match self.division() {
            None => self.first.deallocate(entity.id(), entity.words),
            Some(division) => (division.deallocate)(self, entity.id(), entity.words),
        }
    }

    /// Puts the live lists and the free stacks in the schedule's order. Gives the state that the first pool does not hold.
    #[inline]
    pub(crate) fn arrange(&self) -> &'a [Cell<i32>] {
        if let Some(division) = self.division() {
            return (division.arrange)(self);
        }
        self.first.arrange();
        &[]
    }

    /// Works out afresh whatever follows from the state, after that has been replaced.
    pub(crate) fn retake_notes(&self) {
        match self.division() {
            None => self.first.retake_notes(),
            Some(division) => (division.retake_notes)(self),
        }
    }

    #[inline(always)]
    pub(crate) fn begin_pass(&self) {
        self.division().map_or_else(|| self.first.begin_pass(), |division| (division.begin)(self));
    }

    /// The entity whose turn it is, when the pass has given this many.
    #[inline(always)]
    pub(crate) fn next_turn(&self, turns: u32) -> Option<Entity<'a>> {
        self.next_turn_asking(self, turns)
    }

    /// The same, lending the schedule another view of this pool, so that this one need never be in memory.
    #[inline(always)]
    pub(crate) fn next_turn_asking(&self, lent: &Pool<'a>, turns: u32) -> Option<Entity<'a>> {
        let position = if self.first.notes.take_if_due(turns) {
            turns as usize
        } else if let Some(division) = self.division() {
            return (division.next)(lent).map(|(id, words)| self.entity_in(words, id));
        } else {
            Some(lent.first.next_position(turns)).filter(|&next| next < self.live_count())?.into()
        };
        let id = Ref::from_word(self.first.order.get(position)?.get());
        Some(self.entity_in(self.first.window_as_first(id)?, id))
    }

    /// The entity whose turn it would be, if that is in the part of the live list that is due.
    #[inline(always)]
    pub(crate) fn due_turn(&self, turns: u32) -> Option<Entity<'a>> {
        let id = self.first.order.get(turns as usize).filter(|_| self.first.notes.is_due(turns))?;
        let id = Ref::from_word(id.get());
        Some(self.entity_in(self.first.window_as_first(id)?, id))
    }

    /// Gives the turn that [`due_turn`](Self::due_turn) found.
    #[inline(always)]
    pub(crate) fn take_due_turn(&self, turns: u32) {
        self.first.notes.take_turn(turns);
    }
}
