//! Carrying a variable's values to another place, type, length or numbering.

use super::notes::Group;
use crate::snapshot::format::{Words, word};
use crate::snapshot::{Happening, Name, Obstacle};
use crate::{Ref, ValueType};
use core::cell::Cell;

const MAX_DIMENSIONS: usize = 8;
const FIXED_ONE: i64 = 1 << 16;

/// Where a variable lies in an entity or in the globals, and what it holds.
#[derive(Clone)]
pub struct Variable<'a> {
    value_type: ValueType,
    first_word: usize,
    first_bit: Option<u8>,
    /// Innermost first, then ones. So a variable that becomes an array is its first element, or its first row.
    pub lengths: [u16; MAX_DIMENSIONS],
    pub count: usize,
    group: Option<Group<'a>>,
}

impl<'a> Variable<'a> {
    /// It is one row of `count` values unless the lengths come to just that many.
    pub fn new(
        value_type: ValueType,
        first_word: usize,
        first_bit: Option<u8>,
        count: u16,
        stated: impl Iterator<Item = u16>,
        group: Option<Group<'a>>,
    ) -> Self {
        let mut lengths = [1; MAX_DIMENSIONS];
        lengths.iter_mut().zip(stated).for_each(|(length, stated)| *length = stated);
        if lengths.into_iter().try_fold(1, u16::checked_mul) != Some(count) {
            lengths = [count, 1, 1, 1, 1, 1, 1, 1];
        }
        Self { value_type, first_word, first_bit, lengths, count: count.into(), group }
    }

    pub fn read(&self, words: Words<'_>, element: usize) -> i32 {
        self.value_type.wrap(
            self.value_type.unpack(self.first_bit, element, |at| word(words, self.first_word + at)),
        )
    }

    pub fn read_now(&self, words: &[Cell<i32>], element: usize) -> i32 {
        self.value_type.unpack(self.first_bit, element, |at| {
            words.get(self.first_word + at).map_or(0, Cell::get)
        })
    }

    pub fn write(&self, words: &[Cell<i32>], element: usize, value: i32) {
        let bit = self
            .first_bit
            .map(|first| usize::from(first) + element * usize::from(self.value_type.bits()));
        if let Some(place) = words.get(self.first_word + bit.map_or(element, |bit| bit / 32)) {
            place.update(|word| {
                bit.map_or(value, |bit| self.value_type.pack(word, (bit % 32) as u8, value))
            });
        }
    }

    pub fn is_zero_in(&self, words: Words<'_>) -> bool {
        (0..self.count).all(|element| self.read(words, element) == 0)
    }

    /// Its element with the same indices as one of `other`'s, if it has that.
    fn element_like(&self, other: &Self, mut element: usize) -> Option<usize> {
        if self.lengths == other.lengths {
            return Some(element);
        }
        let (mut found, mut stride) = (0, 1);
        for (own, others) in
            self.lengths.into_iter().map(usize::from).zip(other.lengths.map(usize::from))
        {
            let index = element.checked_rem(others).filter(|&index| index < own)?;
            (found, stride, element) =
                (found + index * stride, stride * own, element.checked_div(others)?);
        }
        Some(found)
    }
}

/// What a value lost on the way, and the member that it is about.
pub type Remark<'a> = (Happening, &'a [u8]);

/// A variable before and after an edit.
pub struct Passage<'a> {
    name: &'a [u8],
    pub old: Variable<'a>,
    pub new: Variable<'a>,
}

impl<'a> Passage<'a> {
    pub fn new(name: &'a [u8], mut old: Variable<'a>, new: Variable<'a>) -> Self {
        // Numbers stand as they are unless both sides name them, and differently.
        old.group = old.group.filter(|old| {
            new.group
                .as_ref()
                .is_some_and(|new| old.is_flags == new.is_flags && !old.members().eq(new.members()))
        });
        Self { name, old, new }
    }

    pub fn shrinks(&self) -> bool {
        self.old.lengths.into_iter().zip(self.new.lengths).any(|(old, new)| new < old)
    }

