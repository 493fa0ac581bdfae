//! The caller's words, and what is where in them.
//!
//! In order:
//!
//! 1. for some programs, a [`Directory`] and the later pools;
//! 2. the first pool's slots, and a spare slot, which is `self` where there is none;
//! 3. the registers, the globals and the counters;
//! 4. the first pool's order, and the schedule's notes on it;
//! 5. the lists of `for e in` loops;
//! 6. rarely, a table of links.
//!
//! Bytecode sees a slot and the registers through windows of 256 words. This order lets each window run over what
//! follows instead of over padding.

use crate::link::LinkTable;
use crate::pool::{Bank, Directory, Pool};
use crate::schedule::{MARKS, Notes, Scheduler};
use crate::word::{Array, Global, Word};
use camwheel_vm::image::{Image, Schedule, Shape};
use camwheel_vm::{
    FIRST_ARGUMENT, FIRST_FREE_REGISTER, FIRST_GLOBAL, Fault, MAX_ARGUMENTS, MessageId, Ref,
    SELF_REGISTER, WINDOW_WORDS, Window, word,
};
use core::cell::Cell;

/// The words of state that the runtime keeps for itself.
#[derive(Clone, Copy)]
pub(crate) enum Counter {
    Live,
    Frame,
    Random,
    /// A message's number plus one, or 0 while the run goes on.
    Outcome,
    /// Slots that spawns may not take. The high half is the count of [`fail_spawn`], which is 0 between frames.
    Withheld,
    // From here on they only report, and are not hashed.
    Spawned,
    Released,
    PeakLive,
}

pub(crate) const COUNTERS: usize = Counter::PeakLive as usize + 1;

/// How many words a program of this shape needs from its caller.
pub const fn state_words(shape: Shape) -> usize {
    Directory::words(&shape) + words_after_directory(&shape)
}

#[inline(always)]
const fn words_after_directory(shape: &Shape) -> usize {
    first_slot_words(shape) + shape.slot_words as usize + address_span(*shape)
}

#[inline(always)]
const fn first_slot_words(shape: &Shape) -> usize {
    shape.first_pool().capacity as usize * shape.first_pool().slot_words as usize
}

/// The words from the first pool's first slot to the end of its last one's window.
#[inline(always)]
pub const fn slot_span(shape: Shape) -> usize {
    Bank::span(shape.first_pool().capacity, shape.first_pool().slot_words)
}

/// Where the first pool's order is, counted from the first register.
#[inline(always)]
pub(crate) const fn first_order_at(shape: &Shape) -> usize {
    FIRST_GLOBAL as usize + shape.global_words as usize + COUNTERS
}

/// The same for its schedule's table.
pub(crate) const fn first_table_at(shape: &Shape) -> usize {
    first_order_at(shape) + shape.first_pool().capacity as usize + MARKS
}

/// The words from the first register to the end of the state.
#[inline]
pub const fn address_span(shape: Shape) -> usize {
    let words = first_order_at(&shape)
        + shape.first_pool().capacity as usize
        + Notes::words(&shape)
        + shape.capacity as usize * shape.lists as usize;
    if words < WINDOW_WORDS { WINDOW_WORDS } else { words }
}

/// The bytes of state that each slot of the pool costs: its own words, and its entry in the order, in each loop's list and
/// in the ring of `oldest_first`. With several pools, that is for the widest.
pub const fn slot_bytes(shape: Shape) -> usize {
    let links = matches!(shape.schedule, Schedule::OldestFirst) as usize;
    (shape.slot_words as usize + 1 + shape.lists as usize + links) * size_of::<i32>()
}

/// What has passed through the pool since the run began. The counts wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Spawns that found a slot.
    pub spawned: u32,
    /// Releases.
    pub released: u32,
    /// The most entities alive at once.
    pub peak_live: u16,
}

