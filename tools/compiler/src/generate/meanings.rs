//! What the words that a wait keeps stand for, so that a snapshot can follow them by name into an edited program.
//!
//! The optimiser knows nothing where a wait goes on, so it never has one temporary stand in for another across a wait.
//! A temporary that is kept therefore still holds what the lowering made it for.

use super::code::{Temporary, Value};
use crate::tree::{Body, Expression, Variable};
use std::collections::HashMap;

/// What a kept word is.
#[derive(Clone, Copy)]
pub enum Meaning<'p> {
    Variable(&'p Variable),
    /// The variable of a loop with constant bounds, which ends only on meeting the last of these values.
    Counter(&'p Variable, i32, i32),
    /// The last value of a loop's variable, which was worked out on entry.
    Bound(&'p Variable),
    /// The turns that are left of this `max`.
    TurnsLeft(u32),
}

/// A wait in the source. One in a task is a site for each call.
pub struct Site<'p> {
    /// An index into its controller's states.
    pub state: Option<usize>,
    pub body: &'p Body,
    /// What follows `wait` or `wait until`.
    pub subject: &'p Expression,
    pub is_until: bool,
    pub loops_around: usize,
}

struct DeclaredArray<'p> {
    meaning: Meaning<'p>,
    first_word: u32,
    /// The one that lies before it.
    previous: Option<usize>,
}

/// What the lowering of one routine has noted.
#[derive(Default)]
pub struct Meanings<'p> {
    pub sites: Vec<Site<'p>>,
    /// For each site, the last of the arrays that are in scope.
    last_arrays: Vec<Option<usize>>,
    temporaries: HashMap<Temporary, Meaning<'p>>,
    arrays: Vec<DeclaredArray<'p>>,
}

impl<'p> Meanings<'p> {
    /// Notes what a temporary is, or the array that begins at a word. A later note replaces an earlier one.
    pub fn note(&mut self, value: Value, meaning: Meaning<'p>) {
        match value {
            Value::Temporary(temporary) => _ = self.temporaries.insert(temporary, meaning),
            Value::Array(first_word) => {
                let previous = self.last_array_below(first_word);
                self.arrays.push(DeclaredArray { meaning, first_word, previous });
            }
            _ => {}
        }
    }

    /// Adds a site at which this many words of arrays are in scope, and gives its number.
    pub fn add_site(&mut self, site: Site<'p>, array_words: u32) -> u32 {
        self.last_arrays.push(self.last_array_below(array_words));
        self.sites.push(site);
        self.sites.len() as u32 - 1
    }

    /// What a site keeps, in order: these temporaries, then its arrays.
    pub fn kept(&self, site: u32, temporaries: &[Temporary]) -> Vec<Option<Meaning<'p>>> {
        let in_scope = self.chain(self.last_arrays[site as usize]);
        let mut arrays = Vec::from_iter(in_scope.map(|index| Some(self.arrays[index].meaning)));
        arrays.reverse();
        let single = temporaries.iter().map(|temporary| self.temporaries.get(temporary).copied());
        single.chain(arrays).collect()
    }

    fn last_array_below(&self, word: u32) -> Option<usize> {
        let mut chain = self.chain(self.arrays.len().checked_sub(1));
        chain.find(|&index| self.arrays[index].first_word < word)
    }

    fn chain(&self, last: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(last, |&index| self.arrays[index].previous)
    }
}