    /// Hands `take` each element of the new variable that the old one has, with its value, and `remark` what those lose.
    pub fn carry(
        &self,
        words: Words<'_>,
        translate: &dyn Fn(Ref) -> Ref,
        remark: &mut dyn FnMut(Remark<'a>),
        mut take: impl FnMut(usize, i32),
    ) -> Result<(), Obstacle> {
        for element in 0..self.new.count {
            let Some(source) = self.old.element_like(&self.new, element) else { continue };
            take(element, self.convert(self.old.read(words, source), translate, remark)?);
        }
        Ok(())
    }

    /// Carries the variable from one entity's words, or the globals, to another's. Of its remarks it gives the one whose
    /// member's name comes next after `reported`, since there is no heap in which to list them.
    pub fn write(
        &self,
        from: Words<'_>,
        to: &[Cell<i32>],
        translate: &dyn Fn(Ref) -> Ref,
        reported: Option<&[u8]>,
    ) -> Result<Option<Remark<'a>>, Obstacle> {
        let mut next: Option<Remark<'a>> = None;
        let remark = &mut |(what, member): Remark<'a>| {
            if Some(member) > reported && next.is_none_or(|(_, least)| member < least) {
                next = Some((what, member));
            }
        };
        self.carry(from, translate, remark, |element, value| self.new.write(to, element, value))?;
        Ok(next)
    }

    fn convert(
        &self,
        word: i32,
        translate: &dyn Fn(Ref) -> Ref,
        remark: &mut dyn FnMut(Remark<'a>),
    ) -> Result<i32, Obstacle> {
        let (was, is) = (self.old.value_type, self.new.value_type);
        match (&self.old.group, &self.new.group) {
            (Some(old), Some(new)) => {
                let renumbered = if old.is_flags {
                    flags(word, old, new, remark)
                } else {
                    self.member(word, old, new, remark)?
                };
                // A member's word has its new type already, whatever the old one was.
                (is.wrap(renumbered) == renumbered).then_some(renumbered)
            }
            _ if (was, is) == (ValueType::Ref, ValueType::Ref) => {
                Some(translate(Ref::from_word(word)).to_word())
            }
            _ => retype(word, was, is),
        }
        .ok_or_else(|| Obstacle::DoesNotFit {
            variable: Name::new(self.name),
            word,
            was,
            is,
        })
    }

    fn member(
        &self,
        word: i32,
        old: &Group<'a>,
        new: &Group<'a>,
        remark: &mut dyn FnMut(Remark<'a>),
    ) -> Result<i32, Obstacle> {
        let names = || old.members().filter(|&(_, value)| value == word).map(|(name, _)| name);
        let Some(first) = names().next() else { return Ok(word) };
        match names().find_map(|name| new.value_of(name)) {
            Some(value) => Ok(value),
            // Zero is also what a variable holds that has never been set.
            None if word == 0 || is_renamed(word, old, new) => {
                remark((Happening::RenamedMember, first));
                Ok(word)
            }
            None => Err(Obstacle::NoSuchMember {
                variable: Name::new(self.name),
                member: Name::new(first),
            }),
        }
    }
}

/// Whether a number has a name that no member had before.
fn is_renamed(number: i32, old: &Group<'_>, new: &Group<'_>) -> bool {
    new.members().any(|(name, value)| value == number && old.value_of(name).is_none())
}

/// Bits with no name stay where they are.
fn flags<'a>(
    word: i32,
    old: &Group<'a>,
    new: &Group<'a>,
    remark: &mut dyn FnMut(Remark<'a>),
) -> i32 {
    let set = || old.members().filter(|&(_, bits)| bits != 0 && word & bits == bits);
    let (mut carried, mut unplaced) = (0, word);
    // A member of several bits only stands for them, unless they have no names of their own.
    for is_single in [true, false] {
        for (name, bits) in set().filter(|(_, bits)| (bits.count_ones() == 1) == is_single) {
            if let Some(now) = new.value_of(name).filter(|_| unplaced & bits == bits) {
                (carried, unplaced) = (carried | now, unplaced & !bits);
            }
        }
    }
    for (name, bits) in set() {
        if unplaced & bits != bits {
            continue;
        }
        if is_renamed(bits, old, new) {
            remark((Happening::RenamedMember, name));
        } else {
            remark((Happening::DroppedFlag, name));
            unplaced &= !bits;
        }
    }
    carried | unplaced
}

/// The same number in another type, if that holds it exactly. Zero is also `none`.
fn retype(word: i32, was: ValueType, is: ValueType) -> Option<i32> {
    let in_steps = |word: i32, value_type: ValueType| match value_type {
        ValueType::Fixed => i64::from(word),
        ValueType::U32 => i64::from(word.cast_unsigned()) * FIXED_ONE,
        _ => i64::from(word) * FIXED_ONE,
    };
    if was == is || word == 0 {
        return Some(word);
    }
    let steps = in_steps(word, was);
    let retyped = is.wrap(if is == ValueType::Fixed { steps } else { steps >> 16 } as i32);
    (was != ValueType::Ref && is != ValueType::Ref && in_steps(retyped, is) == steps)
        .then_some(retyped)
}
