//! What translated code reaches outside its own variables: a method for each instruction that is no mere operation.
//!
//! A method that can fault takes `at`, the number of the instruction that it stands for.

use super::Translation;
use crate::link::LinkTable;
use crate::{Context, Entity, Game, Observer, World};
use camwheel_vm::{
    CodeIndex, EventId, FIRST_ARGUMENT, Fault, IntrinsicId, Kinds, MessageId, POOL_FIELD, Program,
    Reading, Ref, SELF_REGISTER, STATE_FIELD, ScriptProblem, Trap, Window, word,
};
use core::cell::Cell;

/// A world of constants spares an inlined intrinsic its bounds checks, but costs any other a copy, which is too dear on
/// a small target.
const HOST_GETS_CONSTANTS: bool = cfg!(target_pointer_width = "64");

/// Why a routine did not come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It ended the update.
    Ended,
    /// It left a fault in the machine's trap.
    Faulted,
}

/// A run of words whose length is a constant, so that no constant index needs a check.
pub type Words<const LENGTH: usize> = [Cell<i32>; LENGTH];

/// [`Words`] of some length.
pub trait Span: AsRef<[Cell<i32>]> + 'static {
    /// The start of `words`, if there are enough.
    fn of(words: &[Cell<i32>]) -> Option<&Self>;
}

impl<const LENGTH: usize> Span for Words<LENGTH> {
    #[inline(always)]
    fn of(words: &[Cell<i32>]) -> Option<&Self> {
        words.first_chunk()
    }
}

/// The words of one slot.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub(super) &'a Window);

impl Fields<'_> {
    /// Reads one.
    #[inline(always)]
    pub fn get(self, field: usize) -> i32 {
        word(self.0, field as u8).get()
    }

    /// Writes one.
    #[inline(always)]
    pub fn set(self, field: usize, value: i32) {
        word(self.0, field as u8).set(value);
    }
}

/// A world, a game and an observer, joined for the translation `T`.
// No method lends it to a function that is not inlined, so in a small program it stays in the processor's registers.
pub struct Machine<'a, T: Translation, G: ?Sized, O> {
    addresses: &'a T::Addresses,
    slots: &'a T::Slots,
    data: T::Data<'a>,
    world: &'a World<'a>,
    pub(super) game: &'a mut G,
    pub(super) observer: &'a mut O,
    trap: &'a Cell<Trap>,
}

impl<'a, T: Translation, G: Game + ?Sized, O: Observer> Machine<'a, T, G, O> {
    /// `None` if the world has another shape.
    #[inline(always)]
    pub(super) fn new(
        program: &Program<'a>,
        world: &'a World<'a>,
        game: &'a mut G,
        observer: &'a mut O,
        trap: &'a Cell<Trap>,
    ) -> Option<Self> {
        let (addresses, slots) = (Span::of(world.addresses)?, Span::of(world.pool().first.words)?);
        let data = T::data(program.image().tables, program.supplied());
        Some(Self { addresses, slots, data, world, game, observer, trap })
    }

