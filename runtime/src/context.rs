//! What native code may do to a run.

use crate::link::LinkTable;
use crate::observer::Listener;
use crate::world::Counter;
use crate::{Entity, Event, Link, Observer, Pool, Quirk, Word, World};
use camwheel_vm::{EventId, Fault, Ref};
use core::cell::Cell;

/// An intrinsic's hold on the run. It has no way back into the interpreter.
pub struct Context<'c> {
    world: &'c World<'c>,
    listener: &'c mut dyn Listener,
}

impl<'c> Context<'c> {
    /// A hold on a world, for calling a game's native code with no program.
    #[inline]
    pub fn new(world: &'c World<'c>, observer: &'c mut impl Observer) -> Self {
        Self { world, listener: observer }
    }

    /// The state.
    #[inline]
    pub fn world(&self) -> &'c World<'c> {
        self.world
    }

    /// The entities.
    #[inline]
    pub fn pool(&self) -> &'c Pool<'c> {
        self.world.pool()
    }

    /// The slot that a ref names, whether it holds that entity, a later one or zeros.
    #[inline]
    pub fn entity(&self, entity: Ref) -> Result<Entity<'c>, Fault> {
        self.pool().entity(entity)
    }

    /// The entity that is `self` to the bytecode that called this intrinsic.
    #[inline]
    pub fn this(&self) -> Result<Entity<'c>, Fault> {
        self.entity(self.world.this())
    }

    /// A new entity, zero but for its kind. `None` if its pool is full, or its controller is at its `max`.
    pub fn spawn(&mut self, kind: u16) -> Option<Entity<'c>> {
        let pool = self.pool();
        // With one pool and no `max`, the quota says all.
        if pool.live_count() >= self.world.spawn_quota()
            || pool.division().is_some() && !pool.has_room_for(kind)
            || self.world.fails_this_spawn()
        {
            #[cfg(feature = "log")]
            crate::logging::spawn_refused(self.world, kind);
            return None;
        }
        let entity = self.pool().allocate(kind)?;
        self.world.tally(Counter::Spawned);
        self.world
            .counter(Counter::PeakLive)
            .update(|peak| peak.max(self.pool().live_count().into()));
        self.listener.hear_spawn(self.world, entity);
        Some(entity)
    }

    /// Frees and zeroes the slot that a ref names, whoever holds it.
    pub fn release(&mut self, entity: Ref) -> Result<(), Fault> {
        let Some(occupant) = self.pool().occupant_of(entity) else {
            return Err(Fault::AlreadyReleased(self.entity(entity)?.slot()));
        };
        self.listener.hear_release(self.world, occupant);
        self.pool().deallocate(occupant);
        self.world.tally(Counter::Released);
        Ok(())
    }

    /// Emits an event by the program's number for it, as bytecode does.
    #[inline]
    pub fn emit(&mut self, id: EventId, arguments: &[i32]) {
        let host_id = LinkTable::of(self.world).map_or(Some(id), |table| table.host_event(id));
        self.listener.hear_event(self.world, Event { id, arguments, host_id });
    }

    /// Emits an event whose arguments are in this many of the argument registers.
    #[inline]
    pub(crate) fn emit_arguments(&mut self, id: EventId, count: u8) {
        let values = self.world.argument_values();
        self.emit(id, values.get(..count.into()).unwrap_or_default());
    }

    /// Emits one of the host's events, unless the program lacks it.
    #[doc(hidden)]
    pub fn emit_linked(&mut self, host_id: EventId, link: Link, arguments: &[i32]) {
        let id = LinkTable::of(self.world).map_or(Some(host_id.0), |table| table.position(link));
        if let Some(id) = id.map(EventId) {
            self.listener.hear_event(self.world, Event { id, arguments, host_id: Some(host_id) });
        }
    }

    /// Reports that a known quirk of the original has shown, in `entity` if that is not none.
    pub fn quirk(&mut self, description: &'static str, entity: Ref) {
        #[cfg(feature = "log")]
        crate::logging::quirk(None, self.world, Quirk::Game(description, entity));
        self.listener.hear_quirk(self.world, Quirk::Game(description, entity));
    }

    /// An argument of the intrinsic being called, counted from 0. Generated bindings do this for you.
    #[inline]
    pub fn argument<T: Word>(&self, index: usize) -> T {
        T::from_word(self.world.arguments().get(index).map_or(0, Cell::get))
    }

    /// Sets a result of the intrinsic being called, in place of the argument with the same index.
    #[inline]
    pub fn set_result<T: Word>(&self, index: usize, value: T) {
        if let Some(register) = self.world.arguments().get(index) {
            register.set(value.to_word());
        }
    }
}
