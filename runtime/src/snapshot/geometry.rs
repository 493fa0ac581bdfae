//! The sizes of a state.

use super::format::Words;
use camwheel_vm::image::{MAX_POOLS, PoolSize};
use camwheel_vm::{FIRST_FIELD, Program, SlotMask, WINDOW_WORDS};
use core::ops::Range;

/// Added to the stored count of pools if each has a count of its live entities.
const DIVIDED: u8 = 0x80;
const NO_POOL: PoolSize = PoolSize { capacity: 0, slot_words: 0 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    pub global_words: usize,
    pub mask: SlotMask,
    /// Whether the program has several pools or a `max`.
    pub is_divided: bool,
    sizes: [PoolSize; MAX_POOLS],
}

/// One pool of a geometry.
#[derive(Clone, Copy)]
pub struct Extent {
    pub number: usize,
    pub first_slot: usize,
    pub capacity: usize,
    pub slot_words: usize,
}

impl Extent {
    pub fn slots(self) -> Range<usize> {
        self.first_slot..self.first_slot + self.capacity
    }
}

impl Geometry {
    pub fn of(program: &Program<'_>) -> Self {
        let (shape, mut sizes) = (program.shape(), [NO_POOL; _]);
        sizes.iter_mut().zip(program.pools()).for_each(|(size, found)| *size = found);
        let is_divided = shape.totals.is_divided();
        Self { global_words: shape.global_words.into(), mask: shape.slot_mask(), is_divided, sizes }
    }

    pub fn write(&self, write: &mut dyn FnMut(&[u8])) {
        let ([low, high], count) = ((self.global_words as u16).to_le_bytes(), self.pools().count());
        let division = if self.is_divided { DIVIDED } else { 0 };
        write(&[low, high, self.mask.bits().count_ones() as u8, count as u8 | division]);
        self.sizes.iter().take(count).for_each(|size| write(&size.encode()));
    }

    /// How many of these words are a geometry.
    pub fn stored_words(words: Words<'_>) -> usize {
        1 + words.first().map_or(0, |&[.., pools]| usize::from(pools & !DIVIDED))
    }

    /// `None` unless some program could have it.
    pub fn read(words: Words<'_>) -> Option<Self> {
        let (&[low, high, mask_bits, count], pools) = words.split_first()?;
        let (is_divided, mut sizes) = (count & DIVIDED != 0, [NO_POOL; _]);
        let widths = u16::from(FIRST_FIELD)..=WINDOW_WORDS as u16;
        for (size, stored) in sizes.get_mut(..pools.len())?.iter_mut().zip(pools) {
            *size = Some(PoolSize::decode(stored))
                .filter(|size| size.capacity > 0 && widths.contains(&size.slot_words))?;
        }
        let mask = SlotMask::of(u16::MAX.checked_shr(u16::BITS.checked_sub(mask_bits.into())?)?);
        let geometry =
            Self { global_words: u16::from_le_bytes([low, high]).into(), mask, is_divided, sizes };
        let is_nameable = (1..=mask.bits() as usize).contains(&geometry.capacity());
        (is_nameable && (is_divided || pools.len() == 1)).then_some(geometry)
    }

    pub fn pools(&self) -> impl Iterator<Item = Extent> {
        let sizes = self.sizes.iter().take_while(|size| size.capacity > 0);
        sizes.enumerate().scan(0, |slots, (number, size)| {
            let (first_slot, capacity) = (*slots, usize::from(size.capacity));
            *slots += capacity;
            Some(Extent { number, first_slot, capacity, slot_words: size.slot_words.into() })
        })
    }

    pub fn pool_of(&self, slot: usize) -> Option<Extent> {
        self.pools().find(|pool| pool.slots().contains(&slot))
    }

    pub fn capacity(&self) -> usize {
        self.pools().map(|pool| pool.capacity).sum()
    }
}
