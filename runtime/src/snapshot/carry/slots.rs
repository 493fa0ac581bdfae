//! Giving each entity its slot, and each ref its new word.
//!
//! An entity keeps its place in its pool if it can. A ref keeps its *age*: how often its slot has been released since
//! its entity had it. So a live ref stays live, a stale one stays dead, and two that named one slot still do.
//!
//! There is no heap, so until [`Placed::finish`] the new state holds the tables. A slot's pool word has the old slot of
//! its entity plus one, and each pool's order lists those that have come from another place, as `old << 16 | new`, by old slot.

use super::kinds::Roles;
use super::{Carry, Layout};
use crate::Ref;
use crate::snapshot::geometry::{Extent, Geometry};
use crate::snapshot::saved::SavedSlot;
use crate::snapshot::{Name, Obstacle};
use crate::world::Counter;
use camwheel_vm::image::{MAX_POOLS, SymbolClass};
use camwheel_vm::{KIND_FIELD, Slot, SlotMask};
use core::cell::Cell;

/// For each pool of one program, the pool of the other that has its name.
pub type Namesakes = [Option<Extent>; MAX_POOLS];

/// The slot at the same place in the pool of the same name.
fn same_place(slot: usize, geometry: &Geometry, namesakes: &Namesakes) -> Option<usize> {
    let pool = geometry.pool_of(slot)?;
    (*namesakes.get(pool.number)?)?.slots().nth(slot - pool.first_slot)
}

/// How often a slot had been released when this ref or pool word was made.
fn generation(mask: SlotMask, word: i32) -> u32 {
    let word = word.cast_unsigned();
    word >> 16 | (word & 0xFFFF) >> mask.bits().count_ones() << 16
}

fn make_ref(mask: SlotMask, slot: usize, generation: u32) -> Ref {
    let carried = generation >> 16 << mask.bits().count_ones() & 0xFFFF;
    Ref::from_word((generation << 16 | carried | (slot as u32 + 1)).cast_signed())
}

/// The generations that a ref can tell apart, as a mask.
fn cycle(mask: SlotMask) -> u32 {
    u32::MAX >> mask.bits().count_ones()
}

/// What the check of the pools has found.
#[derive(Default)]
pub struct Census {
    /// The entities that will have other refs.
    pub moved: u16,
    /// Whether a ref to a slot that is free would mean something else, if it were left as it is.
    pub shifts_stale_refs: bool,
}

