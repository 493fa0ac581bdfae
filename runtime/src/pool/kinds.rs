//! Setting up a [`Directory`], and handing an entity from one controller to another.

use super::bank::{clear, kind_in};
use super::directory::{Header, Word};
use super::division::DIVISION;
use super::{Directory, Division, Pool, turns};
use crate::world::{first_order_at, first_table_at};
use crate::{World, presence};
use camwheel_vm::image::Image;
use camwheel_vm::{Fault, Ref, Shape};
use core::cell::Cell;

/// The code for a program that has a directory. Firmware links it only if its [`Scheduler`](crate::Scheduler) names it.
#[derive(Debug)]
pub(crate) struct Keeper {
    pub words: fn(&Shape) -> usize,
    /// Gives a new world its directory, in the zeroed words at the start of the state.
    pub lay_out: for<'a> fn(&mut World<'a>, &Image<'_>, &'a [Cell<i32>]),
    /// Readies the slot that a ref names for a new kind.
    pub(super) hand_over: fn(&Pool<'_>, Ref, u16) -> Result<(), Fault>,
    pub division: Option<&'static Division>,
}

impl Keeper {
    /// For a program whose controllers have fields of their own.
    pub const OWN_FIELDS: Self = Self {
        words: Directory::words,
        lay_out,
        hand_over: |pool, id, kind| {
            clear_own_fields(pool, id, kind, pool.slot_words.into());
            Ok(())
        },
        division: None,
    };

    /// For any program.
    pub const POOLS: Self = Self {
        words: Directory::words,
        lay_out: lay_out_pools,
        hand_over,
        division: Some(&DIVISION),
    };
}

fn lay_out<'a>(world: &mut World<'a>, image: &Image<'_>, state: &'a [Cell<i32>]) {
    if image.shape.totals.has_table() {
        presence::DIRECTORY.note();
        world.pool.directory = Directory(state);
        world.pool.directory.lay_out_kinds(&image.shape, &image.pool_table());
    }
}

fn lay_out_pools<'a>(world: &mut World<'a>, image: &Image<'_>, state: &'a [Cell<i32>]) {
    lay_out(world, image, state);
    let (shape, directory) = (&image.shape, world.pool.directory);
    if !shape.totals.is_divided() {
        return;
    }
    let addresses = state.len().wrapping_sub(world.addresses.len());
    let first = [first_order_at(shape), first_table_at(shape)].map(|at| addresses + at);
    directory.lay_out_pools(shape, &image.pool_table(), first);
    let pool = &mut world.pool;
    pool.divided().for_each(|bank| bank.lay_out());
    pool.first.live = pool.bank(0).map_or(pool.first.live, |bank| bank.live);
    pool.first.notes.divert();
    pool.division = Some(&DIVISION);
}

fn hand_over(pool: &Pool<'_>, id: Ref, kind: u16) -> Result<(), Fault> {
    let (directory, entity) = (pool.directory, pool.entity(id)?);
    let number = pool.number_of(entity.slot().0);
    let record = directory.record(number);
    let changes_hands = directory.controller_of(entity.kind()) != directory.controller_of(kind);
    // A free slot counts for no controller, and is wiped when it is next taken.
    if record.is_some() && changes_hands && pool.occupant_of(id).is_some() {
        let tally = directory.tally_of(kind);
        if directory.pool_of(tally) != number {
            return Err(Fault::KindOfOtherPool(kind));
        }
        if tally.is_some_and(|tally| tally.is_full()) {
            return Err(Fault::KindAtItsMax(kind));
        }
        turns::leave(directory.tally_of(entity.kind()));
        turns::join(pool, id, tally);
    }
    let slot_words = record.map_or(pool.slot_words.into(), |record| record.get(Word::SlotWords));
    clear_own_fields(pool, id, kind, slot_words);
    Ok(())
}

/// One controller's fields mean nothing to another.
fn clear_own_fields(pool: &Pool<'_>, id: Ref, kind: u16, slot_words: usize) {
    let directory = pool.directory;
    if let Ok(entity) = pool.entity(id)
        && directory.controller_of(kind_in(entity.words)) != directory.controller_of(kind)
    {
        clear(entity.words, directory.get(Header::CommonWords)..slot_words);
    }
}
