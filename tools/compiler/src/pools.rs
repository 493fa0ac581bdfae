//! A program's pools and limits before it is linked, and the section that they become.

use camwheel_vm::image::{ControllerRecord, KindRecord, PoolSize, PoolTable};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The slots of a pool whose size is not declared.
pub(crate) const DEFAULT_POOL: u16 = 100;

/// What a program with several pools, a `max` or own fields adds to its image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pools {
    /// Empty if there is one pool and no `max`.
    pub sizes: Vec<PoolSize>,
    pub default_pool: u16,
    pub common_words: u16,
    /// Every kind that has a controller is in one.
    pub groups: Vec<KindGroup>,
}

/// The kinds of one controller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KindGroup {
    pub pool: u16,
    /// Its `max`, or 0.
    pub most: u16,
    pub kinds: Vec<u16>,
}

impl Pools {
    /// What an image's table says.
    pub fn of(table: &PoolTable<'_>) -> Self {
        let records = table.controllers.iter().map(ControllerRecord::decode);
        let mut groups = Vec::from_iter(records.map(|it| KindGroup {
            pool: it.pool,
            most: it.most,
            kinds: Vec::new(),
        }));
        for KindRecord { kind, controller } in table.kinds.iter().map(KindRecord::decode) {
            groups[usize::from(controller)].kinds.push(kind);
        }
        groups.retain(|group| !group.kinds.is_empty());
        groups.sort_by_key(|group| group.kinds[0]);
        let PoolTable { default_pool, common_words, .. } = *table;
        let sizes = table.pools.iter().map(PoolSize::decode).collect();
        Self { sizes, default_pool, common_words, groups }
    }

    /// The section, given the most instructions in an update of each kind.
    pub fn section(&self, cost_of: impl Fn(u16) -> u32) -> Vec<u8> {
        let mut controllers = Vec::from_iter(self.groups.iter().map(|group| {
            let instructions = group.kinds.iter().map(|&kind| cost_of(kind)).max().unwrap_or(0);
            (ControllerRecord { pool: group.pool, most: group.most, instructions }, &group.kinds)
        }));
        controllers.sort_by_cached_key(|(record, kinds)| {
            (record.pool, Reverse(record.instructions), kinds.iter().min().copied())
        });
        let mut kinds = BTreeMap::new();
        for (controller, (_, own)) in (0..=u16::MAX).zip(&controllers) {
            kinds.extend(own.iter().map(|&kind| (kind, KindRecord { kind, controller }.encode())));
        }
        let table = PoolTable {
            default_pool: self.default_pool,
            common_words: self.common_words,
            pools: &Vec::from_iter(self.sizes.iter().map(|size| size.encode())),
            controllers: &Vec::from_iter(controllers.iter().map(|(record, _)| record.encode())),
            kinds: &Vec::from_iter(kinds.into_values()),
        };
        let mut bytes = Vec::new();
        table.write(|piece| bytes.extend_from_slice(piece));
        bytes
    }
}
