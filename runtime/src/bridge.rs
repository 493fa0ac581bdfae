//! The interpreter's environment: a world, a game and an observer, joined.

use crate::link::LinkTable;
use crate::{Context, Entity, Game, Observer, World, presence};
use camwheel_vm::instruction::{Instruction, Opcode, Place};
use camwheel_vm::{
    CodeIndex, DataInstructions, Dispatcher, Environment, EventId, FIRST_ARGUMENT, Fault,
    IntrinsicId, Kinds, MessageId, Ref, Window, word,
};

pub(crate) struct Bridge<'a, G: ?Sized, O> {
    pub world: World<'a>,
    pub game: &'a mut G,
    pub observer: &'a mut O,
    /// A ref that has been seen alive since the last chance of a release, so that a watched run need not look again.
    pub known_alive: Ref,
    /// The entities that the last instruction looked at, if a meter has yet to hear of them.
    pub unpaid: u16,
}

impl<'a, G: Game + ?Sized, O: Observer> Bridge<'a, G, O> {
    #[inline(always)]
    fn context(&mut self) -> Context<'_> {
        Context::new(&self.world, self.observer)
    }

    fn ref_in(&self, place: Place) -> Ref {
        let (window, index) = match place {
            Place::Register(index) => (self.world.registers, index),
            Place::Field(index) => {
                (self.entity(self.world.this()).unwrap_or(self.world.spare_slot), index)
            }
        };
        Ref::from_word(word(window, index).get())
    }

    #[inline(always)]
    fn report_if_stale(&mut self, at: CodeIndex, entity: Ref) {
        if entity == self.known_alive || entity.is_none() {
            return;
        }
        if !self.is_alive(entity) {
            self.observer.stale_access(&self.world, at, entity);
        } else if O::WATCHES_INSTRUCTIONS {
            self.known_alive = entity;
        }
    }
}

// A method that lends out a local is kept out of line: inlined, it would stop a handler's last call becoming a jump.
// `intrinsic` is the exception, because the dispatcher unwinds after a few of those.
impl<'a, G: Game + ?Sized, O: Observer> Environment<'a> for Bridge<'a, G, O> {
    const DISPATCHER: Dispatcher = O::DISPATCHER;
    const WATCHED: bool = O::WATCHES_INSTRUCTIONS;
    const PROBED: bool = O::WATCHES_PROBES;
    const METERED: bool = O::METERS;

    #[inline(always)]
    fn charge(&mut self, instruction: Instruction) -> Result<(), Fault> {
        // `each_within` looks in only some pools, so its walk is paid for afterwards.
        let opcode = instruction.opcode().filter(|&opcode| opcode != Opcode::EachWithin);
        let walks = opcode.is_some_and(Opcode::walks_the_pool);
        let walked = if walks { self.world.pool().live_count() } else { 0 };
        self.observer.charge(1 + u32::from(walked) + u32::from(core::mem::take(&mut self.unpaid)))
    }

    #[inline(always)]
    fn watch(&mut self, at: CodeIndex, instruction: Instruction) {
        self.observer.instruction(&self.world, at);
        if instruction.field_bits() != 0 {
            self.report_if_stale(at, self.world.this());
        }
        if let Some(place) = instruction.entity() {
            self.report_if_stale(at, self.ref_in(place));
        }
        if instruction.opcode().is_some_and(Opcode::may_release) {
            self.known_alive = Ref::NONE;
        }
    }

    #[inline(always)]
    fn jumped(&mut self, from: CodeIndex, to: CodeIndex) {
        self.observer.jumped(&self.world, from, to);
    }

    #[inline(always)]
    fn entity(&self, entity: Ref) -> Option<&'a Window> {
        self.world.pool().find(entity).map(|(entity, _)| entity.words)
    }

    #[inline(always)]
    fn entity_of_first_pool(&self, entity: Ref) -> Option<&'a Window> {
        self.world.pool().first.window_as_first(entity)
    }

    #[inline(always)]
    fn is_alive_in_first_pool(&self, entity: Ref) -> Option<bool> {
        let pool = self.world.pool();
        match pool.first.window_as_first(entity) {
            Some(words) => Some(pool.holds(words, pool.first.live, entity)),
            None => pool.division().is_none().then_some(false),
        }
    }

    #[inline(never)]
    fn spawn(&mut self, kind: u16) -> Ref {
        self.context().spawn(kind).map_or(Ref::NONE, Entity::id)
    }

    #[inline(never)]
    fn release(&mut self, entity: Ref) -> Result<(), Fault> {
        self.context().release(entity)
    }

    #[inline(never)]
    fn set_kind(&mut self, entity: Ref, kind: u16) -> Result<(), Fault> {
        self.world.pool().set_kind(entity, kind)
    }

    #[inline]
    fn is_alive(&self, entity: Ref) -> bool {
        self.world.pool().is_alive(entity)
    }

    #[inline(never)]
    fn count(&self, kind: Option<u16>) -> u16 {
        kind.map_or(self.world.pool().live_count(), |kind| self.world.count(kind))
    }

    #[inline(never)]
    fn fill_list(&mut self, list: u8, kinds: Kinds<'_>) -> u16 {
        let (listed, seen) = self.world.fill_any_list(list, &kinds);
        if O::METERS && matches!(kinds, Kinds::Within(_)) {
            self.unpaid = seen;
        }
        listed
    }

    #[inline]
    fn listed(&self, list: u8, position: usize) -> Ref {
        self.world.listed(list, position)
    }

    #[inline]
    fn random(&mut self, count: i32) -> Result<i32, Fault> {
        self.world.random(count)
    }

    #[inline]
    fn frame(&self) -> u32 {
        self.world.frame()
    }

    #[inline(always)]
    fn is_linked(&self) -> bool {
        self.world.pool().links.is_some()
    }

    #[inline(always)]
    fn intrinsic(&mut self, intrinsic: IntrinsicId) -> Result<i32, Fault> {
        let linked = LinkTable::of(&self.world).and_then(|table| table.host_intrinsic(intrinsic));
        self.game
            .call(linked.unwrap_or(intrinsic), &mut Context::new(&self.world, self.observer))?;
        Ok(word(self.world.registers, FIRST_ARGUMENT).get())
    }

    #[inline(never)]
    fn emit(&mut self, event: EventId, arguments: u8) {
        self.context().emit_arguments(event, arguments);
    }

    #[inline(always)]
    fn data_instructions(&self) -> Option<DataInstructions> {
        let data = self.world.pool.first.scheduler.data.filter(|_| presence::DATA.may_be_present());
        data.map(|data| data.instructions)
    }

    #[inline]
    fn stop(&mut self, outcome: MessageId) {
        self.world.stop(outcome);
    }
}
