//! Typed access to the words of the state.

use camwheel_vm::Ref;
use core::cell::Cell;
use core::marker::PhantomData;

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
pub struct Field<T>(pub(crate) u8, PhantomData<T>);

impl<T> Field<T> {
    /// The field that is this word of an entity.
    pub const fn at(word: u8) -> Self {
        Self(word, PhantomData)
    }
}

/// Where a value of type `T` is in the globals. Generated bindings make these for you.
#[derive(Clone, Copy, Debug)]
pub struct Global<T>(pub(crate) u16, PhantomData<T>);

impl<T> Global<T> {
    /// The global that is this word of the globals.
    pub const fn at(word: u16) -> Self {
        Self(word, PhantomData)
    }
}

/// An array in the state. One of several dimensions is seen flat, row after row.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a, T>(&'a [Cell<i32>], PhantomData<T>);

impl<'a, T: Word> Array<'a, T> {
    /// Empty if the words are not all there.
    #[inline]
    pub(crate) fn within(words: &'a [Cell<i32>], first: usize, length: usize) -> Self {
        Self(words.get(first..first + length).unwrap_or_default(), PhantomData)
    }

    /// An element, or `None` past the end.
    #[inline]
    pub fn get(self, index: usize) -> Option<T> {
        self.0.get(index).map(|word| T::from_word(word.get()))
    }

    /// Replaces an element and gives the old one, or `None` past the end.
    #[inline]
    pub fn set(self, index: usize, value: T) -> Option<T> {
        self.0.get(index).map(|word| T::from_word(word.replace(value.to_word())))
    }

    /// Replaces elements from the first on, until the array or the values run out.
    pub fn fill_from(self, values: impl IntoIterator<Item = T>) {
        self.0.iter().zip(values).for_each(|(word, value)| word.set(value.to_word()));
    }

    /// Its elements in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + use<'a, T> {
        self.0.iter().map(|word| T::from_word(word.get()))
    }
}
