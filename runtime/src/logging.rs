//! What the runtime tells the `log` crate. Nothing is worked out or formatted unless a logger wants it.

use crate::observer::Erased;
use crate::source::logs_of;
use crate::{Explanation, Failure, Frame, LogMessage, Logs, Observer, Quirk, World};
use camwheel_vm::{Program, Ref};
use core::fmt;
use log::{Level, error, info, log_enabled, warn};

/// The target of the engine's own messages.
pub(crate) const ENGINE: &str = "camwheel::engine";
/// The target of the program's `log` statements.
const PROGRAM: &str = "camwheel::program";

#[inline]
pub(crate) fn loaded(program: &Program<'_>) {
    let image = program.image();
    info!(
        target: ENGINE,
        "loaded program {:08x}: {} instructions, {} slots, at most {} instructions a frame{}",
        program.fingerprint().0,
        image.code.len(),
        image.shape.capacity,
        program.frame_instructions(),
        if image.debug.is_empty() { ", stripped" } else { "" }
    );
}

#[inline]
pub(crate) fn spawn_refused(world: &World<'_>, kind: u16) {
    if log_enabled!(target: ENGINE, Level::Warn) {
        tell_of_refusal(world, kind);
    }
}

#[cold]
fn tell_of_refusal(world: &World<'_>, kind: u16) {
    let pool = world.pool();
    let (live, slots, reason) = match pool.parts().nth(pool.home_of(kind).pool.into()) {
        Some(part) if !pool.has_room_for(kind) => {
            let is_full = usize::from(part.live_count) >= part.slots.len();
            let reason =
                if is_full { "the pool is full" } else { "its controller is at its `max`" };
            (part.live_count, part.slots.len(), reason)
        }
        _ => (pool.live_count(), pool.capacity().into(), "the quota is reached"),
    };
    warn!(
        target: ENGINE,
        "frame {}: no entity of kind {kind:#04X} is spawned, since {reason}: {live} of {slots} slots are taken",
        world.frame()
    );
}

#[inline]
pub(crate) fn outcome(program: &Program<'_>, world: &World<'_>, result: &Result<(), Failure>) {
    if let Err(failure) = result {
        error!(target: ENGINE, "{}", Explanation::in_world(program, *failure, world));
    }
}

/// `program` names a `quirk invariant`.
#[inline]
pub(crate) fn quirk(program: Option<&Program<'_>>, world: &World<'_>, quirk: Quirk) {
    let blamed = |entity: Ref, out: &mut fmt::Formatter<'_>| {
        world.pool().slot_of(entity).map_or(Ok(()), |slot| write!(out, ", in slot {}", slot.0))
    };
    let told = fmt::from_fn(|out| match quirk {
        Quirk::Game(description, entity) => out.write_str(description).and(blamed(entity, out)),
        Quirk::Invariant(name, entity) => {
            let is_goal = program.is_some_and(|program| program.goal_frames(name).is_some());
            let (noun, verb) = if is_goal { ("goal", "missed") } else { ("invariant", "broken") };
            let name = program.and_then(|program| program.message(name)).unwrap_or_default();
            write!(out, "{noun} \"{name}\" is {verb}").and(blamed(entity, out))
        }
    });
    info!(target: ENGINE, "frame {}: known quirk: {told}", world.frame());
}

fn send(message: LogMessage<'_>) {
    info!(target: PROGRAM, "{message}");
}

/// The same for every host's observer, so that each game has only one more interpreter compiled.
type Logged<'a> = (Logs<'a, fn(LogMessage<'_>)>, Erased<'a>);

impl<O: Observer> Frame<'_, O> {
    /// Whether the program has `log` statements and a logger wants them.
    #[inline(always)]
    pub(crate) fn is_logged(&self) -> bool {
        log_enabled!(target: PROGRAM, Level::Info) && logs_of(self.program).is_some()
    }

    /// Runs bytecode so that its `log` statements are heard.
    #[cold]
    #[inline(never)]
    pub(crate) fn logged<T>(&mut self, run: impl FnOnce(&mut Frame<'_, Logged<'_>>) -> T) -> T {
        let Self { program, world, observer, has_failed } = self;
        let observer: &mut Logged<'_> = &mut (Logs::new(program, send), Erased(&mut **observer));
        run(&mut Frame { program, world, observer, has_failed })
    }
}
