//! The operands of an instruction or of a table of entries, as they lie in the data.

use camwheel_compiler::script_format::{
    Formula, Layout, Length, Number, Operand, Storage, Target, Variable,
};

use super::{Decoder, Undecodable, number};

/// An address that an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// What it points to.
    pub sort: Target,
    /// Where that is, which may be outside the data.
    pub address: u32,
    /// The operand's number, counting the header's.
    pub operand: usize,
}

/// What was found for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    /// Its condition is false.
    Absent,
    Single {
        at: u32,
        stored: i64,
    },
    List {
        at: u32,
        count: u32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Record<'a> {
    pub decoder: Decoder<'a>,
    pub address: u32,
    pub header: &'a [Operand],
    pub own: &'a [Operand],
    pub found: Vec<Found>,
    /// The bytes that its operands take.
    pub used: u32,
    /// How far on the next record is, once that is known.
    pub length: Option<u32>,
}

impl<'a> Record<'a> {
    pub fn new(decoder: Decoder<'a>, address: u32, header: &'a [Operand]) -> Self {
        Self { decoder, address, header, own: &[], found: Vec::new(), used: 0, length: None }
    }

    pub fn operands(&self) -> impl Iterator<Item = &'a Operand> + Clone + use<'a> {
        self.header.iter().chain(self.own)
    }

