//! The fixed-size records of an image, each with its encoding.

use super::{PoolSize, PoolTotals};
use crate::{CodeIndex, SlotMask};

numbered_enum! {
    /// The order in which a frame updates the entities.
    pub enum Schedule {
        /// Along the live list, with a later turn for each entity that a release moves out of the pass's way.
        Fair = 0 => "fair",
        /// Along the live list, so that a release can cost the last entity its turn.
        SwapLast = 1 => "swap_last",
        /// In order of spawning.
        OldestFirst = 2 => "oldest_first",
        /// By rising slot, where a spawn takes the lowest free one.
        BySlot = 3 => "by_slot",
    }
}

impl Schedule {
    /// The most updates in one pass over a pool of this many slots.
    #[doc(hidden)]
    #[inline]
    pub const fn most_turns(self, capacity: u16) -> u32 {
        // There a new entity always goes last, so a full pool can hand on to as many again.
        (capacity as u32) << matches!(self, Self::OldestFirst) as u32
    }
}

/// The sizes that a program's state and registers have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Slots in all the pools.
    pub capacity: u16,
    /// Words in the widest slot, the built-in ones included.
    pub slot_words: u16,
    /// Words of globals, inputs, options and params.
    pub global_words: u16,
    /// Registers that instructions may name. Those above are control registers.
    #[doc(hidden)]
    pub registers: u8,
    /// Lists of refs that `for e in` loops need at one time.
    #[doc(hidden)]
    pub lists: u8,
    /// The order of updates.
    pub schedule: Schedule,
    /// The format version of the image, which says how a ref is laid out and what its bounds count.
    #[doc(hidden)]
    pub version: u8,
    /// What its pools come to.
    #[doc(hidden)]
    pub totals: PoolTotals,
}

impl Shape {
    /// The shape of a state that no program runs in, with the fair schedule and no lists.
    pub const fn new(capacity: u16, slot_words: u16, global_words: u16) -> Self {
        let (registers, version) = (crate::FIRST_FREE_REGISTER, super::VERSION);
        let (schedule, totals) = (Schedule::Fair, PoolTotals::NONE);
        Self { capacity, slot_words, global_words, registers, lists: 0, schedule, version, totals }
    }

    /// The shape whose sizes are stored as these bytes.
    #[doc(hidden)]
    pub const fn decode(
        [c0, c1, s0, s1, g0, g1, registers, lists]: [u8; 8],
        schedule: Schedule,
        version: u8,
    ) -> Self {
        Self {
            capacity: u16::from_le_bytes([c0, c1]),
            slot_words: u16::from_le_bytes([s0, s1]),
            global_words: u16::from_le_bytes([g0, g1]),
            registers,
            lists,
            schedule,
            version,
            totals: PoolTotals::NONE,
        }
    }

    /// The first of its pools, which may be the only one.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn first_pool(&self) -> PoolSize {
        PoolSize {
            capacity: self.capacity.wrapping_sub(self.totals.later_slots),
            slot_words: self.slot_words.wrapping_sub(self.totals.narrowing as u16),
        }
    }

    /// Which bits of a ref name its slot.
    #[doc(hidden)]
    #[inline]
    pub const fn slot_mask(self) -> SlotMask {
        if self.version == 1 { SlotMask::WIDEST } else { SlotMask::of(self.capacity) }
    }

    /// The most updates in one pass over the entities.
    #[inline]
    pub const fn most_turns(self) -> u32 {
        self.schedule.most_turns(self.capacity)
    }

    /// The bytes of its sizes in an image.
    #[doc(hidden)]
    pub const fn encode(self) -> [u8; 8] {
        let ([c0, c1], [s0, s1]) = (self.capacity.to_le_bytes(), self.slot_words.to_le_bytes());
        let [g0, g1] = self.global_words.to_le_bytes();
        [c0, c1, s0, s1, g0, g1, self.registers, self.lists]
    }
}

/// The most that running from some point to the end of its routine can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Instructions, those of called routines included.
    pub instructions: u32,
    /// Intrinsic calls, not necessarily on the same path.
    pub intrinsic_calls: u32,
}

/// The bytes of a [`Routine`] or a [`Label`]: a position, two bytes of their own, and a cost.
pub type CostRecord = [u8; 12];

