//! What a program with several pools or a `max` does in place of its one pool's own operations.

use super::bank::{Member, kind_in};
use super::directory::{Count, Found, Record, Word};
use super::{Bank, Directory, Pool, turns};
use camwheel_vm::image::Reach;
use camwheel_vm::{Kinds, Ref, Window};
use core::cell::Cell;

/// A table of functions, so that firmware links them only if its [`Scheduler`](crate::Scheduler) names it.
#[derive(Debug)]
pub(crate) struct Division {
    pub(super) find: for<'a> fn(Directory<'a>, u16) -> Option<Found<'a>>,
    pub(super) bank: for<'a> fn(&Pool<'a>, usize) -> Option<Bank<'a>>,
    pub(super) has_room: fn(&Pool<'_>, u16) -> bool,
    pub(super) allocate: for<'a> fn(&Pool<'a>, u16) -> Option<Member<'a>>,
    pub(super) deallocate: fn(&Pool<'_>, Ref, &Window),
    pub(super) at_position: fn(&Pool<'_>, u16) -> Ref,
    /// Sorts every pool's order, and gives the state that the first pool does not hold.
    pub(super) arrange: for<'a> fn(&Pool<'a>) -> List<'a>,
    pub(super) retake_notes: fn(&Pool<'_>),
    pub(super) check: fn(&Pool<'_>) -> Result<(), &'static str>,
    pub(super) begin: fn(&Pool<'_>),
    pub(super) next: for<'a> fn(&Pool<'a>) -> Option<Member<'a>>,
    pub count: fn(&Pool<'_>, u16) -> u16,
    /// Copies the refs of the live entities of some kinds to a list, last first. Gives how many those are, and how
    /// many it looked at.
    pub fill_list: fn(&Pool<'_>, List<'_>, &Kinds<'_>) -> (u16, u16),
}

type List<'a> = &'a [Cell<i32>];

const EVERYWHERE: Reach = Reach { most: u16::MAX, first_slot: 0, slots: u16::MAX };

pub(super) const DIVISION: Division = Division {
    find: |directory, slot| directory.find(slot),
    bank: |pool, number| pool.bank(number),
    has_room,
    allocate,
    deallocate,
    at_position,
    arrange: |pool| {
        pool.divided().for_each(|bank| bank.arrange());
        pool.directory.state()
    },
    retake_notes,
    check,
    begin: |pool| turns::begin(pool, 0),
    next: turns::next,
    count,
    fill_list,
};

fn has_room(pool: &Pool<'_>, kind: u16) -> bool {
    let tally = pool.directory.tally_of(kind);
    let has_slot = |record: Record<'_>| {
        let live = pool.directory.word(record.get(Word::Live)) as usize;
        live < record.get(Word::EndSlot).wrapping_sub(record.get(Word::FirstSlot))
    };
    pool.directory.record(pool.directory.pool_of(tally)).is_some_and(has_slot)
        && !tally.is_some_and(|tally| tally.is_full())
}

fn allocate<'a>(pool: &Pool<'a>, kind: u16) -> Option<Member<'a>> {
    let tally = pool.directory.tally_of(kind);
    let (id, words) = pool.bank(pool.directory.pool_of(tally))?.allocate(kind)?;
    pool.live_counter().update(|live| live.wrapping_add(1));
    turns::join(pool, id, tally);
    Some((id, words))
}

fn deallocate(pool: &Pool<'_>, id: Ref, words: &Window) {
    let Some(bank) = pool.slot_of(id).and_then(|slot| pool.bank(pool.number_of(slot.0))) else {
        return;
    };
    turns::leave(pool.directory.tally_of(kind_in(words)));
    pool.live_counter().update(|live| live.wrapping_sub(1));
    bank.deallocate(id, words);
}

fn at_position(pool: &Pool<'_>, mut position: u16) -> Ref {
    for bank in pool.divided() {
        let Some(later) = position.checked_sub(bank.live_count()) else {
            bank.arrange();
            return bank.entry(position).unwrap_or(Ref::NONE);
        };
        position = later;
    }
    Ref::NONE
}

fn retake_notes(pool: &Pool<'_>) {
    for (number, bank) in pool.divided().enumerate() {
        bank.retake_notes();
        turns::recount(pool, number, &bank);
    }
}

fn check(pool: &Pool<'_>) -> Result<(), &'static str> {
    let mut live = 0;
    for (number, bank) in pool.divided().enumerate() {
        bank.check()?;
        pool.check_kinds(number, bank.members().map(|(_, words)| kind_in(words)))?;
        live += i32::from(bank.live_count());
    }
    let mut tallies = pool.directory.tallies();
    if live != pool.live_counter().get()
        || tallies.any(|tally| tally.get(Count::Seen) != tally.get(Count::Live))
    {
        return Err("the counts of live entities disagree");
    }
    Ok(())
}

impl Pool<'_> {
    /// Checks that one pool may hold entities of these kinds, all at once.
    pub(crate) fn check_kinds(
        &self,
        number: usize,
        kinds: impl Iterator<Item = u16>,
    ) -> Result<(), &'static str> {
        let directory = self.directory;
        let own = directory.tallies().filter(|tally| tally.get(Count::Pool) as usize == number);
        own.for_each(|tally| tally.cell(Count::Seen).set(0));
        for tally in kinds.map(|kind| directory.tally_of(kind)) {
            if directory.pool_of(tally) != number {
                return Err("an entity is not in the pool of its kind");
            }
            if let Some(tally) = tally.filter(|tally| tally.has_max()) {
                tally.add(Count::Seen, 1);
                if tally.get(Count::Seen) > tally.get(Count::Most) {
                    return Err("a controller has more entities than its `max`");
                }
            }
        }
        Ok(())
    }
}

fn count(pool: &Pool<'_>, kind: u16) -> u16 {
    let bank = pool.bank(pool.directory.pool_of(pool.directory.tally_of(kind)));
    bank.map_or(0, |bank| bank.members().filter(|(_, words)| kind_in(words) == kind).count() as u16)
}

fn fill_list(pool: &Pool<'_>, list: List<'_>, kinds: &Kinds<'_>) -> (u16, u16) {
    let (reach, kinds) = match *kinds {
        Kinds::Within(table) => (Reach::split(table).0, Kinds::Listed(Reach::split(table).1)),
        kinds => (EVERYWHERE, kinds),
    };
    let (mut entries, mut listed, mut seen) = (list.iter().take(reach.most.into()), 0, 0_u16);
    let end = u32::from(reach.first_slot) + u32::from(reach.slots);
    for bank in pool.divided().rev() {
        let slots = bank.slot_numbers();
        if slots.start < reach.first_slot || u32::from(slots.end) > end {
            continue;
        }
        bank.arrange();
        seen = seen.wrapping_add(bank.live_count());
        let wanted = bank.members().rev().filter(|(_, words)| kinds.contains(kind_in(words)));
        for ((id, _), entry) in wanted.zip(&mut entries) {
            entry.set(id.to_word());
            listed += 1;
        }
    }
    (listed, seen)
}
