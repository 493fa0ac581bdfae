//! The words before the first pool's slots, which say where the other pools are and which kinds go in each.
//!
//! In order: a [`Header`]; a [`Record`] for each pool, and the start of one more; a [`Tally`] for each controller; the
//! controller of each kind; a bit for each slot whose entity must sit out this pass; the schedule's tables. Then comes
//! what is state: each pool's count of live entities, the later pools' orders, and their slots. Windows only run
//! forward, so no operand of any image reaches anything but slots.
//!
//! A program that only has fields of its controllers' own needs just the header and the kinds.

use super::{Bank, Pool};
use crate::schedule::{BITS, MARKS, Notes};
use camwheel_vm::image::{ControllerRecord, KindRecord, PoolSize, PoolTable};
use camwheel_vm::{Home, Shape, Window};
use core::cell::Cell;

/// The whole state, from the header on. It is empty if the program needs no directory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Directory<'a>(pub &'a [Cell<i32>]);

/// The window of a slot, and how many entities its pool has.
pub(super) type Found<'a> = (&'a Window, &'a Cell<i32>);

#[derive(Clone, Copy)]
pub(super) enum Header {
    Pools,
    DefaultPool,
    CommonWords,
    // Where each part begins. It ends where the next does.
    Tallies,
    Kinds,
    Deferred,
    Tables,
    State,
    End,
    /// The pool that the pass has come to.
    Current,
    /// The turns that it has offered there.
    Turns,
    /// The kind that it last found to be of that pool, or -1.
    KnownKind,
    /// Where that kind's tally is, or -1 if it has no `max`.
    KnownTally,
}

/// A word that holds -1, as it is read.
pub(super) const NOWHERE: usize = u32::MAX as usize;
const HEADER_WORDS: usize = Header::KnownTally as usize + 1;

/// One pool: its [`Word`]s, then the marks of its schedule.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(&'a [Cell<i32>; RECORD_WORDS]);

#[derive(Clone, Copy)]
pub(super) enum Word {
    /// The slot after its last.
    EndSlot,
    SlotWords,
    /// Where slot 0 would be, if it were of this pool. It wraps.
    Origin,
    Live,
    FirstSlot,
    Order,
    Table,
    TableWords,
}

const RECORD_WORDS: usize = Word::TableWords as usize + 1 + MARKS;
/// The words of a record that finding a slot reads, which are all that the one after the last pool has.
const LOOKUP_WORDS: usize = Word::Live as usize + 1;

/// One controller: its [`Count`]s.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a>(&'a [Cell<i32>; TALLY_WORDS]);

#[derive(Clone, Copy)]
pub(super) enum Count {
    Pool,
    /// Its `max`, or 0. The others are kept only if it has one.
    Most,
    Live,
    /// How many new entities may yet have a turn in this pass.
    Room,
    /// How many turns it may yet have in this pass.
    Turns,
    /// Scratch for a check.
    Seen,
}

const TALLY_WORDS: usize = Count::Seen as usize + 1;

impl<'a> Record<'a> {
    #[inline(always)]
    #[allow(clippy::indexing_slicing, reason = "a record has every word")]
    pub fn get(self, word: Word) -> usize {
        self.0[word as usize].get() as u32 as usize
    }

    #[inline(always)]
    pub fn notes(self, table: &'a [Cell<i32>]) -> Option<Notes<'a>> {
        Some(Notes { marks: self.0.last_chunk()?, table })
    }
}

impl<'a> Tally<'a> {
    #[inline(always)]
    #[allow(clippy::indexing_slicing, reason = "a tally has every count")]
    pub fn cell(self, count: Count) -> &'a Cell<i32> {
        &self.0[count as usize]
    }

    #[inline(always)]
    pub fn get(self, count: Count) -> i32 {
        self.cell(count).get()
    }

    #[inline(always)]
    pub fn add(self, count: Count, change: i32) {
        self.cell(count).update(|so_far| so_far.wrapping_add(change));
    }

    #[inline(always)]
    pub fn has_max(self) -> bool {
        self.get(Count::Most) != 0
    }

    pub fn is_full(self) -> bool {
        self.has_max() && self.get(Count::Live) >= self.get(Count::Most)
    }
}

/// Where the parts of a directory begin, from [`Header::Tallies`] to [`Header::End`].
const fn starts(shape: &Shape) -> [usize; 6] {
    let totals = shape.totals;
    let (pools, later_slots) = (totals.pools as usize, totals.later_slots as usize);
    let tallies = HEADER_WORDS + pools * RECORD_WORDS + LOOKUP_WORDS;
    if !totals.is_divided() {
        let end = tallies + totals.kinds as usize;
        return [tallies, tallies, end, end, end, end];
    }
    let kinds = tallies + totals.controllers as usize * TALLY_WORDS;
    let deferred = kinds + totals.kinds as usize;
    let tables = deferred + (shape.capacity as usize).div_ceil(BITS);
    // A table for each pool takes at most two more words than its share of one for all of them.
    let state = tables + Notes::table_words(shape.schedule, totals.later_slots) + 2 * (pools - 1);
    let end = state + pools + later_slots + totals.later_words as usize;
    [tallies, kinds, deferred, tables, state, end]
}

