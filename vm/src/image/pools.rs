//! The section that divides the slots into pools, and says which kinds go where. Only a program with several pools, a
//! controller's `max` or a controller's own fields has it.

use super::Shape;
use crate::FIRST_FIELD;

/// The most pools that a program has.
pub const MAX_POOLS: usize = 8;

/// A run of slots of one size, with a live list and a free stack of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolSize {
    /// Its slots.
    pub capacity: u16,
    /// Words in each, the built-in ones included.
    pub slot_words: u16,
}

impl PoolSize {
    #[doc(hidden)]
    pub const fn decode(&[c0, c1, w0, w1]: &[u8; 4]) -> Self {
        Self { capacity: u16::from_le_bytes([c0, c1]), slot_words: u16::from_le_bytes([w0, w1]) }
    }

    #[doc(hidden)]
    pub const fn encode(self) -> [u8; 4] {
        (self.capacity as u32 | (self.slot_words as u32) << 16).to_le_bytes()
    }
}

/// Where the entities of a kind live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home {
    /// The pool, counted from 0 in the order of updates.
    pub pool: u8,
    /// The `max` of its controller, which all of that controller's kinds share.
    pub most: Option<u16>,
}

/// What the kinds of one controller share. An image lists them by pool, and in each the costliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControllerRecord {
    /// Its pool.
    pub pool: u16,
    /// Its `max`, or 0.
    pub most: u16,
    /// The most instructions in an update of any of its kinds.
    pub instructions: u32,
}

impl ControllerRecord {
    /// The one that is stored as these bytes.
    pub const fn decode(&[p0, p1, m0, m1, i0, i1, i2, i3]: &[u8; 8]) -> Self {
        Self {
            pool: u16::from_le_bytes([p0, p1]),
            most: u16::from_le_bytes([m0, m1]),
            instructions: u32::from_le_bytes([i0, i1, i2, i3]),
        }
    }

    /// Its bytes in an image.
    pub const fn encode(self) -> [u8; 8] {
        (self.pool as u64 | (self.most as u64) << 16 | (self.instructions as u64) << 32)
            .to_le_bytes()
    }
}

/// A kind's controller. An image has one for each controller entry, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindRecord {
    /// The kind.
    pub kind: u16,
    /// A position among the [`ControllerRecord`]s.
    pub controller: u16,
}

impl KindRecord {
    /// The one that is stored as these bytes.
    #[inline(always)]
    pub const fn decode(&[k0, k1, c0, c1]: &[u8; 4]) -> Self {
        Self { kind: u16::from_le_bytes([k0, k1]), controller: u16::from_le_bytes([c0, c1]) }
    }

    /// Its bytes in an image.
    pub const fn encode(self) -> [u8; 4] {
        (self.kind as u32 | (self.controller as u32) << 16).to_le_bytes()
    }
}

/// The parts of the section. Those of a program that lacks it are empty.
#[derive(Clone, Copy, Debug)]
pub struct PoolTable<'a> {
    /// The pool of a kind that has no controller.
    pub default_pool: u16,
    /// The words that every entity has. A controller's own follow them.
    pub common_words: u16,
    /// [`PoolSize`]s. There are none if the program has one pool and no `max`.
    pub pools: &'a [[u8; 4]],
    /// [`ControllerRecord`]s.
    pub controllers: &'a [[u8; 8]],
    /// [`KindRecord`]s.
    pub kinds: &'a [[u8; 4]],
}

impl<'a> PoolTable<'a> {
    const EMPTY: Self =
        Self { default_pool: 0, common_words: 0, pools: &[], controllers: &[], kinds: &[] };

    /// The parts of a section; empty if they do not add up.
    pub(super) const fn of(section: &'a [u8]) -> Self {
        if let Some((&[d0, d1, w0, w1, p0, p1, c0, c1], rest)) = section.split_first_chunk()
            && let Some((pools, rest)) =
                rest.split_at_checked(u16::from_le_bytes([p0, p1]) as usize * 4)
            && let Some((controllers, kinds)) =
                rest.split_at_checked(u16::from_le_bytes([c0, c1]) as usize * 8)
            && let (kinds, []) = kinds.as_chunks()
        {
            return Self {
                default_pool: u16::from_le_bytes([d0, d1]),
                common_words: u16::from_le_bytes([w0, w1]),
                pools: pools.as_chunks().0,
                controllers: controllers.as_chunks().0,
                kinds,
            };
        }
        Self::EMPTY
    }

    /// Hands `write` the section, piece by piece.
    pub fn write(&self, mut write: impl FnMut(&[u8])) {
        let (pools, controllers) = (self.pools.len() as u16, self.controllers.len() as u16);
        let header = [self.default_pool, self.common_words, pools, controllers];
        write(header.map(u16::to_le_bytes).as_flattened());
        write(self.pools.as_flattened());
        write(self.controllers.as_flattened());
        write(self.kinds.as_flattened());
    }