/// A view of a run's state, shared by bytecode, intrinsics and observers.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(crate) pool: Pool<'a>,
    pub(crate) spare_slot: &'a Window,
    pub(crate) registers: &'a Window,
    /// The registers, the globals, and whatever follows them.
    pub(crate) addresses: &'a [Cell<i32>],
    pub(crate) globals: &'a [Cell<i32>],
    pub(crate) lists: &'a [Cell<i32>],
    /// How often a snapshot or a checkpoint has replaced the state, so that a recorder can tell. It wraps.
    pub(crate) restorations: u32,
}

impl<'a> World<'a> {
    /// Clears the first [`state_words`] of `words` and lays an empty world over them. `None` if there are too few, or
    /// if the shape is that of a program with several pools, a `max` or own fields, whose world only an engine can make.
    pub fn new(shape: Shape, words: &'a mut [i32]) -> Option<Self> {
        let words = cleared(words, state_words(shape))?;
        Self::laid_out(&shape, words, Scheduler::of(shape.schedule))
            .filter(|_| !shape.totals.has_table())
    }

    /// The same for a program that its scheduler [keeps](Scheduler::keeps). `link_words` more follow the state, for a
    /// table of links.
    #[inline(always)]
    pub(crate) fn of_image(
        image: &Image<'_>,
        link_words: usize,
        words: &'a mut [i32],
        scheduler: &'static Scheduler,
    ) -> Option<Self> {
        let before = scheduler.keeper.map_or(0, |keeper| (keeper.words)(&image.shape));
        let words = cleared(words, before + words_after_directory(&image.shape) + link_words)?;
        let mut world = Self::laid_out(&image.shape, words.get(before..)?, scheduler)?;
        if let Some(keeper) = scheduler.keeper {
            (keeper.lay_out)(&mut world, image, words);
        }
        Some(world)
    }

    /// An empty world of one pool, in zeroed words that begin with its slots.
    #[inline(always)]
    fn laid_out(
        shape: &Shape,
        words: &'a [Cell<i32>],
        scheduler: &'static Scheduler,
    ) -> Option<Self> {
        let (slots, spare_slot) =
            (words.get(..slot_span(*shape))?, words.get(first_slot_words(shape)..)?);
        let addresses = spare_slot.get(shape.slot_words.into()..)?;
        let world = Self::over(*shape, slots, spare_slot.first_chunk()?, addresses, scheduler)?;
        world.pool.first.lay_out();
        Some(world)
    }

    /// A view of words that are laid out already. With a constant shape, every place in it is a constant too.
    #[inline(always)]
    pub(crate) fn over(
        shape: Shape,
        slots: &'a [Cell<i32>],
        spare_slot: &'a Window,
        addresses: &'a [Cell<i32>],
        scheduler: &'static Scheduler,
    ) -> Option<Self> {
        let (globals, rest) =
            addresses.get(FIRST_GLOBAL.into()..)?.split_at_checked(shape.global_words.into())?;
        let (counters, rest) = rest.split_first_chunk::<COUNTERS>()?;
        let (order, rest) = rest.split_at_checked(shape.first_pool().capacity.into())?;
        let (notes, lists) = rest.split_at_checked(Notes::words(&shape))?;
        let first = Bank {
            words: slots,
            order,
            live: counters.get(Counter::Live as usize)?,
            scheduler,
            notes: Notes::new(notes)?,
            slot_words: shape.first_pool().slot_words,
            first_number: 1,
            slot_mask: shape.slot_mask(),
        };
        let pool = Pool {
            first,
            counters,
            directory: Directory::default(),
            division: None,
            capacity: shape.capacity,
            slot_words: shape.slot_words,
            links: None,
        };
        let registers = addresses.first_chunk()?;
        Some(Self { pool, spare_slot, registers, addresses, globals, lists, restorations: 0 })
    }