    pub fn operand(&self, index: usize) -> Option<&'a Operand> {
        self.header.get(index).or_else(|| self.own.get(index - self.header.len()))
    }

    /// The bytes that belong to it. Its operands may reach past the size that it claims.
    pub fn extent(&self) -> u32 {
        self.used.max(self.length.unwrap_or(0))
    }

    /// Reads the operands that it has not read yet, but for lists that lie elsewhere.
    pub fn read(&mut self) -> Result<(), Undecodable> {
        for operand in self.operands().skip(self.found.len()) {
            let at = self.address.wrapping_add(self.used);
            let (found, bytes) = match &operand.layout {
                Layout::Single(_, Some(condition)) if self.work_out(condition)? == 0 => {
                    (Found::Absent, 0)
                }
                Layout::Single(number, _) => (self.single(number, at)?, number::bytes(number)),
                Layout::List { members, length, at: None } => self.list(members, length, at)?,
                Layout::List { .. } => (Found::Absent, 0),
            };
            self.found.push(found);
            self.used += bytes;
        }
        Ok(())
    }

    /// Fixes its length, and then finds the lists that lie elsewhere, whose places may depend on that.
    ///
    /// One that is not wholly in the data stays absent, since a script faults only if it reads there.
    pub fn finish(&mut self) {
        self.length.get_or_insert(self.used);
        for (index, operand) in self.operands().enumerate() {
            if let Layout::List { members, length, at: Some(at) } = &operand.layout
                && let Some(at) = self.evaluate(at, None)
                && let Ok((found, _)) = self.list(members, length, at as u32)
            {
                self.found[index] = found;
            }
        }
    }

    pub fn single(&self, number: &Number, at: u32) -> Result<Found, Undecodable> {
        Ok(match number.storage {
            Storage::Bytes(_) => {
                let stored = self.decoder.stored(number, at).ok_or(Undecodable::Truncated)?;
                Found::Single { at, stored }
            }
            Storage::Bits { of, first, .. } => {
                let (at, bits) = match self.found.get(of) {
                    Some(&Found::Single { at, stored }) => (at, stored),
                    _ => (at, 0),
                };
                Found::Single { at, stored: number::stored(number, bits >> first.min(63)) }
            }
        })
    }

    fn list(
        &self,
        members: &[(String, Number)],
        length: &Length,
        at: u32,
    ) -> Result<(Found, u32), Undecodable> {
        let stride = number::stride(members).max(1);
        let (count, ending) = match (length, members.first()) {
            (Length::Counted(count), _) => {
                (u32::try_from(self.work_out(count)?).map_err(|_| Undecodable::BadLength)?, 0)
            }
            (&Length::Until(last, most), Some((_, first))) => {
                let mut count = 0;
                while self
                    .decoder
                    .stored(first, at.wrapping_add(count * stride))
                    .ok_or(Undecodable::Truncated)?
                    != number::stored(first, last)
                {
                    count += 1;
                    if count > most {
                        return Err(Undecodable::BadLength);
                    }
                }
                (count, number::bytes(first))
            }
            (Length::Until(..), None) => (0, 0),
        };
        let bytes = count.checked_mul(stride).and_then(|bytes| bytes.checked_add(ending));
        let bytes = bytes.filter(|&bytes| bytes == 0 || self.decoder.slice(at, bytes).is_some());
        Ok((Found::List { at, count }, bytes.ok_or(Undecodable::Truncated)?))
    }

    pub fn work_out(&self, formula: &Formula) -> Result<i64, Undecodable> {
        self.evaluate(formula, None).ok_or(Undecodable::BadLength)
    }

    pub fn evaluate(&self, formula: &Formula, own: Option<u32>) -> Option<i64> {
        formula.evaluate(&|variable| self.variable(variable, own, self.found.len()))
    }

    /// Only operands before `limit` are read, so that a damaged format cannot make a value depend on itself.
    pub fn variable(&self, variable: Variable, own: Option<u32>, limit: usize) -> Option<i64> {
        match variable {
            Variable::Operand(index) if index < limit => self.value(index),
            Variable::Here => Some(self.address.into()),
            Variable::Next => Some(self.address.wrapping_add(self.length?).into()),
            Variable::Own => own.map(i64::from),
            _ => None,
        }
    }

    /// An operand's value as a body sees it, or a list's length.
    pub fn value(&self, index: usize) -> Option<i64> {
        match (*self.found.get(index)?, &self.operand(index)?.layout) {
            (Found::List { count, .. }, _) => Some(count.into()),
            (Found::Single { at, stored }, Layout::Single(number, _)) => {
                self.value_of(index, number, at, stored)
            }
            (_, Layout::Single(..)) => Some(0),
            (_, Layout::List { .. }) => None,
        }
    }

    /// The value of a number of the operand `index`, which lies at `at`.
    pub fn value_of(&self, index: usize, number: &Number, at: u32, stored: i64) -> Option<i64> {
        let scaled = number::scaled(number, stored);
        if number.target.is_none() {
            return Some(scaled);
        }
        Some((self.origin(index, number, at)?.wrapping_add(scaled) as u32).into())
    }

    pub fn origin(&self, index: usize, number: &Number, at: u32) -> Option<i64> {
        let (_, origin) = number.target.as_ref()?;
        origin.evaluate(&|variable| self.variable(variable, Some(at), index))
    }

    /// Each number of an operand, in order, with its address and what it stores.
    pub fn numbers(&self, index: usize) -> impl Iterator<Item = (&'a Number, u32, i64)> + use<'a> {
        let layout = self.operand(index).map(|operand| &operand.layout);
        let (single, members, mut at, count) = match (self.found.get(index), layout) {
            (Some(&Found::Single { at, stored }), Some(Layout::Single(number, _))) => {
                (Some((number, at, stored)), &[][..], 0, 0)
            }
            (Some(&Found::List { at, count }), Some(Layout::List { members, .. })) => {
                (None, &members[..], at, count as usize)
            }
            _ => (None, &[][..], 0, 0),
        };
        let decoder = self.decoder;
        let listed = members.iter().cycle().take(count * members.len());
        single.into_iter().chain(listed.filter_map(move |(_, number)| {
            let own = at;
            at = at.wrapping_add(number::bytes(number));
            Some((number, own, decoder.stored(number, own)?))
        }))
    }

    pub fn references(&self) -> impl Iterator<Item = Reference> {
        let pointing = self.operands().enumerate().filter(|(_, operand)| has_target(operand));
        pointing.flat_map(move |(operand, _)| {
            self.numbers(operand).filter_map(move |(number, at, stored)| {
                let sort = number.target.as_ref()?.0;
                let address = self.value_of(operand, number, at, stored)? as u32;
                Some(Reference { sort, address, operand })
            })
        })
    }

    /// The lists that lie elsewhere: each one's operand, with its address and bytes if it is wholly in the data.
    pub fn tables(&self) -> impl Iterator<Item = (usize, Option<(u32, u32)>)> {
        self.operands().enumerate().filter_map(|(index, operand)| {
            let Layout::List { members, length, at: Some(_) } = &operand.layout else {
                return None;
            };
            let Some(&Found::List { at, count }) = self.found.get(index) else {
                return Some((index, None));
            };
            Some((index, Some((at, number::list_bytes(members, length, count)))))
        })
    }

    /// How many elements of its lists must be read, to find their ends or their targets.
    pub fn elements(&self) -> u64 {
        let count = |(operand, found): (&Operand, &Found)| match (&operand.layout, *found) {
            (Layout::List { length, .. }, Found::List { count, .. })
                if matches!(length, Length::Until(..)) || has_target(operand) =>
            {
                u64::from(count)
            }
            _ => 0,
        };
        self.operands().zip(&self.found).map(count).sum()
    }
}

/// Whether it holds an address, or is a list whose elements do.
pub fn has_target(operand: &Operand) -> bool {
    match &operand.layout {
        Layout::Single(number, _) => number.target.is_some(),
        Layout::List { members, .. } => members.iter().any(|(_, member)| member.target.is_some()),
    }
}
