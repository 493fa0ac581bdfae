//! The state in a snapshot, read where it lies.

use super::format::{Words, word};
use super::geometry::{Extent, Geometry};
use crate::world::{COUNTERS, Counter};
use camwheel_vm::image::MAX_POOLS;
use camwheel_vm::{KIND_FIELD, POOL_FIELD, Ref, STATE_FIELD};

/// Once it is checked its pools are sound, but its variables may hold anything.
pub struct Saved<'a> {
    pub geometry: Geometry,
    pub capacity: usize,
    /// All but the game's words, as the world's `state_runs` has them.
    pub state: Words<'a>,
    pub globals: Words<'a>,
    pub game: Words<'a>,
    pools: [SavedPool<'a>; MAX_POOLS],
}

#[derive(Clone, Copy, Default)]
struct SavedPool<'a> {
    live: u32,
    order: Words<'a>,
    slots: Words<'a>,
}

/// One that does not exist has no words.
#[derive(Clone, Copy)]
pub struct SavedSlot<'a> {
    pub number: usize,
    pub words: Words<'a>,
    pub is_alive: bool,
}

impl SavedSlot<'_> {
    pub fn pool_word(self) -> i32 {
        word(self.words, POOL_FIELD.into())
    }

    pub fn kind(self) -> i32 {
        word(self.words, KIND_FIELD.into())
    }

    pub fn state_word(self) -> i32 {
        word(self.words, STATE_FIELD.into())
    }
}

impl<'a> Saved<'a> {
    /// `None` if there are too few words.
    pub fn new(geometry: Geometry, words: Words<'a>) -> Option<Self> {
        let (mut rest, mut pools) = (words, [SavedPool::default(); _]);
        let (counters, globals) =
            (rest.split_off(..COUNTERS)?, rest.split_off(..geometry.global_words)?);
        let (first, capacity) = (geometry.pools().next()?, geometry.capacity());
        let (order, slots) = (
            rest.split_off(..first.capacity)?,
            rest.split_off(..first.capacity * first.slot_words)?,
        );
        let lives = match geometry.is_divided {
            true => rest.split_off(..geometry.pools().count())?,
            false => counters.get(Counter::Live as usize..)?,
        };
        let mut later_orders = rest.split_off(..capacity - first.capacity)?;
        for (extent, pool) in geometry.pools().zip(&mut pools) {
            let (order, slots) = match extent.number {
                0 => (order, slots),
                _ => (
                    later_orders.split_off(..extent.capacity)?,
                    rest.split_off(..extent.capacity * extent.slot_words)?,
                ),
            };
            *pool = SavedPool { live: word(lives, extent.number).cast_unsigned(), order, slots };
        }
        Some(Self {
            geometry,
            capacity,
            state: words.get(..words.len() - rest.len())?,
            globals,
            game: rest,
            pools,
        })
    }

    pub fn counter(&self, counter: Counter) -> u32 {
        word(self.state, counter as usize).cast_unsigned()
    }

    fn pool(&self, extent: Extent) -> SavedPool<'a> {
        self.pools.get(extent.number).copied().unwrap_or_default()
    }

    #[inline]
    fn slot_in(&self, extent: Extent, number: usize) -> SavedSlot<'a> {
        let (pool, index) = (self.pool(extent), number.wrapping_sub(extent.first_slot));
        let from_there = pool.slots.get(index.saturating_mul(extent.slot_words)..);
        let words = from_there.and_then(|words| words.get(..extent.slot_words)).unwrap_or_default();
        let position = word(words, POOL_FIELD.into()) & self.geometry.mask.bits();
        SavedSlot {
            number,
            words,
            is_alive: !words.is_empty() && position.cast_unsigned() < pool.live,
        }
    }

    pub fn slot(&self, number: usize) -> SavedSlot<'a> {
        let nowhere = SavedSlot { number, words: &[], is_alive: false };
        self.geometry.pool_of(number).map_or(nowhere, |extent| self.slot_in(extent, number))
    }

    /// One pool's live list, then its free stack.
    pub fn listed(&self, extent: Extent) -> impl Iterator<Item = SavedSlot<'a>> {
        self.pool(extent).order.iter().map(move |&entry| {
            let slot = self.geometry.mask.slot(Ref::from_word(i32::from_le_bytes(entry)));
            self.slot_in(extent, slot.map_or(usize::MAX, |slot| slot.0.into()))
        })
    }

    /// The words of every slot, rising.
    pub fn slot_words(&self) -> impl Iterator<Item = Words<'a>> {
        self.geometry
            .pools()
            .flat_map(|extent| self.pool(extent).slots.chunks(extent.slot_words.max(1)))
    }

    pub fn each_slot(&self) -> impl Iterator<Item = SavedSlot<'a>> {
        self.geometry
            .pools()
            .flat_map(move |extent| extent.slots().map(move |number| self.slot_in(extent, number)))
    }

    pub fn entities(&self) -> impl Iterator<Item = SavedSlot<'a>> {
        self.each_slot().filter(|slot| slot.is_alive)
    }

    pub fn check(&self) -> Result<(), &'static str> {
        let counts = [Counter::Live, Counter::PeakLive, Counter::Withheld];
        if counts.into_iter().any(|count| self.counter(count) as usize > self.capacity)
            || self.pools.iter().any(|pool| pool.live as usize > pool.order.len())
        {
            return Err("it counts more slots than the pool has");
        }
        if self.pools.iter().map(|pool| pool.live).sum::<u32>() != self.counter(Counter::Live) {
            return Err("its counts of live entities disagree");
        }
        for extent in self.geometry.pools() {
            // A slot names only one position, so if every position's slot names it back, none is listed twice or left out.
            for (position, slot) in self.listed(extent).enumerate() {
                let generation =
                    word(self.pool(extent).order, position) & !self.geometry.mask.bits();
                if slot.words.is_empty() || slot.pool_word() != generation | position as i32 {
                    return Err("the pool's order and its slots disagree");
                }
                if u16::try_from(slot.kind()).is_err() || slot.state_word() < 0 {
                    return Err("an entity's kind or state is out of range");
                }
            }
        }
        Ok(())
    }
}