impl<'a> Carry<'a> {
    pub(super) fn namesakes(from: &Layout<'a>, to: &Layout<'a>, pools: &Geometry) -> Namesakes {
        let name = |layout: &Layout<'a>, number: usize| {
            layout.name_at(SymbolClass::Pool, number as u16).unwrap_or_default()
        };
        core::array::from_fn(|number| {
            pools.pools().find(|pool| name(to, pool.number) == name(from, number))
        })
    }

    fn home(&self, old_slot: usize) -> Option<usize> {
        same_place(old_slot, &self.saved.geometry, &self.new_pools)
    }

    /// The new kind and pool of each entity that is carried, with its place there if it keeps that.
    fn survivors(
        &self,
        roles: Roles<'_>,
    ) -> impl Iterator<Item = (SavedSlot<'a>, u16, Extent, Option<usize>)> {
        // Neighbours are often of one kind.
        let mut last = None;
        self.saved.entities().filter_map(move |entity| {
            let old = entity.kind() as u16;
            let known = last.filter(|&(kind, _)| kind == old);
            let (_, kind) = *last.insert(
                known.unwrap_or_else(|| (old, self.fate(old, roles).map(|fate| fate.kind))),
            );
            let pool = self.geometry.pools().nth(self.world.pool().home_of(kind?).pool.into())?;
            Some((
                entity,
                kind?,
                pool,
                self.home(entity.number).filter(|home| pool.slots().contains(home)),
            ))
        })
    }

    /// Checks that no controller would be past its `max`.
    fn check_limits(&self, roles: Roles<'_>) -> Result<(), Obstacle> {
        let is_sound = |pool: Extent| {
            let own = self.survivors(roles).filter(|(_, _, home, _)| home.number == pool.number);
            self.world.pool().check_kinds(pool.number, own.map(|(_, kind, ..)| kind)).is_ok()
        };
        if !self.geometry.is_divided || self.geometry.pools().all(is_sound) {
            return Ok(());
        }
        let table = self.program.image().pool_table();
        self.new.symbols(SymbolClass::Controller).try_for_each(|controller| {
            let Some(most) = table.home_of(controller.index).most else { return Ok(()) };
            let is_its = |kind| table.controller_of(kind) == table.controller_of(controller.index);
            let alive = self.survivors(roles).filter(|&(_, kind, ..)| is_its(kind)).count() as u16;
            if alive <= most {
                Ok(())
            } else {
                Err(Obstacle::OverMax { controller: Name::new(controller.name), alive, most })
            }
        })
    }

    /// Checks that every entity will have a slot.
    pub(super) fn census(&self, roles: Roles<'_>) -> Result<Census, Obstacle> {
        let (old_mask, mut alive, mut census) =
            (self.saved.geometry.mask, [0u16; MAX_POOLS], Census::default());
        let changes = |slot: SavedSlot<'_>, home: usize| {
            let generation = generation(old_mask, slot.pool_word());
            make_ref(self.geometry.mask, home, generation)
                != make_ref(old_mask, slot.number, generation)
        };
        for (entity, _, pool, place) in self.survivors(roles) {
            alive.get_mut(pool.number).into_iter().for_each(|alive| *alive += 1);
            census.moved += u16::from(place.is_none_or(|place| changes(entity, place)));
        }
        if let Some((pool, alive)) = self
            .geometry
            .pools()
            .zip(alive)
            .find(|&(pool, alive)| usize::from(alive) > pool.capacity)
        {
            let name = Name::new(
                self.new.name_at(SymbolClass::Pool, pool.number as u16).unwrap_or_default(),
            );
            return Err(Obstacle::PoolTooSmall {
                pool: name,
                alive,
                capacity: pool.capacity as u16,
            });
        }
        self.check_limits(roles)?;
        census.shifts_stale_refs = self.saved.each_slot().any(|slot| {
            generation(old_mask, slot.pool_word()) != 0
                && self.home(slot.number).is_some_and(|home| changes(slot, home))
        });
        Ok(census)
    }

    /// Empties the pools, and gives each entity its slot and its kind.
    pub(super) fn place(&'a self, roles: Roles<'_>) -> Placed<'a> {
        let mut orders = [&[][..]; MAX_POOLS];
        for (order, bank) in orders.iter_mut().zip(self.world.pool().banks()) {
            bank.slots().iter().for_each(|word| word.set(0));
            *order = bank.order;
        }
        let mut placed = Placed { carry: self, movers: [&[]; _], graves: [0; _] };
        for (entity, kind, _, place) in self.survivors(roles) {
            place.into_iter().for_each(|place| placed.claim(place, entity, kind));
        }
        let mut unseen = [0; MAX_POOLS];
        for (entity, kind, pool, _) in self.survivors(roles).filter(|&(.., place)| place.is_none())
        {
            let Some(unseen) = unseen.get_mut(pool.number) else { continue };
            let Some(slot) = pool.slots().skip(*unseen).find(|&slot| placed.origin(slot).is_none())
            else {
                continue;
            };
            *unseen = slot - pool.first_slot;
            placed.claim(slot, entity, kind);
            if let Some((order, movers)) =
                orders.get(pool.number).zip(placed.movers.get_mut(pool.number))
            {
                *movers = order.get(..=movers.len()).unwrap_or_default();
                movers
                    .last()
                    .into_iter()
                    .for_each(|entry| entry.set((entity.number << 16 | slot) as i32));
            }
        }
        placed.graves = self.new_pools.map(|pool| {
            let slots = pool.map_or(0..self.geometry.capacity(), Extent::slots);
            slots.clone().rev().find(|&slot| placed.origin(slot).is_none()).unwrap_or(slots.start)
        });
        placed
    }
}

/// New pools in which every entity has its slot, but which are not in order yet.
pub struct Placed<'a> {
    carry: &'a Carry<'a>,
    /// For each new pool, the part of its order that is a table.
    movers: [&'a [Cell<i32>]; MAX_POOLS],
    /// For each old pool, the slot that stale refs go to if theirs is gone. It is a free one, if any is.
    graves: [usize; MAX_POOLS],
}

