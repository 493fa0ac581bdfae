//! What bytecode and its runtime agree on: where things are in the register window and in an entity.

use core::cell::Cell;

/// Words that a one-byte operand can reach.
pub const WINDOW_WORDS: usize = 256;

/// A view that any operand byte may index unchecked: the registers, or the entity that is `self`.
pub type Window = [Cell<i32>; WINDOW_WORDS];

/// One word of a window.
#[inline(always)]
#[allow(clippy::indexing_slicing, reason = "a window has a word for every byte")]
pub const fn word(window: &Window, index: u8) -> &Cell<i32> {
    &window[index as usize]
}

/// The register that holds the ref of `self`.
pub const SELF_REGISTER: u8 = 0;
/// The first of the registers through which values cross to and from the host.
pub const FIRST_ARGUMENT: u8 = 1;
/// The most arguments or results that an intrinsic, event or export has.
pub const MAX_ARGUMENTS: u8 = 8;
/// The first register that a program may use as it likes.
pub const FIRST_FREE_REGISTER: u8 = FIRST_ARGUMENT + MAX_ARGUMENTS;
/// Where the registers end and the globals begin. The control registers are the last before it.
pub const FIRST_GLOBAL: u8 = 192;

/// The word of an entity that bytecode cannot name. It is the entity's ref, with its position in the live list in
/// place of its slot.
pub const POOL_FIELD: u8 = 0;
/// The word of an entity that holds its kind.
pub const KIND_FIELD: u8 = 1;
/// The word of an entity whose low byte is its state. The rest says where it waits, so setting a state ends a wait.
pub const STATE_FIELD: u8 = 2;
/// The word of an entity at which a program's own fields begin.
pub const FIRST_FIELD: u8 = 3;

/// A place in the pool, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u16);

/// A slot and the generation of its occupant, or none. The pool says which slot that is.
///
/// `==` compares both, unlike the language's `==`, which compares only the slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ref(i32);

impl Ref {
    /// No entity.
    pub const NONE: Self = Self(0);

    /// The ref of whoever holds a slot after it has been released this many times.
    #[inline]
    pub const fn new(slot: Slot, releases: u16) -> Self {
        Self((releases as i32) << 16 | slot.0.wrapping_add(1) as i32)
    }

    /// The ref that bytecode holds as `word`.
    #[inline]
    pub const fn from_word(word: i32) -> Self {
        Self(word)
    }

    /// The word that bytecode holds.
    #[inline]
    pub const fn to_word(self) -> i32 {
        self.0
    }

    /// Whether it names no entity.
    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 as u16 == 0
    }
}

/// The low bits of a ref's word, which hold its slot plus one. All the other bits count the slot's releases, so the
/// smaller the pool, the longer a released entity's ref stays dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotMask(u16);

impl SlotMask {
    /// The whole low half, which suits any pool.
    pub const WIDEST: Self = Self(u16::MAX);

    /// The fewest bits that can name every slot of a pool.
    #[inline]
    pub const fn of(capacity: u16) -> Self {
        Self((u16::MAX as u32 >> capacity.leading_zeros()) as u16)
    }

    /// The mask as a word.
    #[inline]
    pub const fn bits(self) -> i32 {
        self.0 as i32
    }

    /// The slot that a ref names, unless it is none.
    #[inline]
    pub const fn slot(self, entity: Ref) -> Option<Slot> {
        match (entity.0 as u16 & self.0).checked_sub(1) {
            Some(slot) => Some(Slot(slot)),
            None => None,
        }
    }

    /// Whether two words, each a ref or an entity's pool word, have one generation.
    #[inline]
    pub const fn same_generation(self, one: i32, other: i32) -> bool {
        (one ^ other) as u32 <= self.0 as u32
    }

    /// The ref of the next entity to hold the same slot. The high half counts first, and carries into the bits that
    /// the slot leaves free in the low half.
    #[inline]
    pub const fn successor(self, entity: Ref) -> Ref {
        match (entity.0 as u32).overflowing_add(1 << 16) {
            (word, false) => Ref(word as i32),
            (word, true) => Ref((word + self.0 as u32 + 1) as u16 as i32),
        }
    }
}

/// The position of an `extern fn` among a program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntrinsicId(pub u16);

/// The position of an `event` among a program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventId(pub u16);

/// The position of an `export fn` among a program's or, from generated bindings, among its host's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExportId(pub u16);

impl ExportId {
    /// The most exports that a program has. The numbers from here on are a host's.
    #[doc(hidden)]
    pub const LIMIT: u16 = 0x8000;

    /// The export at this position in a host's interface.
    #[doc(hidden)]
    pub const fn of_host(number: u16) -> Self {
        Self(number | Self::LIMIT)
    }

    /// Its position in the host's interface, if that is what it holds.
    #[doc(hidden)]
    pub const fn host_number(self) -> Option<u16> {
        self.0.checked_sub(Self::LIMIT)
    }
}

/// One of a program's texts: an assertion's message, an outcome or an invariant's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(pub u16);
