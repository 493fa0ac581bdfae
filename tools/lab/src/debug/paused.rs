//! A run while it is stopped.

use camwheel_compiler::debug::DebugFile;
use camwheel_runtime::{Entity, Ref, Slot};

use super::{
    Binding, Breakpoint, BreakpointId, Command, Expression, History, Occupant, Place, PoolState,
    Site, SlotState, StackFrame, Value,
    breakpoints::Breakpoints,
    expression::Scope,
    home::{Home, Located},
    position::Position,
    writes::last_write,
};
use crate::error::{Error, Result};

/// Answers questions about a stopped run, and takes its breakpoints. Nothing here changes the run.
///
/// A `depth` counts the calls of the [stack](Self::stack) from 0, the innermost. It chooses whose variables are seen;
/// `self` is always that of the innermost.
pub struct Paused<'s> {
    pub(super) scope: Scope<'s>,
    pub(super) position: &'s Position,
    pub(super) threads: &'s [String],
    pub(super) breakpoints: &'s mut Breakpoints,
}

impl Paused<'_> {
    /// The frame that is being played, or has just been.
    pub fn frame(&self) -> u32 {
        self.scope.world.frame()
    }

    /// False for a command that would go on past the run's end. Given one, the debugger stops again where it is.
    pub fn can(&self, command: Command) -> bool {
        !self.position.is_over
            || match command {
                Command::Goto(frame) => frame < self.position.next_to_end,
                Command::StepBack
                | Command::ContinueBack
                | Command::ScriptBack(_)
                | Command::Back(_)
                | Command::Restart
                | Command::Quit => true,
                _ => false,
            }
    }

    /// The program's source, whole. A stripped image has none.
    pub fn files(&self) -> &[DebugFile] {
        &self.scope.subject.legend.debug.files
    }

    /// The position among the [files](Self::files) of the one whose name ends so.
    pub fn file_named(&self, name: &str) -> Result<u32> {
        self.scope.subject.file_named(name)
    }

    /// The instruction that is next, or that has faulted. `None` if no bytecode is running.
    pub fn site(&self) -> Option<Site> {
        self.scope.at.map(|at| self.scope.subject.site(at))
    }

    /// The calls that are under way, innermost first.
    pub fn stack(&self) -> Vec<StackFrame> {
        let subject = self.scope.subject;
        let frames = self.position.calls.iter().rev().map(|&at| {
            let routine = subject.routines().take_while(|&(_, start)| start <= at).last();
            StackFrame { routine: routine.map(|(name, _)| name.to_owned()), site: subject.site(at) }
        });
        frames.collect()
    }

    /// The entity that is `self`, if there is one. It has no occupant once it has been released.
    pub fn this(&self) -> Option<SlotState> {
        let this = self.scope.this()?;
        Some(
            self.slot_state(
                this.slot(),
                self.scope.world.pool().is_alive(this.id()).then_some(this),
            ),
        )
    }

    /// The variables that are in scope in a call, in the order declared.
    pub fn locals(&self, depth: usize) -> Vec<Binding> {
        let scope = self.scope_at(depth);
        scope.bindings(&scope.locals())
    }

    /// The globals, then the inputs, options and params.
    pub fn globals(&self) -> Vec<Binding> {
        let subject = self.scope.subject;
        let globals = subject.globals.iter().filter(|it| !subject.legend.is_bookkeeping(it));
        self.scope.bindings(&Vec::from_iter(globals.map(|it| (it.name(), Located::global(it)))))
    }

    /// Each pool's live entities, and what is free, in the order of their updates.
    pub fn pools(&self) -> Vec<PoolState> {
        let all = self.scope.world.pool();
        let pools = self.scope.subject.legend.pools.iter().map(|pool| {
            let live = all.live().filter(|entity| pool.slots.contains(&entity.slot().0));
            PoolState {
                name: pool.name.to_owned(),
                live: live.map(|entity| self.slot_state(entity.slot(), Some(entity))).collect(),
                capacity: pool.slots.len() as u16,
                next_free: all.free().find(|slot| pool.slots.contains(&slot.0)),
            }
        });
        pools.collect()
    }

    /// The slot that a ref or a number stands for.
    pub fn slot(&self, expression: &Expression, depth: usize) -> Result<SlotState> {
        let scope = self.scope_at(depth);
        let slot = scope.entity(&scope.locate(expression)?)?.slot();
        Ok(self.slot_state(slot, scope.world.pool().occupant(slot)))
    }

    /// The fields in a slot: those of every entity, even if it is free, and its occupant's own.
    pub fn fields(&self, slot: Slot) -> Result<Vec<Binding>> {
        self.scope.world.pool().entity(Ref::new(slot, 0)).map_err(Error::unable)?;
        Ok(self.scope.bindings(&self.scope.fields(slot)))
    }

    /// What the game says of its script threads, as the last whole frame left them.
    pub fn threads(&self) -> &[String] {
        self.threads
    }

    /// An expression's value in a call.
    pub fn evaluate(&self, expression: &Expression, depth: usize) -> Result<Value> {
        let scope = self.scope_at(depth);
        Ok(scope.value(&scope.locate(expression)?))
    }

    /// What last wrote one word of a field or a global. It plays the run again up to here.
    pub fn why(&self, expression: &Expression) -> Result<History> {
        let word = self.scope.word_of_state(expression)?;
        let earlier = |held| self.scope.value(&Located { home: Home::Known(held), ..word.clone() });
        let last_write = last_write(self.scope.subject, word.home, self.position.moment, earlier)?;
        Ok(History { value: self.scope.value(&word), last_write })
    }

    /// A word of a field or a global, named so that it means the same anywhere: `self.trail[i]` becomes `3.trail[2]`.
    pub fn pinned(&self, expression: &Expression, depth: usize) -> Result<Expression> {
        let scope = self.scope_at(depth);
        scope.pinned(expression, scope.word_of_state(expression)?.home.slot())
    }

    /// Sets a breakpoint or a watchpoint, which lasts when the run goes back.
    pub fn add_breakpoint(
        &mut self,
        place: Place,
        condition: Option<Expression>,
    ) -> Result<Breakpoint> {
        self.breakpoints.add(place, condition, &self.scope)
    }

    /// Forgets breakpoints: all of these, or none if one is unknown.
    pub fn remove_breakpoints(&mut self, ids: &[BreakpointId]) -> Result {
        self.breakpoints.remove(ids)
    }

    /// The breakpoints and watchpoints, oldest first.
    pub fn breakpoints(&self) -> impl Iterator<Item = &Breakpoint> {
        self.breakpoints.all()
    }

    /// Each routine has registers of its own, so a caller's variables stay where they are.
    fn scope_at(&self, depth: usize) -> Scope<'_> {
        let at = self.position.calls.iter().rev().nth(depth).copied();
        let (event, script) = (self.scope.event, self.scope.script);
        let (event, script) = if depth == 0 { (event, script) } else { (None, None) };
        Scope { at, event, script, ..self.scope }
    }

    fn slot_state(&self, slot: Slot, entity: Option<Entity<'_>>) -> SlotState {
        let legend = self.scope.subject.legend;
        let occupant = entity.map(|entity| {
            let (kind, state) = (entity.kind(), entity.state());
            let controller = legend.controller(kind);
            let declared = controller.and_then(|name| legend.debug.state(name, state));
            let state_name = declared.map(|state| state.name.clone());
            Occupant { kind, controller: controller.map(str::to_owned), state, state_name }
        });
        SlotState { slot, occupant }
    }
}
