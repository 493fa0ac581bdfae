//! The interpreter's pass over the entities.
//!
//! Sibling calls also take shortcuts past the choice of a state, and give a crowd of one kind a loop of its own. The
//! `match` runs where instructions are counted or flash and stack are scarce, and does neither.

mod routes;

use crate::bridge::Bridge;
use crate::{Entity, Failure, Game, Observer, World};
use camwheel_vm::{EntryPoint, Fault, Interpreter, Program, STATE_FIELD, word};
use core::hint::select_unpredictable;
use routes::{ROUTES, Route, Shortcut};

type Machine<'a, G, O> = Interpreter<'a, Bridge<'a, G, O>>;

#[inline(always)]
pub(crate) fn run<'a, G: Game + ?Sized, O: Observer>(
    program: &Program<'a>,
    world: &World<'a>,
    machine: &mut Machine<'a, G, O>,
) -> Result<(), Failure> {
    let (mut routes, mut shortcuts) = (Route::UNKNOWN, Shortcut::UNKNOWN);
    let (pool, mut turns) = (world.pool(), 0);
    pool.begin_pass();
    while let Some(entity) = pool.next_turn(turns) {
        let turn = Turn::of(entity);
        turn.begin(machine);
        let (kind, state_word) = (turn.kind, state_word_of(entity));
        let index = usize::from(kind) % ROUTES;
        let (route, shortcut) =
            routes.get_mut(index).zip(shortcuts.get_mut(index)).ok_or(Fault::Internal)?;
        if route.kind != kind {
            let Some(found) = Route::of(program, machine.environment.game.role(kind), kind) else {
                return Err(Failure::new(world, &Fault::NoController(kind), None, entity.id()));
            };
            *route = found;
            if !Machine::<G, O>::MATCHES {
                let entry = machine.past_choice_of_state(route.entry, entity.words);
                *shortcut = Shortcut { state_word, entry };
                turn.finish(machine, entry, turns)?;
                // A shortcut that skips nothing suits every state.
                turns = if entry.is(route.entry) {
                    run_crowd(machine, entry, turns + 1, move |next| next.kind() == kind)?
                } else {
                    run_crowd(machine, entry, turns + 1, move |next| {
                        next.kind() == kind && state_word_of(next) == state_word
                    })?
                };
                continue;
            }
        }
        // Kinds and states may come in any order, so nothing here branches on them.
        let fits = !Machine::<G, O>::MATCHES && shortcut.state_word == state_word;
        turn.finish(machine, *select_unpredictable(fits, &shortcut.entry, &route.entry), turns)?;
        turns += 1;
    }
    Ok(())
}

/// Gives turns for as long as they go to entities that begin at `entry`, and counts them on from `turns`. The processor
/// can begin each update before it has read the entity's kind, for which a look-up has to wait.
#[inline(never)]
fn run_crowd<'a, G: Game + ?Sized, O: Observer>(
    machine: &mut Machine<'a, G, O>,
    entry: EntryPoint<'a>,
    mut turns: u32,
    belongs: impl Fn(Entity<'a>) -> bool,
) -> Result<u32, Failure> {
    while !entry.is(EntryPoint::NOWHERE)
        && let Some(entity) = machine.environment.world.pool().due_turn(turns)
        && belongs(entity)
    {
        let turn = Turn::of(entity);
        machine.environment.world.pool().take_due_turn(turns);
        turn.begin(machine);
        turn.finish(machine, entry, turns)?;
        turns += 1;
    }
    Ok(turns)
}

#[inline(always)]
fn state_word_of(entity: Entity<'_>) -> i32 {
    word(entity.words, STATE_FIELD).get()
}

/// An entity's turn, with what it was when that began.
struct Turn<'a> {
    entity: Entity<'a>,
    kind: u16,
    state: u8,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    fn of(entity: Entity<'a>) -> Self {
        Self { entity, kind: entity.kind(), state: entity.state() }
    }

    #[inline(always)]
    fn begin<G: Game + ?Sized, O: Observer>(&self, machine: &mut Machine<'a, G, O>) {
        let Bridge { world, observer, .. } = &mut machine.environment;
        observer.updating(world, self.entity);
    }

    #[inline(always)]
    fn finish<G: Game + ?Sized, O: Observer>(
        self,
        machine: &mut Machine<'a, G, O>,
        entry: EntryPoint<'a>,
        earlier_turns: u32,
    ) -> Result<(), Failure> {
        let Self { entity, kind, state } = self;
        let ended = machine.run(entry, entity.id(), entity.words);
        let Bridge { world, observer, .. } = &mut machine.environment;
        if let Err(trap) = ended {
            return Err(Failure::of_update(world, &trap, entity.id(), kind, state));
        }
        observer.updated(world, entity, earlier_turns as u16);
        Ok(())
    }
}
