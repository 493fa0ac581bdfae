//! Typed access to the words of the state.

use crate::Link;
use camwheel_vm::{Ref, ValueType};
use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Range;

/// The language's `fixed`: signed 16.16.
pub type Fixed = fixed::types::I16F16;

/// A value that the state holds as one word.
pub trait Word: Copy {
    /// The value in a word, cut to this type.
    fn from_word(word: i32) -> Self;
    /// The word that holds it.
    fn to_word(self) -> i32;
}

macro_rules! words {
    ($($type:ty: $from_word:expr, $to_word:expr;)*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn from_word(word: i32) -> Self {
                $from_word(word)
            }

            #[inline(always)]
            fn to_word(self) -> i32 {
                $to_word(self)
            }
        }
    )*};
}

words! {
    bool: |word| word != 0, i32::from;
    i8: |word| word as i8, i32::from;
    u8: |word| word as u8, i32::from;
    i16: |word| word as i16, i32::from;
    u16: |word| word as u16, i32::from;
    i32: i32::from, i32::from;
    u32: i32::cast_unsigned, u32::cast_signed;
    Fixed: Fixed::from_bits, Fixed::to_bits;
    Ref: Ref::from_word, Ref::to_word;
}

/// Where a value of type `T` is in every entity. Generated bindings make these for you.
#[derive(Clone, Copy, Debug)]
pub struct Field<T> {
    pub(crate) word: u8,
    pub(crate) link: Option<Link>,
    value: PhantomData<T>,
}

impl<T> Field<T> {
    /// The field that is this word of an entity.
    #[inline(always)]
    pub const fn at(word: u8) -> Self {
        Self { word, link: None, value: PhantomData }
    }

    /// The field that is this word in the host's interface, wherever the program has it.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn linked(word: u8, link: Link) -> Self {
        Self { word, link: Some(link), value: PhantomData }
    }
}

/// Where a value of type `T` is in the globals. Generated bindings make these for you.
#[derive(Clone, Copy, Debug)]
pub struct Global<T> {
    pub(crate) word: u16,
    pub(crate) link: Option<Link>,
    /// What is read in place of words that the program lacks. After these, zero is.
    pub(crate) defaults: &'static [i32],
    value: PhantomData<T>,
}

impl<T> Global<T> {
    /// The global that is this word of the globals.
    #[inline(always)]
    pub const fn at(word: u16) -> Self {
        Self { word, link: None, defaults: &[], value: PhantomData }
    }

    /// The global that is this word in the host's interface, wherever the program has it.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn linked(word: u16, link: Link, defaults: &'static [i32]) -> Self {
        Self { word, link: Some(link), defaults, value: PhantomData }
    }
}

/// An array in the state. One of several dimensions is seen flat, row after row.
///
/// It has the length that the host's interface gives it. An element that the program lacks keeps no value: it is always
/// zero, or a param's default.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a, T> {
    words: &'a [Cell<i32>],
    length: usize,
    defaults: &'static [i32],
    packing: Option<Packing>,
    value: PhantomData<T>,
}

/// How the elements of an array share its words.
#[derive(Clone, Copy, Debug)]
struct Packing {
    stored_as: ValueType,
    first_bit: u8,
    /// How many of them the program has.
    kept: u16,
}

impl<'a, T: Word> Array<'a, T> {
    /// Empty if the words are not all there.
    #[inline(always)]
    pub(crate) fn within(words: &'a [Cell<i32>], first: usize, length: usize) -> Self {
        let words = words.get(first..first + length).unwrap_or_default();
        Self { words, length: words.len(), defaults: &[], packing: None, value: PhantomData }
    }

    /// One of `length` elements, of which the program has only the first, at `kept`.
    #[inline(always)]
    pub(crate) fn linked(
        words: &'a [Cell<i32>],
        kept: Range<usize>,
        length: usize,
        defaults: &'static [i32],
    ) -> Self {
        let words = words.get(kept).unwrap_or_default();
        Self { words, length, defaults, packing: None, value: PhantomData }
    }

    /// The same for one that begins in the first of `words`, and is packed if it has a first bit.
    #[inline(always)]
    pub(crate) fn placed(
        words: &'a [Cell<i32>],
        (stored_as, first_bit): (ValueType, Option<u8>),
        kept: u16,
        length: u16,
    ) -> Self {
        let spanned = stored_as.words_spanned(first_bit, kept.into()) as usize;
        let packing = first_bit.map(|first_bit| Packing { stored_as, first_bit, kept });
        Self { packing, ..Self::linked(words, 0..spanned, length.into(), &[]) }
    }

    /// An element, or `None` past the end.
    #[inline]
    pub fn get(self, index: usize) -> Option<T> {
        (index < self.length).then(|| self.element(index))
    }

    /// Replaces an element and gives the old one, or `None` past the end.
    #[inline]
    pub fn set(self, index: usize, value: T) -> Option<T> {
        match self.words.get(index).filter(|_| self.packing.is_none()) {
            Some(word) => Some(T::from_word(word.replace(value.to_word()))),
            None => self.get(index).inspect(|_| self.store(index, value)),
        }
    }

    /// Replaces elements from the first on, until the array or the values run out.
    #[inline]
    pub fn fill_from(self, values: impl IntoIterator<Item = T>) {
        let kept = self.packing.map_or(self.words.len(), |packing| packing.kept.into());
        (0..kept).zip(values).for_each(|(index, value)| self.store(index, value));
    }

    /// Its elements in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + use<'a, T> {
        (0..self.length).map(move |index| self.element(index))
    }

    #[inline(always)]
    pub(crate) fn element(self, index: usize) -> T {
        if let Some(packing) = self.packing {
            let value = self
                .packed(packing, index)
                .map_or(0, |(word, bit)| packing.stored_as.unpack(Some(bit), 0, |_| word.get()));
            return T::from_word(value);
        }
        let default = || self.defaults.get(index).copied().unwrap_or(0);
        T::from_word(self.words.get(index).map_or_else(default, Cell::get))
    }

    #[inline(always)]
    fn store(self, index: usize, value: T) {
        if let Some(packing) = self.packing {
            if let Some((word, bit)) = self.packed(packing, index) {
                word.set(packing.stored_as.pack(word.get(), bit, value.to_word()));
            }
        } else if let Some(word) = self.words.get(index) {
            word.set(value.to_word());
        }
    }

    /// The word and the bit at which a packed element begins, if the program has it.
    #[inline(always)]
    fn packed(self, packing: Packing, index: usize) -> Option<(&'a Cell<i32>, u8)> {
        let index = Some(index).filter(|&index| index < usize::from(packing.kept))?;
        let bit = usize::from(packing.first_bit) + index * usize::from(packing.stored_as.bits());
        Some((self.words.get(bit / 32)?, (bit % 32) as u8))
    }
}
