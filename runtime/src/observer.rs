//! The one place from which a run is heard and watched.

use crate::native::{Natively, Translation};
use crate::{Entity, Failure, Frame, Game, World};
use camwheel_vm::{Dispatcher, EntryPoint, EventId, ExportId, Fault, MessageId, Ref};

/// An event, as it is emitted. Generated bindings decode it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// Which of the program's events.
    pub id: EventId,
    /// One word for each of its parameters.
    pub arguments: &'a [i32],
    /// Its number in the host's interface. For one that only the program has, this is `None` or past the host's last.
    #[doc(hidden)]
    pub host_id: Option<EventId>,
}

/// Something odd that an original is known to do. It is reported, and fails nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quirk {
    /// A `quirk invariant` is broken, by this entity if it is not none.
    Invariant(MessageId, Ref),
    /// The game's native code met the quirk so described.
    Game(&'static str, Ref),
}

/// Something that a host, or its game, has the engine run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// What comes before frame 1.
    Start,
    /// The next frame, with its invariants.
    Frame,
    /// An export, by its number in the program, with its arguments. A game may call one within another stage.
    Export(ExportId, &'a [i32]),
}

macro_rules! do_nothing {
    ($($(#[$doc:meta])* fn $hook:ident($($parameter:ident: $type:ty),*);)*) => {
        $($(#[$doc])* fn $hook(&mut self, world: &World<'_>, $($parameter: $type),*) {})*
    };
}

/// Hears what happens in a run. Every method does nothing by default. One left so compiles to nothing, or to an empty
/// call where a [`Context`](crate::Context) makes it.
///
/// `()` is nobody, [`Events`] takes only the events, and a pair is both its halves.
#[allow(unused_variables, reason = "the names document the default methods")]
pub trait Observer {
    /// Whether [`instruction`](Self::instruction) and [`stale_access`](Self::stale_access) are called, at some cost.
    const WATCHES_INSTRUCTIONS: bool = false;
    /// Whether they are called for the instructions that have a probe, and [`jumped`](Self::jumped) for their jumps.
    #[doc(hidden)]
    const WATCHES_PROBES: bool = false;
    /// Whether [`charge`](Self::charge) is called, at some cost.
    const METERS: bool = false;
    /// How instructions are dispatched when they are neither watched nor metered.
    const DISPATCHER: Dispatcher = Dispatcher::PREFERRED;

    // `spawned`, `event` and the other hooks, which `hooks.rs` lists.
    crate::observer_hooks!([do_nothing]);

    /// Work is about to be done: one instruction, and one more for each entity that it walks. A fault prevents it.
    fn charge(&mut self, instructions: u32) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs a pass. A [`Frame`] has no other parameter, so this is how an engine's back end reaches it.
    #[doc(hidden)]
    #[inline(always)]
    fn run_pass<G: Game + ?Sized>(frame: &mut Frame<'_, Self>, game: &mut G) -> Result<(), Failure>
    where
        Self: Sized,
    {
        frame.interpret_pass(game)
    }

    /// Likewise runs an entry that has no `self`.
    #[doc(hidden)]
    #[inline(always)]
    fn run_entry<G: Game + ?Sized>(
        frame: &mut Frame<'_, Self>,
        game: &mut G,
        entry: EntryPoint<'_>,
        arguments: &[i32],
    ) -> Result<(), Failure>
    where
        Self: Sized,
    {
        frame.interpret_entry(game, entry, arguments)
    }
}

impl Observer for () {}

/// An observer that hands each event to a closure.
#[derive(Clone, Copy, Debug)]
pub struct Events<F>(pub F);

impl<F: FnMut(Event<'_>)> Observer for Events<F> {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        self.0(event);
    }
}

/// Implements every method by calling it on each observer that `$parts` binds.
macro_rules! forward {
    ($parts:pat => $($part:ident),*) => {
        crate::forward_hooks!($parts => $($part),*);

        #[inline(always)]
        fn charge(&mut self, instructions: u32) -> Result<(), Fault> {
            #[allow(irrefutable_let_patterns)]
            if let $parts = self {
                $($part.charge(instructions)?;)*
            }
            Ok(())
        }
    };
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    const WATCHES_INSTRUCTIONS: bool = A::WATCHES_INSTRUCTIONS || B::WATCHES_INSTRUCTIONS;
    const WATCHES_PROBES: bool = A::WATCHES_PROBES || B::WATCHES_PROBES;
    const METERS: bool = A::METERS || B::METERS;
    const DISPATCHER: Dispatcher = A::DISPATCHER;
    forward!((first, second) => first, second);
}

impl<O: Observer> Observer for &mut O {
    const WATCHES_INSTRUCTIONS: bool = O::WATCHES_INSTRUCTIONS;
    const WATCHES_PROBES: bool = O::WATCHES_PROBES;
    const METERS: bool = O::METERS;
    const DISPATCHER: Dispatcher = O::DISPATCHER;
    forward!(&mut &mut ref mut observer => observer);
}

impl<O: Observer> Observer for Option<O> {
    const WATCHES_INSTRUCTIONS: bool = O::WATCHES_INSTRUCTIONS;
    const WATCHES_PROBES: bool = O::WATCHES_PROBES;
    const METERS: bool = O::METERS;
    const DISPATCHER: Dispatcher = O::DISPATCHER;
    forward!(Some(observer) => observer);
}

impl<T: Translation, O: Observer> Observer for Natively<'_, T, O> {
    const WATCHES_INSTRUCTIONS: bool = O::WATCHES_INSTRUCTIONS;
    const WATCHES_PROBES: bool = O::WATCHES_PROBES;
    const METERS: bool = O::METERS;
    const DISPATCHER: Dispatcher = O::DISPATCHER;
    forward!(Self(observer, _) => observer);

    #[inline(always)]
    fn run_pass<G: Game + ?Sized>(
        frame: &mut Frame<'_, Self>,
        game: &mut G,
    ) -> Result<(), Failure> {
        if Self::NEEDS_INTERPRETER {
            frame.interpret_pass(game)
        } else {
            crate::native::run_pass::<T, G, O>(frame.program, frame.world, game, frame.observer.0)
        }
    }

    #[inline(always)]
    fn run_entry<G: Game + ?Sized>(
        frame: &mut Frame<'_, Self>,
        game: &mut G,
        entry: EntryPoint<'_>,
        arguments: &[i32],
    ) -> Result<(), Failure> {
        if Self::NEEDS_INTERPRETER {
            frame.interpret_entry(game, entry, arguments)
        } else {
            let (world, start) = (frame.world, entry.start(frame.program));
            crate::native::run_entry::<T, G, O>(
                frame.program,
                world,
                game,
                frame.observer.0,
                start,
                arguments,
            )
        }
    }
}

/// Any observer as one type, at the price of a call for everything that it could hear.
#[cfg(feature = "log")]
pub(crate) struct Erased<'a>(pub &'a mut dyn crate::hooks::AnyObserver);

#[cfg(feature = "log")]
impl Observer for Erased<'_> {
    const WATCHES_PROBES: bool = true;
    const METERS: bool = true;
    forward!(Self(observer) => observer);
}

/// The part of an observer that intrinsics reach. Behind `dyn`, it lets a game's code be compiled once.
pub(crate) trait Listener {
    fn hear_event(&mut self, world: &World<'_>, event: Event<'_>);
    fn hear_spawn(&mut self, world: &World<'_>, entity: Entity<'_>);
    fn hear_release(&mut self, world: &World<'_>, entity: Entity<'_>);
    fn hear_quirk(&mut self, world: &World<'_>, quirk: Quirk);
}

impl<O: Observer> Listener for O {
    fn hear_event(&mut self, world: &World<'_>, event: Event<'_>) {
        self.event(world, event);
    }

    fn hear_spawn(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.spawned(world, entity);
    }

    fn hear_release(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.releasing(world, entity);
    }

    fn hear_quirk(&mut self, world: &World<'_>, quirk: Quirk) {
        self.quirk(world, quirk);
    }
}
