//! The frames that a camera has taken. It borrows nothing, so it can outlast its run.

use camwheel_runtime::SymbolClass;
use indexmap::IndexSet;

use super::{Events, FIRST_FIELD, FRAME_COST, Frame, SERIAL, encode_changes, threads::Threads};
use crate::program::{Legend, Variable};

/// Its state is the live count, the order, the slots, the globals, then the scenery.
pub struct Film {
    pub first_frame: u32,
    pub frames: Vec<Frame>,
    pub texts: IndexSet<String>,
    pub threads: Threads,
    pub(super) slot_words: usize,
    /// For each slot, which spawn its occupant was, from 1.
    pub(super) serials: Vec<i32>,
    spawns: i32,
    /// As the last frame left it.
    state: Vec<i32>,
    /// What the frames and the texts cost a browser.
    numbers: usize,
}

/// The inputs, and then the other globals.
pub(super) fn shown_globals<'a>(legend: &Legend<'a>) -> Vec<Variable<'a>> {
    [legend.variables(SymbolClass::Input), legend.globals.clone()].concat()
}

pub(super) fn values_in(variables: &[Variable<'_>]) -> usize {
    variables.iter().map(|variable| usize::from(variable.symbol.words)).sum()
}

impl Frame {
    fn numbers(&self) -> usize {
        FRAME_COST + self.0.len() + self.1.numbers() + self.2.len()
    }
}

impl Film {
    pub fn new(legend: &Legend<'_>) -> Self {
        let most_own = legend.own_fields.values().map(|fields| values_in(fields)).max();
        Self {
            first_frame: 0,
            frames: Vec::new(),
            texts: IndexSet::new(),
            threads: Threads::default(),
            slot_words: FIRST_FIELD + values_in(&legend.fields) + most_own.unwrap_or(0) + 1,
            serials: vec![0; legend.program.shape().capacity.into()],
            spawns: 0,
            state: Vec::new(),
            numbers: 0,
        }
    }

    /// A film that goes on from another, so that an entity keeps its serial number.
    pub fn after(earlier: &Self, legend: &Legend<'_>) -> Self {
        let mut film = Self { spawns: earlier.spawns, ..Self::new(legend) };
        if film.slots() == earlier.slots() {
            film.serials.clone_from(&earlier.serials);
        }
        film
    }

    pub(super) fn slots(&self) -> usize {
        self.serials.len()
    }

    /// Where a slot begins in the state.
    pub(super) fn base(&self, slot: usize) -> usize {
        1 + self.slots() + slot * self.slot_words
    }

    /// The last word of a slot is 0, or 1 more than the number of the text that names its occupant.
    pub(super) fn name_word(&self) -> usize {
        self.slot_words - 1
    }

    /// That word, if the last frame had the same occupant in the slot.
    pub(super) fn known_name(&self, slot: usize) -> Option<i32> {
        let words = self.state.get(self.base(slot)..)?;
        (words.get(SERIAL) == Some(&self.serials[slot])).then(|| words[self.name_word()])
    }

    pub(super) fn first_global(&self) -> usize {
        self.base(self.slots())
    }

    /// The length of the state.
    pub fn words(&self) -> usize {
        self.state.len()
    }

    /// What it costs a browser, as so many numbers.
    pub fn numbers(&self) -> usize {
        self.numbers + self.threads.numbers()
    }

    /// Gives a slot's new occupant its serial number.
    pub(super) fn welcome(&mut self, slot: usize) {
        self.spawns = self.spawns.wrapping_add(1).max(1);
        self.serials[slot] = self.spawns;
    }

    /// The number by which events refer to a text.
    pub(super) fn text(&mut self, text: String) -> i32 {
        // A browser keeps two bytes for a character, and eight for a number.
        let cost = 16 + text.len() / 4;
        let (number, is_new) = self.texts.insert_full(text);
        self.numbers += if is_new { cost } else { 0 };
        number as i32
    }

    pub(super) fn add(&mut self, mut state: Vec<i32>, events: Events, threads: Vec<i32>) {
        // The scenery may grow or shrink, and ends at a zero.
        state.resize(state.len().max(self.state.len()), 0);
        self.state.resize(state.len(), 0);
        let changes = state.iter().zip(&self.state).map(|(new, old)| new.wrapping_sub(*old));
        let changes = encode_changes(changes.enumerate().filter(|&(_, change)| change != 0));
        let frame = Frame(changes, events, threads);
        self.numbers += frame.numbers();
        self.frames.push(frame);
        self.state = state;
    }

    /// Forgets the frames after this one, which it has.
    pub fn cut_after(&mut self, last: u32) {
        for frame in self.frames.split_off((last - self.first_frame) as usize + 1) {
            self.numbers -= frame.numbers();
            let mut word = 0;
            for &[distance, change] in frame.0.as_chunks().0 {
                word += distance as usize;
                self.state[word] = self.state[word].wrapping_sub(change);
            }
        }
        self.serials = (0..self.slots()).map(|slot| self.state[self.base(slot) + SERIAL]).collect();
    }
}