    #[inline(always)]
    pub(super) fn shaped(&self) -> Option<World<'a>> {
        shaped::<T>(self.world, self.slots, self.addresses)
    }

    /// A stored register, or a global.
    #[inline(always)]
    pub fn get(&self, address: usize) -> i32 {
        self.addresses.as_ref().get(address).map_or(0, Cell::get)
    }

    /// Writes one.
    #[inline(always)]
    pub fn set(&self, address: usize, value: i32) {
        if let Some(place) = self.addresses.as_ref().get(address) {
            place.set(value);
        }
    }

    /// Makes an entity `self`, at the start of its update.
    #[inline(always)]
    pub fn begin(&mut self, entity: Ref) -> &mut Self {
        self.set(SELF_REGISTER.into(), entity.to_word());
        self
    }

    /// Faults.
    #[inline(always)]
    pub fn fail(&self, fault: Fault, at: u16) -> Exit {
        raise(self.trap, &fault, at);
        Exit::Faulted
    }

    /// The result of something that can fault.
    #[inline(always)]
    pub fn checked<V>(&self, result: Result<V, Fault>, at: u16) -> Result<V, Exit> {
        result.map_err(|fault| self.fail(fault, at))
    }

    /// An index, if it is within an array.
    #[inline(always)]
    pub fn element(&self, index: i32, length: u32, at: u16) -> Result<usize, Exit> {
        if (index as u32) < length {
            return Ok(index as usize);
        }
        raise_bad_index(self.trap, index, length, at);
        Err(Exit::Faulted)
    }

    /// A word of the program's constant arrays.
    #[inline(always)]
    pub fn table(&self, tables: &[i32], position: usize) -> i32 {
        tables.get(position).copied().unwrap_or(0)
    }

    /// `read_data`, of the translation's `nth` data, whose first address is `start`.
    #[inline(always)]
    pub fn read_data(
        &self,
        nth: usize,
        reading: u8,
        start: u32,
        address: i32,
        at: u16,
    ) -> Result<i32, Exit> {
        let bytes = self.data.as_ref().get(nth).copied().unwrap_or_default();
        Reading(reading).of(bytes, start, address as u32).map_err(|_| {
            raise_outside_data(self.trap, address as u32, at);
            Exit::Faulted
        })
    }

    /// `fail_script`.
    #[inline(always)]
    pub fn fail_script(&self, problem: u8, address: i32, at: u16) -> Exit {
        raise_script_problem(self.trap, problem, address as u32, at);
        Exit::Faulted
    }

    /// The slot that a ref names, whoever holds it now.
    #[inline(always)]
    pub fn entity(&self, entity: i32, at: u16) -> Result<Fields<'a>, Exit> {
        let entity = Ref::from_word(entity);
        if let Some(found) = self.shaped().and_then(|world| world.pool().entity(entity).ok()) {
            return Ok(Fields(found.words));
        }
        raise_bad_ref(self.trap, self.world, entity, at);
        Err(Exit::Faulted)
    }

    /// `if_released`.
    #[inline(always)]
    pub fn is_released(&self, this: Fields<'a>) -> bool {
        let (now, then) = (this.get(POOL_FIELD.into()), self.get(SELF_REGISTER.into()));
        !T::SHAPE.slot_mask().same_generation(now, then)
    }

    /// `set_state`.
    #[inline(always)]
    pub fn set_state(&self, this: Fields<'a>, state: i32) {
        if !self.is_released(this) {
            this.set(STATE_FIELD.into(), state);
        }
    }

    /// `select`, which gives the new `self`.
    #[inline(always)]
    pub fn select(&self, entity: i32, at: u16) -> Result<Fields<'a>, Exit> {
        let this = self.entity(entity, at)?;
        self.set(SELF_REGISTER.into(), entity);
        Ok(this)
    }

    /// `deselect`, likewise.
    #[inline(always)]
    pub fn deselect(&self, this: Fields<'a>, earlier: i32, at: u16) -> Result<Fields<'a>, Exit> {
        if !Ref::from_word(earlier).is_none() {
            return self.select(earlier, at);
        }
        self.set(SELF_REGISTER.into(), earlier);
        Ok(this)
    }

    /// `spawn`.
    #[inline(always)]
    pub fn spawn(&mut self, kind: i32) -> i32 {
        spawn(self.world, self.observer, kind as u16).to_word()
    }

    /// `release`.
    #[inline(always)]
    pub fn release(&mut self, entity: i32, at: u16) -> Result<(), Exit> {
        release(self.world, self.observer, self.trap, Ref::from_word(entity), at)
    }

    /// `set_kind`.
    #[inline(always)]
    pub fn set_kind(&self, entity: i32, kind: i32, at: u16) -> Result<(), Exit> {
        set_kind(self.world, self.trap, Ref::from_word(entity), kind as u16, at)
    }

    /// `alive`.
    #[inline(always)]
    pub fn is_alive(&self, entity: i32) -> bool {
        self.shaped().is_some_and(|world| world.pool().is_alive(Ref::from_word(entity)))
    }

    /// `count`.
    #[inline(always)]
    pub fn count(&self, kind: i32) -> i32 {
        count::<T>(self.world, self.slots, self.addresses, kind as u16).into()
    }

    /// `count_all`.
    #[inline(always)]
    pub fn count_all(&self) -> i32 {
        self.shaped().map_or(0, |world| world.pool().live_count().into())
    }

    /// The forms of `each`, which give the loop's turns.
    #[inline(always)]
    pub fn fill_list(&self, list: u8, is_wanted: impl Fn(u16) -> bool) -> i32 {
        fill_list::<T>(self.world, self.slots, self.addresses, list, is_wanted).into()
    }

    /// The same for `each_within`, and in a program with several pools or a `max`.
    #[inline(always)]
    pub fn fill_any_list(&self, list: u8, kinds: Kinds<'_>) -> i32 {
        fill_any_list(self.world, list, kinds).into()
    }

    /// The ref for a loop's turn, when it has this many left.
    #[inline(always)]
    pub fn listed(&self, list: u8, turns: i32) -> i32 {
        let position = (turns as usize).wrapping_sub(1);
        self.shaped().map_or(Ref::NONE, |world| world.listed(list, position)).to_word()
    }

    /// `random`.
    #[inline(always)]
    pub fn random(&self, count: i32, at: u16) -> Result<i32, Exit> {
        self.checked(self.shaped().map_or(Err(Fault::Internal), |world| world.random(count)), at)
    }

    /// `frame`.
    #[inline(always)]
    pub fn frame(&self) -> i32 {
        self.shaped().map_or(0, |world| world.frame() as i32)
    }

    /// `intrinsic`, which gives its first result.
    #[inline(always)]
    pub fn intrinsic<const NUMBER: u16>(
        &mut self,
        first: i32,
        second: i32,
        at: u16,
    ) -> Result<i32, Exit> {
        self.set(FIRST_ARGUMENT.into(), first);
        self.set(usize::from(FIRST_ARGUMENT) + 1, second);
        let Self { world, slots, addresses, trap, .. } = *self;
        intrinsic::<NUMBER, T, G, O>(world, slots, addresses, self.game, self.observer, trap, at)?;
        Ok(self.get(FIRST_ARGUMENT.into()))
    }

    /// `emit`.
    #[inline(always)]
    pub fn emit(&mut self, event: u16, arguments: u8) {
        emit(self.world, self.observer, EventId(event), arguments);
    }

    /// `stop`.
    #[inline(always)]
    pub fn stop(&self, outcome: u16) {
        self.world.stop(MessageId(outcome));
    }
}

