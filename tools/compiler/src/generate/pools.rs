//! What the code generator works out from a program's pools and its controllers' `max`.

use super::Unit;
use crate::object::OwnedSymbol;
use crate::pools::{KindGroup, Pools};
use crate::tree::Program;
use camwheel_vm::image::{PoolSize, Reach, SymbolClass};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Where each kind lives.
pub(super) struct Homes<'p> {
    program: &'p Program,
    /// For each kind that has one, an index into the program's controllers.
    controllers: HashMap<u16, usize>,
    is_divided: bool,
    has_own_fields: bool,
}

impl<'p> Homes<'p> {
    pub fn of(program: &'p Program) -> Self {
        let all = &program.controllers;
        let numbered = all.iter().enumerate();
        Self {
            program,
            controllers: numbered
                .flat_map(|(index, it)| it.kinds.iter().map(move |&kind| (kind, index)))
                .collect(),
            is_divided: program.pools.len() > 1 || all.iter().any(|it| it.most.is_some()),
            has_own_fields: all.iter().any(|it| !it.fields.is_empty()),
        }
    }

    /// Whether there is more to changing an entity's kind than writing a word.
    pub fn has_directory(&self) -> bool {
        self.is_divided || self.has_own_fields
    }

    fn default_pool(&self) -> usize {
        self.program.pools.iter().position(|pool| pool.name.is_empty()).unwrap_or(0)
    }

    /// How many entities of some kinds there can be and where, unless they could fill every slot.
    pub fn reach(&self, kinds: &[u16]) -> Option<Reach> {
        let Program { pools, controllers, .. } = self.program;
        let owners = BTreeSet::from_iter(kinds.iter().map(|kind| self.controllers.get(kind)));
        let mut most_by_pool = BTreeMap::new();
        for owner in owners.into_iter().map(|owner| owner.map(|&index| &controllers[index])) {
            let pool = owner.map_or_else(|| self.default_pool(), |owner| owner.pool);
            let most = owner.and_then(|owner| owner.most).unwrap_or(u16::MAX);
            let so_far: &mut u16 = most_by_pool.entry(pool).or_default();
            *so_far = so_far.saturating_add(most).min(pools[pool].capacity);
        }
        let slots_before = |pool: usize| pools[..pool].iter().map(|it| it.capacity).sum::<u16>();
        let first_slot = slots_before(*most_by_pool.keys().next()?);
        let slots = slots_before(most_by_pool.keys().next_back()? + 1) - first_slot;
        let most = most_by_pool.values().sum();
        (most < self.program.capacity()).then_some(Reach { most, first_slot, slots })
    }
}

impl Unit<'_> {
    pub(super) fn pools(&self) -> Option<Pools> {
        let sizes =
            self.program.pools.iter().zip(&self.slot_words).map(|(pool, &words)| PoolSize {
                capacity: pool.capacity,
                slot_words: words as u16,
            });
        let groups = self.program.controllers.iter().map(|controller| KindGroup {
            pool: controller.pool as u16,
            most: controller.most.unwrap_or(0),
            kinds: controller.kinds.clone(),
        });
        self.homes.has_directory().then(|| Pools {
            sizes: sizes.filter(|_| self.homes.is_divided).collect(),
            default_pool: self.homes.default_pool() as u16,
            common_words: self.program.entity_words() as u16,
            groups: groups.collect(),
        })
    }

    pub(super) fn pool_symbols(&self) -> impl Iterator<Item = OwnedSymbol> {
        let pools = (0..).zip(&self.program.pools).filter(|_| self.program.pools.len() > 1);
        pools
            .map(|(index, it)| OwnedSymbol::item(SymbolClass::Pool, index, &it.name, String::new()))
    }
}