impl<'a> Directory<'a> {
    /// How many words come before the first pool's slots.
    pub const fn words(shape: &Shape) -> usize {
        let [.., end] = starts(shape);
        if shape.totals.has_table() { end } else { 0 }
    }

    /// A slot of any pool.
    #[inline(always)]
    pub fn find(self, slot: u16) -> Option<Found<'a>> {
        let mut record = HEADER_WORDS;
        loop {
            let [end_slot, slot_words, origin, live] = self.0.get(record..)?.first_chunk()?;
            if i32::from(slot) < end_slot.get() {
                let start = origin.get().wrapping_add(slot_words.get().wrapping_mul(slot.into()));
                let words = self.0.get(start as usize..)?.first_chunk()?;
                return Some((words, self.0.get(live.get() as usize).unwrap_or(live)));
            }
            record += RECORD_WORDS;
        }
    }

    /// The state that the first pool does not hold.
    #[inline]
    pub fn state(self) -> &'a [Cell<i32>] {
        self.between(Header::State, Header::End)
    }

    #[inline(always)]
    pub(super) fn get(self, word: Header) -> usize {
        self.word(word as usize) as u32 as usize
    }

    #[inline(always)]
    pub(super) fn set(self, word: Header, value: usize) {
        self.put(word as usize, &[value]);
    }

    #[inline(always)]
    pub(super) fn word(self, at: usize) -> i32 {
        self.0.get(at).map_or(0, Cell::get)
    }

    #[inline(always)]
    fn put(self, at: usize, values: &[usize]) {
        let places = self.0.get(at..).unwrap_or_default();
        places.iter().zip(values).for_each(|(place, &value)| place.set(value as i32));
    }

    #[inline(always)]
    fn between(self, start: Header, end: Header) -> &'a [Cell<i32>] {
        self.0.get(self.get(start)..self.get(end)).unwrap_or_default()
    }

    #[inline(always)]
    fn run(self, start: usize, length: usize) -> Option<&'a [Cell<i32>]> {
        self.0.get(start..)?.get(..length)
    }

    #[inline(always)]
    pub(super) fn record(self, number: usize) -> Option<Record<'a>> {
        let start = number.wrapping_mul(RECORD_WORDS).wrapping_add(HEADER_WORDS);
        let words = self.0.get(start..)?.first_chunk()?;
        (number < self.get(Header::Pools)).then_some(Record(words))
    }

    pub(super) fn tallies(self) -> impl Iterator<Item = Tally<'a>> {
        self.between(Header::Tallies, Header::Kinds).as_chunks().0.iter().map(Tally)
    }

    /// The tally of a kind's controller, if it has one and the program has pools or a `max`.
    #[inline]
    pub(super) fn tally_of(self, kind: u16) -> Option<Tally<'a>> {
        let tallies = self.whole_header()?.between(Header::Tallies, Header::Kinds).as_chunks().0;
        tallies.get(usize::from(self.controller_of(kind)?)).map(Tally)
    }

    /// Where the tally of a kind's controller is, or -1 if the kind has no `max`. `None` unless it is of this pool.
    #[inline(never)]
    pub(super) fn ration_of(self, kind: u16, number: usize) -> Option<usize> {
        let at = self.whole_header()?.controller_of(kind).map_or(NOWHERE, |controller| {
            self.get(Header::Tallies).wrapping_add(usize::from(controller) * TALLY_WORDS)
        });
        let tally = self.tally_at(at);
        let at = if tally.is_some_and(Tally::has_max) { at } else { NOWHERE };
        (self.pool_of(tally) == number).then_some(at)
    }

    #[inline(always)]
    pub(super) fn tally_at(self, at: usize) -> Option<Tally<'a>> {
        self.0.get(at..)?.first_chunk().map(Tally)
    }

    /// The same, with one test that spares each word of the header its own.
    #[inline(always)]
    pub(super) fn whole_header(self) -> Option<Self> {
        (self.0.len() >= HEADER_WORDS).then_some(self)
    }

    #[inline]
    pub(super) fn controller_of(self, kind: u16) -> Option<u16> {
        let kinds = self.between(Header::Kinds, Header::Deferred);
        let decode = |word: &Cell<i32>| KindRecord::decode(&word.get().to_le_bytes());
        // Kinds are mostly numbered from 1, with no gaps.
        let likely = kinds.get(usize::from(kind).wrapping_sub(1)).map(decode);
        let search = || kinds.get(kinds.binary_search_by_key(&kind, |it| decode(it).kind).ok()?);
        Some(likely.filter(|it| it.kind == kind).or_else(|| search().map(decode))?.controller)
    }

    /// The pool of the kinds that have this tally.
    #[inline]
    pub(super) fn pool_of(self, tally: Option<Tally<'_>>) -> usize {
        tally.map_or(self.get(Header::DefaultPool), |tally| tally.get(Count::Pool) as usize)
    }

    pub(super) fn home_of(self, kind: u16) -> Home {
        let tally = self.tally_of(kind);
        let most = tally.filter(|it| it.has_max()).map(|it| it.get(Count::Most) as u16);
        Home { pool: self.pool_of(tally) as u8, most }
    }

    #[inline(always)]
    pub(super) fn deferred(self) -> &'a [Cell<i32>] {
        self.between(Header::Deferred, Header::Tables)
    }

    /// Writes the header and the kinds into zeroed words.
    pub(super) fn lay_out_kinds(self, shape: &Shape, table: &PoolTable<'_>) {
        let starts @ [tallies, kinds, ..] = starts(shape);
        self.put(Header::Tallies as usize, &starts);
        self.set(Header::CommonWords, table.common_words.into());
        // Every search that passes the last pool stops at this record, whose slots are nowhere.
        self.put(tallies - LOOKUP_WORDS, &[i32::MAX as usize, 0, usize::MAX]);
        let places = self.0.get(kinds..).unwrap_or_default();
        places.iter().zip(table.kinds).for_each(|(place, &it)| place.set(i32::from_le_bytes(it)));
    }

    /// Writes the tallies and the records after that. The first pool has its order and its table at these words.
    pub(super) fn lay_out_pools(
        self,
        shape: &Shape,
        table: &PoolTable<'_>,
        [first_order, first_table]: [usize; 2],
    ) {
        self.put(Header::Pools as usize, &[table.pools.len(), table.default_pool.into()]);
        for (tally, record) in self.tallies().zip(table.controllers) {
            let ControllerRecord { pool, most, .. } = ControllerRecord::decode(record);
            tally.cell(Count::Pool).set(pool.into());
            tally.cell(Count::Most).set(most.into());
        }
        let [.., mut next_table, state, end] = starts(shape);
        let mut next_order = state + table.pools.len();
        let (mut next_slots, mut first) = (next_order + usize::from(shape.totals.later_slots), 0);
        for (number, size) in table.pools.iter().map(PoolSize::decode).enumerate() {
            let (capacity, slot_words) = (usize::from(size.capacity), usize::from(size.slot_words));
            let table_words = Notes::table_words(shape.schedule, size.capacity);
            let take = |next: &mut usize, words: usize| core::mem::replace(next, *next + words);
            let [slots, order, table] = match number {
                0 => [end, first_order, first_table],
                _ => [
                    take(&mut next_slots, capacity * slot_words),
                    take(&mut next_order, capacity),
                    take(&mut next_table, table_words),
                ],
            };
            let (origin, live) = (slots.wrapping_sub(first * slot_words), state + number);
            self.put(
                HEADER_WORDS + number * RECORD_WORDS,
                &[first + capacity, slot_words, origin, live, first, order, table, table_words],
            );
            first += capacity;
        }
    }
}

