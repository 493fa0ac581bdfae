//! The pass over several pools, and the rationing that holds a controller to its `max`.
//!
//! The frame's bound rests on [`admits`], which looks at each entity's kind just before its turn. Nothing that an
//! image can write makes it give a turn to a kind of another pool, or more turns to a controller than its `max`.

use super::bank::{Member, clear, kind_in};
use super::directory::{Count, Header, NOWHERE, Tally, Word};
use super::{Bank, Directory, Pool};
use crate::schedule::{has_bit, put_bit};
use camwheel_vm::Ref;

/// Moves the pass to the start of one pool.
pub(super) fn begin(pool: &Pool<'_>, number: usize) {
    let directory = pool.directory;
    directory.set(Header::Current, number);
    directory.set(Header::Turns, 0);
    directory.set(Header::KnownKind, NOWHERE);
    if let Some(bank) = pool.bank(number) {
        bank.begin_pass();
        recount(pool, number, &bank);
    }
}

/// Counts the entities of one pool's controllers that have a `max`, and gives those their rations for a pass.
pub(super) fn recount(pool: &Pool<'_>, number: usize, bank: &Bank<'_>) {
    let directory = pool.directory;
    let mut is_rationed = false;
    for tally in directory.tallies() {
        if tally.has_max() && tally.get(Count::Pool) as usize == number {
            tally.cell(Count::Live).set(0);
            tally.cell(Count::Room).set(tally.get(Count::Most));
            tally.cell(Count::Turns).set(tally.get(Count::Most));
            is_rationed = true;
        }
    }
    if !is_rationed {
        return;
    }
    clear(directory.deferred(), 0..directory.deferred().len());
    // Neighbours are mostly of one kind.
    let mut known = None;
    for kind in bank.members().map(|(_, words)| kind_in(words)) {
        let tally = match known {
            Some((same, tally)) if same == kind => tally,
            _ => directory.ration_of(kind, number).and_then(|at| directory.tally_at(at)),
        };
        known = Some((kind, tally));
        if let Some(tally) = tally {
            tally.add(Count::Live, 1);
            tally.add(Count::Room, -1);
        }
    }
}

/// Counts an entity that has come to a controller. If the pass has no turn to spare for it, it sits that pass out, and
/// so takes none from those that were there before.
pub(super) fn join(pool: &Pool<'_>, id: Ref, tally: Option<Tally<'_>>) {
    let (Some(tally), Some(slot)) = (tally.filter(|it| it.has_max()), pool.slot_of(id)) else {
        return;
    };
    let has_room = tally.get(Count::Room) > 0;
    put_bit(pool.directory.deferred(), slot.0.into(), !has_room);
    tally.add(Count::Room, -i32::from(has_room));
    tally.add(Count::Live, 1);
}

/// Counts an entity that is leaving a controller.
pub(super) fn leave(tally: Option<Tally<'_>>) {
    if let Some(tally) = tally.filter(|tally| tally.get(Count::Live) > 0) {
        tally.add(Count::Live, -1);
    }
}

/// The entity whose turn is next.
pub(super) fn next<'a>(pool: &Pool<'a>) -> Option<Member<'a>> {
    let directory = pool.directory.whole_header()?;
    loop {
        let (number, turns) = (directory.get(Header::Current), directory.get(Header::Turns));
        let record = directory.record(number)?;
        directory.set(Header::Turns, turns.wrapping_add(1));
        let id = if record.notes(&[])?.take_if_due(turns as u32) {
            Ref::from_word(directory.word(record.get(Word::Order).wrapping_add(turns)))
        } else {
            next_by_schedule(pool, number, turns as u32).unwrap_or(Ref::NONE)
        };
        let Some(slot) = pool.slot_of(id) else {
            begin(pool, number + 1);
            continue;
        };
        let start = (record.get(Word::SlotWords) as u32)
            .wrapping_mul(slot.0.into())
            .wrapping_add(record.get(Word::Origin) as u32);
        let words = directory.0.get(start as usize..)?.first_chunk()?;
        if admits(directory, number, slot.0, kind_in(words)) {
            return Some((id, words));
        }
    }
}

#[inline(never)]
fn next_by_schedule(pool: &Pool<'_>, number: usize, turns: u32) -> Option<Ref> {
    let bank = pool.bank(number)?;
    let has_turns = turns < bank.scheduler.schedule.most_turns(bank.capacity());
    let position = has_turns.then(|| bank.next_position(turns))?;
    bank.entry(position).filter(|_| position < bank.live_count())
}

/// Whether the entity in a slot of this pool may have a turn, which is then taken from its controller's ration.
#[inline(always)]
fn admits(directory: Directory<'_>, number: usize, slot: u16, kind: u16) -> bool {
    if usize::from(kind) != directory.get(Header::KnownKind) {
        let Some(at) = directory.ration_of(kind, number) else { return false };
        directory.set(Header::KnownKind, kind.into());
        directory.set(Header::KnownTally, at);
    }
    let Some(tally) = directory.tally_at(directory.get(Header::KnownTally)) else { return true };
    let may_run = tally.get(Count::Turns) > 0 && !has_bit(directory.deferred(), slot.into());
    tally.add(Count::Turns, -i32::from(may_run));
    may_run
}