impl<'a> Placed<'a> {
    fn words(&self, slot: usize) -> &'a [Cell<i32>] {
        let Carry { geometry, world, .. } = self.carry;
        let found =
            geometry.pool_of(slot).zip(world.pool().entity(Ref::new(Slot(slot as u16), 0)).ok());
        found.and_then(|(pool, entity)| entity.words.get(..pool.slot_words)).unwrap_or_default()
    }

    fn pool_word(&self, slot: usize) -> u32 {
        self.words(slot).first().map_or(0, |word| word.get().cast_unsigned())
    }

    fn claim(&self, slot: usize, entity: SavedSlot<'_>, kind: u16) {
        const _: () = assert!(KIND_FIELD == 1);
        if let [pool_word, kind_word, ..] = self.words(slot) {
            pool_word.set(entity.number as i32 + 1);
            kind_word.set(kind.into());
        }
    }

    /// The old slot of the entity that is in a new one.
    fn origin(&self, slot: usize) -> Option<usize> {
        (self.pool_word(slot) as usize & 0xFFFF).checked_sub(1)
    }

    /// The new slot of the entity that was in an old one, if it is carried.
    fn destination(&self, old_slot: usize) -> Option<usize> {
        self.carry.home(old_slot).filter(|&home| self.origin(home) == Some(old_slot)).or_else(
            || {
                let entry = |cell: &Cell<i32>| cell.get().cast_unsigned() as usize;
                self.movers.iter().find_map(|movers| {
                    let found =
                        movers.binary_search_by_key(&old_slot, |mover| entry(mover) >> 16).ok()?;
                    Some(entry(movers.get(found)?) & 0xFFFF)
                })
            },
        )
    }

    /// The new words of an entity; none if it is dropped.
    pub fn words_of(&self, entity: SavedSlot<'_>) -> &'a [Cell<i32>] {
        self.destination(entity.number).map_or(&[], |slot| self.words(slot))
    }

    /// A slot goes on counting from where it was. Losing its entity is one more release.
    fn generation(&self, slot: usize) -> u32 {
        let Carry { saved, geometry, old_pools, .. } = self.carry;
        same_place(slot, geometry, old_pools).map_or(0, |number| {
            let old = saved.slot(number);
            let is_vacated = old.is_alive && self.origin(slot) != Some(number);
            generation(saved.geometry.mask, old.pool_word()).wrapping_add(is_vacated.into())
        })
    }

    /// What a ref in the snapshot is now.
    pub fn translate(&self, entity: Ref) -> Ref {
        let (saved, mask) = (self.carry.saved, self.carry.geometry.mask);
        let old_mask = saved.geometry.mask;
        let Some(old) = old_mask.slot(entity).map(|slot| saved.slot(slot.0.into())) else {
            return Ref::NONE;
        };
        let age = generation(old_mask, old.pool_word())
            .wrapping_sub(generation(old_mask, entity.to_word()))
            & cycle(old_mask);
        let (slot, age) = match self.destination(old.number) {
            Some(slot) if age == 0 => return make_ref(mask, slot, self.generation(slot)),
            Some(slot) => (slot, age),
            None => {
                let pool = saved.geometry.pool_of(old.number).map_or(0, |pool| pool.number);
                let grave = self.graves.get(pool).copied().unwrap_or(0);
                (
                    self.carry.home(old.number).unwrap_or(grave),
                    age.wrapping_add(old.is_alive.into()),
                )
            }
        };
        make_ref(mask, slot, self.generation(slot).wrapping_sub((age & cycle(mask)).max(1)))
    }

    /// Puts the pools in order. The live lists and the free stacks keep theirs, and other free slots come after them.
    pub fn finish(self) {
        let Carry { saved, geometry, world, .. } = self.carry;
        let listed = || saved.geometry.pools().flat_map(|pool| saved.listed(pool));
        // The orders are still needed as tables, so positions go to the high half of the pool words first, from 1.
        let mut counts = [0u32; MAX_POOLS];
        let mut enlist = |slot: usize| {
            let pool = geometry.pool_of(slot).filter(|_| self.pool_word(slot) >> 16 == 0)?;
            let count = counts.get_mut(pool.number)?;
            *count += 1;
            self.words(slot).first()?.update(|word| word | (*count << 16).cast_signed());
            Some(())
        };
        let live = listed().filter_map(|old| enlist(self.destination(old.number)?)).count();
        let were_free =
            listed().filter(|old| !old.is_alive).filter_map(|old| self.carry.home(old.number));
        were_free.chain(0..geometry.capacity()).for_each(|slot| _ = enlist(slot));
        for (pool, bank) in geometry.pools().zip(world.pool().banks()) {
            bank.live.set(pool.slots().filter(|&slot| self.origin(slot).is_some()).count() as i32);
            for slot in pool.slots() {
                let position = (self.pool_word(slot) >> 16).wrapping_sub(1) as u16;
                bank.place(make_ref(geometry.mask, slot, self.generation(slot)), position);
            }
        }

        let (was_live, capacity) = (saved.counter(Counter::Live), geometry.capacity() as u32);
        let set = |counter: Counter, value: u32| world.counter(counter).set(value.cast_signed());
        set(Counter::Live, live as u32);
        set(
            Counter::Released,
            saved.counter(Counter::Released).wrapping_add(was_live.wrapping_sub(live as u32)),
        );
        set(Counter::PeakLive, saved.counter(Counter::PeakLive).min(capacity));
        if let withheld @ 1.. = saved.counter(Counter::Withheld) {
            world.set_spawn_quota((saved.capacity as u32).saturating_sub(withheld) as u16);
        }
    }
}