    /// The entities.
    #[inline]
    pub fn pool(&self) -> &Pool<'a> {
        &self.pool
    }

    /// The value of a global, input, option or param. If the program lacks it, that is zero or the param's default.
    #[inline(always)]
    pub fn get<T: Word>(&self, global: Global<T>) -> T {
        let default = || global.defaults.first().copied().unwrap_or(0);
        T::from_word(place(self, global).map_or_else(default, Cell::get))
    }

    /// Writes a global or an input, or before `start` an option or a param, unless the program lacks it.
    #[inline(always)]
    pub fn set<T: Word>(&self, global: Global<T>, value: T) {
        if let Some(place) = place(self, global) {
            place.set(value.to_word());
        }
    }

    /// The global array that begins at `first`.
    #[inline(always)]
    pub fn array<T: Word>(&self, first: Global<T>, length: u16) -> Array<'a, T> {
        match first.link.and_then(|link| Some(LinkTable::of(self)?.words(link, length))) {
            None => Array::within(self.globals, first.word.into(), length.into()),
            Some(kept) => Array::linked(self.globals, kept, length.into(), first.defaults),
        }
    }

    /// The number of the frame that is running or has just run: 0 during `start`, then from 1. It wraps.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.counter(Counter::Frame).get() as u32
    }

    /// Sets the frame counter, as if that many frames had run.
    pub fn set_frame(&self, frame: u32) {
        self.counter(Counter::Frame).set(frame as i32);
    }

    /// Sets the state of the generator behind `random`, which is 0 at first.
    pub fn set_seed(&self, seed: u32) {
        self.counter(Counter::Random).set(seed as i32);
    }

    /// Makes spawns fail while this many entities are alive, counted over all pools. It releases nothing.
    pub fn set_spawn_quota(&self, most_alive: u16) {
        self.counter(Counter::Withheld).set(self.pool.capacity().saturating_sub(most_alive).into());
    }

    /// How many entities can be alive before spawns fail: at first, the capacity of all pools.
    #[inline]
    pub fn spawn_quota(&self) -> u16 {
        self.pool.capacity().saturating_sub(self.counter(Counter::Withheld).get() as u16)
    }

    /// Counts a spawn, and says whether it is the one that [`fail_spawn`] chose.
    #[inline]
    pub(crate) fn fails_this_spawn(&self) -> bool {
        let counter = self.counter(Counter::Withheld);
        let left = counter.get() >> 16;
        if left != 0 {
            counter.set(counter.get().wrapping_sub(1 << 16));
        }
        left == 1
    }

    /// The language's `random(count)`.
    #[inline]
    pub fn random(&self, count: i32) -> Result<i32, Fault> {
        const MULTIPLIER: u32 = 1_664_525;
        const INCREMENT: u32 = 1_013_904_223;
        if count <= 0 {
            return Err(Fault::EmptyRandomRange(count));
        }
        let next = (self.counter(Counter::Random).get() as u32)
            .wrapping_mul(MULTIPLIER)
            .wrapping_add(INCREMENT);
        self.set_seed(next);
        Ok(((u64::from(next) * u64::from(count as u32)) >> 32) as i32)
    }

    /// The message of the first `stop`, once there has been one.
    pub fn outcome(&self) -> Option<MessageId> {
        (self.counter(Counter::Outcome).get() as u32).checked_sub(1).map(|id| MessageId(id as u16))
    }

    /// What has passed through the pool.
    pub fn totals(&self) -> Totals {
        Totals {
            spawned: self.counter(Counter::Spawned).get() as u32,
            released: self.counter(Counter::Released).get() as u32,
            peak_live: self.counter(Counter::PeakLive).get() as u16,
        }
    }

    /// The counters, the globals, the first pool's order and its slots, free ones too; then, with several pools or a
    /// `max`, each pool's count of live entities, the later pools' orders and their slots. The rest is scratch.
    pub(crate) fn state_runs(&self) -> [&'a [Cell<i32>]; 5] {
        let (Pool { first, counters, .. }, later) = (&self.pool, self.pool.arrange());
        [*counters, self.globals, first.order, first.slots(), later]
    }

    /// The same words unsorted, with the schedule's notes, which then stand for the order.
    pub(crate) fn runs_as_they_lie(&self) -> [&'a [Cell<i32>]; 7] {
        let Pool { first, counters, directory, .. } = &self.pool;
        let Notes { marks, table } = first.notes;
        // Measured from the end, since a damaged checkpoint may have overwritten what the directory says of itself.
        let rest = first.slots().len() + usize::from(self.pool.slot_words) + self.addresses.len();
        let before = directory.0.get(..directory.0.len().wrapping_sub(rest)).unwrap_or_default();
        [*counters, self.globals, first.order, marks, table, first.slots(), before]
    }

    pub(crate) fn stop(&self, outcome: MessageId) {
        if self.outcome().is_none() {
            self.counter(Counter::Outcome).set(i32::from(outcome.0) + 1);
        }
    }

    #[inline]
    #[allow(clippy::indexing_slicing, reason = "there is a word for every counter")]
    pub(crate) fn counter(&self, counter: Counter) -> &'a Cell<i32> {
        &self.pool.counters[counter as usize]
    }

    #[inline]
    pub(crate) fn tally(&self, counter: Counter) {
        self.counter(counter).update(|count| count.wrapping_add(1));
    }

    /// The entity that is `self` to the running bytecode.
    #[inline(always)]
    pub fn this(&self) -> Ref {
        Ref::from_word(self.register(SELF_REGISTER))
    }

    /// After a pass nobody is `self`, just as after a snapshot is restored.
    #[inline(always)]
    pub(crate) fn leave_self(&self) {
        word(self.registers, SELF_REGISTER).set(Ref::NONE.to_word());
    }

    /// A register of the running bytecode, for an observer of instructions. Registers are not state.
    #[inline(always)]
    #[doc(hidden)]
    pub fn register(&self, index: u8) -> i32 {
        word(self.registers, index).get()
    }

    /// The registers through which values cross to and from the host.
    #[inline]
    pub(crate) fn arguments(&self) -> &'a [Cell<i32>] {
        self.registers.get(FIRST_ARGUMENT.into()..FIRST_FREE_REGISTER.into()).unwrap_or_default()
    }

    /// The values in those registers.
    #[inline]
    pub(crate) fn argument_values(&self) -> [i32; MAX_ARGUMENTS as usize] {
        core::array::from_fn(|index| self.arguments().get(index).map_or(0, Cell::get))
    }

    /// Registers are not state, so nothing may pass from one frame to the next in them.
    #[inline(always)]
    pub(crate) fn clear_registers(&self, used: u8) {
        self.registers.iter().take(used.into()).for_each(|register| register.set(0));
    }

    /// Readies a run that has no `self`, once the registers are clear.
    #[inline(always)]
    pub(crate) fn prepare_entry(&self, arguments: &[i32]) {
        // Like the registers, the spare slot is not state.
        self.spare_slot.iter().take(self.pool.slot_words.into()).for_each(|word| word.set(0));
        self.arguments().iter().zip(arguments).for_each(|(register, &value)| register.set(value));
    }
}

#[inline(always)]
fn cleared(words: &mut [i32], length: usize) -> Option<&[Cell<i32>]> {
    let words = words.get_mut(..length)?;
    words.fill(0);
    Some(Cell::from_mut(words).as_slice_of_cells())
}

/// Makes the `nth` spawn from now fail, of those that would find a slot, or none if that is 0. Gives what was left of the
/// last count. Setting the quota ends a count, and one must end before the state is hashed or saved.
#[doc(hidden)]
pub fn fail_spawn(world: &World<'_>, nth: u16) -> u16 {
    let counter = world.counter(Counter::Withheld);
    (counter.replace(i32::from(nth) << 16 | counter.get() & 0xFFFF) >> 16) as u16
}

#[inline(always)]
fn place<'a, T>(world: &World<'a>, global: Global<T>) -> Option<&'a Cell<i32>> {
    let word = match global.link.and_then(|link| Some((LinkTable::of(world)?, link))) {
        Some((table, link)) => table.position(link)?,
        None => global.word,
    };
    world.globals.get(usize::from(word))
}
