//! Running an image that `camwheel-native` has translated to Rust. Generated code names what is public here.

mod machine;

pub use crate::world::{address_span, slot_span};
pub use camwheel_vm::image::PoolTotals;
pub use camwheel_vm::{DataRecord, Kinds, operations};
pub use machine::{Exit, Fields, Machine, Span, Words, any_kind, is_kind, table_from};

use crate::{Failure, Game, Observer, Role, World};
use camwheel_vm::{CodeIndex, Fault, Program, Ref, Shape, Trap};
use core::cell::Cell;
use core::marker::PhantomData;

/// How an [`Engine`](crate::Engine) runs its program: [`Interpreted`], or a [`Translation`].
pub trait BackEnd {
    /// The observer that a game's [`Frame`](crate::Frame) has, when the host's is `O`.
    type Observing<'o, O: Observer + 'o>: Observer;

    #[doc(hidden)]
    fn observing<'o, O: Observer, T>(
        observer: &'o mut O,
        run: impl FnOnce(&mut Self::Observing<'o, O>) -> T,
    ) -> T;
}

/// The interpreter, which is the default.
#[derive(Clone, Copy, Debug)]
pub struct Interpreted;

impl BackEnd for Interpreted {
    type Observing<'o, O: Observer + 'o> = O;

    #[inline(always)]
    fn observing<'o, O: Observer, T>(
        observer: &'o mut O,
        run: impl FnOnce(&mut Self::Observing<'o, O>) -> T,
    ) -> T {
        run(observer)
    }
}

/// One image as Rust, for [`Engine::with_native`](crate::Engine::with_native). Only generated code implements it.
pub trait Translation: Sized + 'static {
    #[doc(hidden)]
    const FINGERPRINT: u32;
    #[doc(hidden)]
    const SHAPE: Shape;
    /// No register from this one on is kept in the state.
    #[doc(hidden)]
    const STORED_REGISTERS: u8;
    /// [`slot_span`] words.
    #[doc(hidden)]
    type Slots: Span;
    /// [`address_span`] words.
    #[doc(hidden)]
    type Addresses: Span;

    /// An array with the bytes of each `data` that the code reads.
    #[doc(hidden)]
    type Data<'a>: AsRef<[&'a [u8]]>;

    /// Finds them, once for a whole pass.
    #[doc(hidden)]
    fn data<'a>(tables: &'a [[u8; 4]], supplied: &[&'a [u8]]) -> Self::Data<'a>;

    /// Runs a kind's controller, if it has one.
    #[doc(hidden)]
    fn update<'a, G: Game + ?Sized, O: Observer>(
        machine: &mut Machine<'a, Self, G, O>,
        kind: u16,
        entity: Ref,
        this: Fields<'a>,
    ) -> Option<Result<(), Exit>>;

    /// Runs the entry that begins at an instruction.
    #[doc(hidden)]
    fn enter<'a, G: Game + ?Sized, O: Observer>(
        machine: &mut Machine<'a, Self, G, O>,
        start: u16,
        this: Fields<'a>,
    ) -> Result<(), Exit>;
}

impl<N: Translation> BackEnd for N {
    type Observing<'o, O: Observer + 'o> = Natively<'o, N, O>;

    #[inline(always)]
    fn observing<'o, O: Observer, T>(
        observer: &'o mut O,
        run: impl FnOnce(&mut Self::Observing<'o, O>) -> T,
    ) -> T {
        run(&mut Natively(observer, PhantomData))
    }
}

/// A host's observer, marked with the translation that runs its frames.
pub struct Natively<'o, T, O>(pub(crate) &'o mut O, pub(crate) PhantomData<T>);

impl<T, O: Observer> Natively<'_, T, O> {
    /// Native code has no instructions to show.
    pub(crate) const NEEDS_INTERPRETER: bool =
        O::WATCHES_INSTRUCTIONS || O::WATCHES_PROBES || O::METERS;
}

const NO_TRAP: Trap = Trap { fault: Fault::Internal, at: CodeIndex(0) };

/// One pass over the entities.
#[inline(never)]
pub(crate) fn run_pass<T: Translation, G: Game + ?Sized, O: Observer>(
    program: &Program<'_>,
    world: &World<'_>,
    game: &mut G,
    observer: &mut O,
) -> Result<(), Failure> {
    let trap = Cell::new(NO_TRAP);
    let mut machine =
        Machine::<T, G, O>::new(program, world, game, observer, &trap).ok_or(Fault::Internal)?;
    let shaped = machine.shaped().ok_or(Fault::Internal)?;
    shaped.clear_registers(T::STORED_REGISTERS);
    world.pool().begin_pass();
    let mut turns = 0;
    while let Some(entity) = shaped.pool().next_turn_asking(world.pool(), turns) {
        let (id, kind, state) = (entity.id(), entity.kind(), entity.state());
        machine.observer.updating(world, entity);
        let role = machine.game.role(kind);
        if role != Role::Passive {
            match T::update(&mut machine, kind, id, Fields(entity.words)) {
                Some(Err(Exit::Faulted)) => {
                    return Err(Failure::of_update(world, &trap.get(), id, kind, state));
                }
                None if role == Role::Required => {
                    return Err(Failure::new(world, &Fault::NoController(kind), None, id));
                }
                _ => {}
            }
        }
        machine.observer.updated(world, entity, turns as u16);
        turns += 1;
    }
    Ok(())
}

/// Runs an entry that has no `self`.
#[inline(never)]
pub(crate) fn run_entry<T: Translation, G: Game + ?Sized, O: Observer>(
    program: &Program<'_>,
    world: &World<'_>,
    game: &mut G,
    observer: &mut O,
    start: CodeIndex,
    arguments: &[i32],
) -> Result<(), Failure> {
    let trap = Cell::new(NO_TRAP);
    let mut machine =
        Machine::<T, G, O>::new(program, world, game, observer, &trap).ok_or(Fault::Internal)?;
    let shaped = machine.shaped().ok_or(Fault::Internal)?;
    shaped.clear_registers(T::STORED_REGISTERS);
    shaped.prepare_entry(arguments);
    if T::enter(&mut machine, start.0, Fields(world.spare_slot)) == Err(Exit::Faulted) {
        let Trap { fault, at } = trap.get();
        return Err(Failure::new(world, &fault, Some(at), world.this()));
    }
    Ok(())
}