    /// Its totals, if its pools are just the slots of `shape`.
    pub(super) const fn totals(&self, shape: &Shape) -> Option<PoolTotals> {
        let mut totals = PoolTotals {
            pools: self.pools.len() as u8,
            controllers: self.controllers.len() as u16,
            kinds: self.kinds.len() as u16,
            ..PoolTotals::NONE
        };
        let (mut unseen, mut slots) = (self.pools, 0);
        while let [pool, later @ ..] = unseen {
            let PoolSize { capacity, slot_words } = PoolSize::decode(pool);
            if capacity == 0 || slot_words < self.common_words || slot_words > shape.slot_words {
                return None;
            }
            if slots == 0 {
                totals.narrowing = (shape.slot_words - slot_words) as u8;
                totals.later_slots = shape.capacity.wrapping_sub(capacity);
            } else {
                let words = capacity as u32 * slot_words as u32;
                totals.later_words = totals.later_words.wrapping_add(words);
            }
            (unseen, slots) = (later, slots + capacity as u32);
        }
        let is_whole = match self.pools.len() {
            0 => true,
            pools @ ..=MAX_POOLS => {
                slots == shape.capacity as u32 && (self.default_pool as usize) < pools
            }
            _ => false,
        };
        let is_sound = self.common_words >= FIRST_FIELD as u16
            && self.kinds.len() <= u16::MAX as usize
            && totals.has_table();
        if is_whole && is_sound { Some(totals) } else { None }
    }

    /// The position of a kind's controller among the records, if it has one.
    pub fn controller_of(&self, kind: u16) -> Option<u16> {
        let found = self.kinds.binary_search_by_key(&kind, |it| KindRecord::decode(it).kind);
        Some(KindRecord::decode(self.kinds.get(found.ok()?)?).controller)
    }

    /// Where the entities of a kind live.
    pub fn home_of(&self, kind: u16) -> Home {
        let record = self.controller_of(kind).and_then(|at| self.controllers.get(usize::from(at)));
        match record.map(ControllerRecord::decode) {
            _ if self.pools.is_empty() => Home { pool: 0, most: None },
            Some(ControllerRecord { pool, most, .. }) => {
                Home { pool: pool as u8, most: (most != 0).then_some(most) }
            }
            None => Home { pool: self.default_pool as u8, most: None },
        }
    }
}

/// What the size of a program's state needs of its [`PoolTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolTotals {
    /// Records of pools.
    pub pools: u8,
    /// By how many words the first pool's slots are narrower than the widest.
    pub narrowing: u8,
    /// The slots of all pools but the first.
    pub later_slots: u16,
    /// Records of controllers.
    pub controllers: u16,
    /// Records of kinds.
    pub kinds: u16,
    /// The words in the slots of all pools but the first.
    pub later_words: u32,
}

impl PoolTotals {
    /// Those of a program with no table.
    pub const NONE: Self =
        Self { pools: 0, narrowing: 0, later_slots: 0, controllers: 0, kinds: 0, later_words: 0 };

    /// Whether the program has several pools or a `max`, so that an entity's kind decides its slot and its turn.
    #[inline(always)]
    pub const fn is_divided(self) -> bool {
        self.pools != 0
    }

    /// Whether there is a table, so that the runtime needs to know each kind's controller.
    #[inline(always)]
    pub const fn has_table(self) -> bool {
        self.pools != 0 || self.kinds != 0
    }
}

/// What `each_within` finds at its `table`: three words, of which only the low halves count, then a list of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The most entities that it lists.
    pub most: u16,
    /// It looks only in the pools that lie wholly among `slots` slots from this one.
    pub first_slot: u16,
    /// See `first_slot`.
    pub slots: u16,
}

impl Reach {
    /// The reach with which a table begins, and the kinds after it. A table that is too short reaches nothing.
    #[inline]
    pub const fn split(table: &[[u8; 4]]) -> (Self, &[[u8; 4]]) {
        let &[[m0, m1, ..], [f0, f1, ..], [s0, s1, ..], ref kinds @ ..] = table else {
            return (Self { most: 0, first_slot: 0, slots: 0 }, table);
        };
        let (most, first_slot) = (u16::from_le_bytes([m0, m1]), u16::from_le_bytes([f0, f1]));
        (Self { most, first_slot, slots: u16::from_le_bytes([s0, s1]) }, kinds)
    }

    /// Its words in a table.
    pub const fn words(self) -> [i32; 3] {
        [self.most as i32, self.first_slot as i32, self.slots as i32]
    }
}