/// The tables from a word on.
#[inline(always)]
pub fn table_from(tables: &[[u8; 4]], first: usize) -> &[[u8; 4]] {
    tables.get(first..).unwrap_or_default()
}

/// What `each` wants.
#[inline(always)]
pub fn any_kind(_: u16) -> bool {
    true
}

/// What `each_of_kind` wants.
#[inline(always)]
pub fn is_kind<const WANTED: u16>(kind: u16) -> bool {
    kind == WANTED
}

/// The same world again, in which the optimiser knows every size and place. It is never `None`.
#[inline(always)]
fn shaped<'a, T: Translation>(
    world: &World<'a>,
    slots: &'a T::Slots,
    addresses: &'a T::Addresses,
) -> Option<World<'a>> {
    let (spare_slot, scheduler) = (world.spare_slot, world.pool().first.scheduler);
    let mut shaped =
        World::over(T::SHAPE, slots.as_ref(), spare_slot, addresses.as_ref(), scheduler)?;
    (shaped.pool.links, shaped.restorations) = (world.pool().links, world.restorations);
    if T::SHAPE.totals.has_table() {
        shaped.pool.directory = world.pool().directory;
    }
    if T::SHAPE.totals.is_divided() {
        (shaped.pool.division, shaped.pool.first.live) =
            (world.pool().division, world.pool().first.live);
    }
    Some(shaped)
}

