//! The directives that divide the slots into pools and the kinds among controllers, in both directions.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_vm::image::{MAX_POOLS, PoolSize};
use camwheel_vm::{CodeIndex, FIRST_FIELD, WINDOW_WORDS};

use super::line::{Line, Parsed};
use super::names::{Names, Space};
use crate::pools::{KindGroup, Pools};

/// What `.pool_part` and `.kinds` have said so far.
#[derive(Default)]
pub(super) struct PoolDirectives {
    pub sizes: Vec<PoolSize>,
    groups: Vec<KindGroup>,
    grouped: BTreeSet<u16>,
}

impl PoolDirectives {
    /// What follows `.pool_part`.
    pub fn read_part(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        if self.sizes.len() == MAX_POOLS {
            return line.refuse(format!("there are more than {MAX_POOLS} pools"), "join two");
        }
        let room = u16::MAX - self.capacity();
        let capacity = line.number("the pool's slots", 1..=room.into())? as u16;
        line.expect(",", "write `.pool_part slots, words`")?;
        let slot_words = line.number("a slot's words", FIRST_FIELD.into()..=WINDOW_WORDS as i64)?;
        self.sizes.push(PoolSize { capacity, slot_words: slot_words as u16 });
        Ok(())
    }

    pub fn capacity(&self) -> u16 {
        self.sizes.iter().map(|size| size.capacity).sum()
    }

    /// What follows `.kinds`, once every pool and entry is known.
    pub fn read_kinds(
        &mut self,
        line: &mut Line<'_>,
        names: &Names,
        default_pool: u16,
        has_entry: impl Fn(u16) -> bool,
    ) -> Parsed<()> {
        let kinds = line.list(|line| match names.read_or_number(Space::KIND, line)? as u16 {
            kind if !has_entry(kind) => {
                line.refuse("this kind has no controller", "give it an `.entry controller`")
            }
            kind if !self.grouped.insert(kind) => {
                line.refuse("this kind is given twice", "remove one")
            }
            kind => Ok(kind),
        })?;
        let mut group = KindGroup { pool: default_pool, most: 0, kinds };
        if line.eat_word("in") {
            group.pool =
                line.number("a pool's number", 0..=self.sizes.len().max(1) as i64 - 1)? as u16;
        }
        if line.eat_word("max") {
            group.most = line.number("a `max`", 1..=u16::MAX.into())? as u16;
        }
        self.groups.push(group);
        line.finish("write `.kinds A, B in 1 max 8`")
    }

    /// The table, if anything has asked for one. `whole` is the one pool of a program that names none. Kinds that no
    /// `.kinds` has named go in the default pool, and share a controller if they share a routine.
    pub fn finish(
        mut self,
        mut pools: Pools,
        whole: PoolSize,
        is_wanted: bool,
        entries: impl Iterator<Item = (u16, CodeIndex)>,
    ) -> Option<Pools> {
        if !is_wanted && self.sizes.is_empty() && self.groups.is_empty() {
            return None;
        }
        if self.sizes.is_empty() && self.groups.iter().any(|group| group.most != 0) {
            self.sizes.push(whole);
        }
        let mut others: BTreeMap<CodeIndex, Vec<u16>> = BTreeMap::new();
        for (kind, start) in entries.filter(|(kind, _)| !self.grouped.contains(kind)) {
            others.entry(start).or_default().push(kind);
        }
        let pool = pools.default_pool;
        self.groups.extend(others.into_values().map(|kinds| KindGroup { pool, most: 0, kinds }));
        (pools.sizes, pools.groups) = (self.sizes, self.groups);
        (!pools.sizes.is_empty() || !pools.groups.is_empty()).then_some(pools)
    }
}

/// The directives that give this table.
pub(super) fn spell(pools: &Pools, names: &Names) -> Vec<String> {
    let parts = pools.sizes.iter();
    let mut lines =
        Vec::from_iter(parts.map(|it| format!(".pool_part {}, {}", it.capacity, it.slot_words)));
    lines
        .extend((pools.default_pool != 0).then(|| format!(".default_pool {}", pools.default_pool)));
    lines.push(format!(".common_words {}", pools.common_words));
    for KindGroup { pool, most, kinds } in &pools.groups {
        let kinds = kinds.iter().map(|&kind| names.spell_or_number(Space::KIND, kind.into()));
        let mut line = format!(".kinds {}", Vec::from_iter(kinds).join(", "));
        line.extend((*pool != pools.default_pool).then(|| format!(" in {pool}")));
        line.extend((*most != 0).then(|| format!(" max {most}")));
        lines.push(line);
    }
    lines
}