impl<'a> Pool<'a> {
    /// One of the pools of a program that has a division.
    pub(super) fn bank(&self, number: usize) -> Option<Bank<'a>> {
        let directory = self.directory.whole_header()?;
        let record = directory.record(number)?;
        let [first, end, slot_words] =
            [Word::FirstSlot, Word::EndSlot, Word::SlotWords].map(|word| record.get(word) as u16);
        let capacity = end.wrapping_sub(first);
        let slots = (record.get(Word::Origin) as u32)
            .wrapping_add(u32::from(first) * u32::from(slot_words));
        let table = directory.run(record.get(Word::Table), record.get(Word::TableWords))?;
        Some(Bank {
            words: directory.run(slots as usize, Bank::span(capacity, slot_words))?,
            order: directory.run(record.get(Word::Order), capacity.into())?,
            live: directory.0.get(record.get(Word::Live))?,
            notes: record.notes(table)?,
            slot_words,
            first_number: first.wrapping_add(1),
            ..self.first
        })
    }

    /// The number of the pool that a slot is in.
    pub(super) fn number_of(&self, slot: u16) -> usize {
        let records = (0..).map_while(|number| self.directory.record(number));
        records.take_while(|record| record.get(Word::EndSlot) <= usize::from(slot)).count()
    }

    /// Every pool of a program that has a division.
    pub(super) fn divided(&self) -> impl DoubleEndedIterator<Item = Bank<'a>> {
        let pools = self.directory.get(Header::Pools) as u8;
        (0..pools).filter_map(|number| self.bank(number.into()))
    }
}