/// One copy for each intrinsic, in which the host's `match` has a constant. A small one is inlined in turn.
#[inline]
fn intrinsic<'a, const NUMBER: u16, T: Translation, G: Game + ?Sized, O: Observer>(
    world: &World<'a>,
    slots: &'a T::Slots,
    addresses: &'a T::Addresses,
    game: &mut G,
    observer: &mut O,
    trap: &Cell<Trap>,
    at: u16,
) -> Result<(), Exit> {
    let called = if world.pool().links.is_some() {
        linked_intrinsic(world, game, observer, IntrinsicId(NUMBER))
    } else if HOST_GETS_CONSTANTS && let Some(mut shaped) = shaped::<T>(world, slots, addresses) {
        shaped.pool.links = None;
        game.call(IntrinsicId(NUMBER), &mut Context::new(&shaped, observer))
    } else {
        game.call(IntrinsicId(NUMBER), &mut Context::new(world, observer))
    };
    called.map_err(|fault| {
        raise(trap, &fault, at);
        Exit::Faulted
    })
}

#[cold]
#[inline(never)]
fn linked_intrinsic<G: Game + ?Sized>(
    world: &World<'_>,
    game: &mut G,
    observer: &mut impl Observer,
    intrinsic: IntrinsicId,
) -> Result<(), Fault> {
    let linked = LinkTable::of(world).and_then(|table| table.host_intrinsic(intrinsic));
    game.call(linked.unwrap_or(intrinsic), &mut Context::new(world, observer))
}

#[inline(never)]
fn spawn(world: &World<'_>, observer: &mut impl Observer, kind: u16) -> Ref {
    Context::new(world, observer).spawn(kind).map_or(Ref::NONE, Entity::id)
}

#[inline(never)]
fn release(
    world: &World<'_>,
    observer: &mut impl Observer,
    trap: &Cell<Trap>,
    entity: Ref,
    at: u16,
) -> Result<(), Exit> {
    Context::new(world, observer).release(entity).map_err(|fault| {
        raise(trap, &fault, at);
        Exit::Faulted
    })
}

#[inline(never)]
fn set_kind(
    world: &World<'_>,
    trap: &Cell<Trap>,
    entity: Ref,
    kind: u16,
    at: u16,
) -> Result<(), Exit> {
    world.pool().set_kind(entity, kind).map_err(|fault| {
        raise(trap, &fault, at);
        Exit::Faulted
    })
}

#[inline(never)]
fn fill_any_list(world: &World<'_>, list: u8, kinds: Kinds<'_>) -> u16 {
    world.fill_any_list(list, &kinds).0
}

#[inline(never)]
fn emit(world: &World<'_>, observer: &mut impl Observer, event: EventId, arguments: u8) {
    Context::new(world, observer).emit_arguments(event, arguments);
}

#[inline(never)]
fn count<T: Translation>(
    world: &World<'_>,
    slots: &T::Slots,
    addresses: &T::Addresses,
    kind: u16,
) -> u16 {
    shaped::<T>(world, slots, addresses).map_or(0, |world| world.count(kind))
}

#[inline(never)]
fn fill_list<T: Translation>(
    world: &World<'_>,
    slots: &T::Slots,
    addresses: &T::Addresses,
    list: u8,
    is_wanted: impl Fn(u16) -> bool,
) -> u16 {
    world.pool().first.arrange();
    shaped::<T>(world, slots, addresses).map_or(0, |world| world.fill_list(list, is_wanted))
}

#[cold]
#[inline(never)]
fn raise(trap: &Cell<Trap>, &fault: &Fault, at: u16) {
    trap.set(Trap { fault, at: CodeIndex(at) });
}

// The commonest faults are made out of line, which keeps each of their many checks short.
#[cold]
#[inline(never)]
fn raise_bad_index(trap: &Cell<Trap>, index: i32, length: u32, at: u16) {
    raise(trap, &Fault::BadIndex { index, length }, at);
}

#[cold]
#[inline(never)]
fn raise_bad_ref(trap: &Cell<Trap>, world: &World<'_>, entity: Ref, at: u16) {
    raise(trap, &world.pool().entity(entity).err().unwrap_or(Fault::Internal), at);
}

#[cold]
#[inline(never)]
fn raise_outside_data(trap: &Cell<Trap>, address: u32, at: u16) {
    raise(trap, &Fault::OutsideData { address }, at);
}

#[cold]
#[inline(never)]
fn raise_script_problem(trap: &Cell<Trap>, problem: u8, address: u32, at: u16) {
    raise(trap, &ScriptProblem::fault(problem, address), at);
}