#[cfg_attr(ample_flash, inline(always))]
const fn decode_cost_record(
    [p0, p1, own0, own1, i0, i1, i2, i3, c0, c1, c2, c3]: CostRecord,
) -> (CodeIndex, [u8; 2], Cost) {
    let cost = Cost {
        instructions: u32::from_le_bytes([i0, i1, i2, i3]),
        intrinsic_calls: u32::from_le_bytes([c0, c1, c2, c3]),
    };
    (CodeIndex(u16::from_le_bytes([p0, p1])), [own0, own1], cost)
}

const fn encode_cost_record(position: CodeIndex, [own0, own1]: [u8; 2], cost: Cost) -> CostRecord {
    let [p0, p1] = position.0.to_le_bytes();
    let ([i0, i1, i2, i3], [c0, c1, c2, c3]) =
        (cost.instructions.to_le_bytes(), cost.intrinsic_calls.to_le_bytes());
    [p0, p1, own0, own1, i0, i1, i2, i3, c0, c1, c2, c3]
}

/// A run of instructions that is entered only at its start. It ends where the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine {
    /// Its first instruction.
    pub start: CodeIndex,
    /// Its lowest control register, which holds the way back. Its loops and callees use higher ones.
    pub link: u8,
    /// A function is called and may return; any other routine is entered by the host.
    pub is_function: bool,
    /// The cost of one run.
    pub cost: Cost,
}

impl Routine {
    pub(crate) const fn decode(bytes: &CostRecord) -> Self {
        let (start, [link, is_function], cost) = decode_cost_record(*bytes);
        Self { start, link, is_function: is_function != 0, cost }
    }

    /// Whether these are the bytes that [`encode`](Self::encode) gives for what they decode to.
    pub(crate) const fn is_canonical(&[_, _, _, is_function, ..]: &CostRecord) -> bool {
        is_function <= 1
    }

    /// Its bytes in an image.
    pub const fn encode(self) -> CostRecord {
        encode_cost_record(self.start, [self.link, self.is_function as u8], self.cost)
    }

    /// The most control registers that a run of it holds at once: its stack, in words.
    pub const fn stack_words(self) -> u8 {
        crate::FIRST_GLOBAL.saturating_sub(self.link)
    }
}

/// What the image claims about an instruction that is jumped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The instruction.
    pub at: CodeIndex,
    /// The head of its innermost loop, or else its routine's start. No jump to it comes from before there.
    pub scope: CodeIndex,
    /// The cost from there on, if the loops around it take no further turn.
    pub cost: Cost,
}

impl Label {
    #[cfg_attr(ample_flash, inline(always))]
    pub(crate) const fn decode(bytes: &CostRecord) -> Self {
        let (at, scope, cost) = decode_cost_record(*bytes);
        Self { at, scope: CodeIndex(u16::from_le_bytes(scope)), cost }
    }

    /// Its bytes in an image.
    pub const fn encode(self) -> CostRecord {
        encode_cost_record(self.at, self.scope.0.to_le_bytes(), self.cost)
    }
}

numbered_enum! {
    /// When the host enters a routine, and what the entry's key means.
    pub enum Occasion {
        /// Once, before frame 1. The key is 0.
        Start = 0 => "start",
        /// To update an entity. The key is its kind.
        Controller = 1 => "controller",
        /// After every frame. The key is the message that names it.
        Invariant = 2 => "invariant",
        /// As an invariant, but breaking it is a known quirk.
        Quirk = 3 => "quirk",
        /// When the host likes. The key is the export's number.
        Export = 4 => "export",
    }
}

/// The bytes of an [`Entry`].
pub type EntryRecord = [u8; 5];

/// A way into the program. An image lists them in order of occasion, then key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// When it is taken.
    pub occasion: Occasion,
    /// Which of that occasion's entries it is.
    pub key: u16,
    /// The first instruction of its routine.
    pub start: CodeIndex,
}

impl Entry {
    pub(crate) fn decode(&[occasion, k0, k1, s0, s1]: &EntryRecord) -> Option<Self> {
        let (key, start) = (u16::from_le_bytes([k0, k1]), CodeIndex(u16::from_le_bytes([s0, s1])));
        Some(Self { occasion: Occasion::from_byte(occasion)?, key, start })
    }

    /// Its bytes in an image.
    pub const fn encode(self) -> EntryRecord {
        let ([k0, k1], [s0, s1]) = (self.key.to_le_bytes(), self.start.0.to_le_bytes());
        [self.occasion as u8, k0, k1, s0, s1]
    }
}
