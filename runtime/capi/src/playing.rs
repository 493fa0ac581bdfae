//! Everything that runs bytecode or replaces the state.

use core::ffi::{c_char, c_void};
use core::ptr::NonNull;

use camwheel_abi::{Host, Item, Values, call_from_hook, store, text};
use camwheel_runtime::{Engine, Event, Failure, Observer, Stage, StateHash, World};

use crate::run::{Listener, Run, attempt};

impl Observer for &Run {
    fn beginning(&mut self, world: &World<'_>, stage: Stage<'_>) {
        self.tape.get().inspect(|tape| tape.beginning(world, stage));
    }

    fn ended(&mut self, world: &World<'_>, has_failed: bool, hash: &dyn Fn() -> StateHash) {
        self.tape.get().inspect(|tape| tape.ended(world, has_failed, hash));
    }

    fn event(&mut self, world: &World<'_>, Event { id, arguments, .. }: Event<'_>) {
        if let Some((listener, user)) = self.listener.get() {
            // SAFETY: C gave this function for these arguments.
            let hear =
                || unsafe { listener(*self, id.0, arguments.as_ptr(), arguments.len(), user) };
            self.handle.notify(world, hear);
        }
    }
}

impl Run {
    fn play(
        &self,
        action: impl FnOnce(&mut Engine<'static, Host>, &mut &Self) -> Result<(), Failure>,
    ) -> Option<()> {
        self.handle.check_provided()?;
        let mut engine = self.idle_engine()?;
        self.has_played.set(true);
        let played = action(&mut engine, &mut { self });
        self.handle.accept(played.map_err(|failure| engine.explain(failure)))
    }

    /// NULL has no words. A byte array that has been cast may be out of line, and ARM would then copy the wrong bytes.
    fn word_buffer(&self, first: Option<NonNull<i32>>, words: usize) -> Option<NonNull<[i32]>> {
        match first {
            None => Some(NonNull::from_ref(&[])),
            Some(first) if first.is_aligned() => Some(NonNull::slice_from_raw_parts(first, words)),
            Some(_) => self.handle.refuse("the buffer is not aligned as an int32_t is"),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_listen(
    run: Option<&Run>,
    listener: Option<Listener>,
    user: *mut c_void,
) {
    if let Some(run) = run {
        run.listener.set(listener.map(|listener| (listener, user)));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_set_seed(run: Option<&Run>, seed: u32) {
    if let Some(run) = run {
        run.world.set_seed(seed);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_start(run: Option<&Run>) -> bool {
    attempt(run, |run| run.play(|engine, observer| engine.start(observer)))
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_step(run: Option<&Run>) -> bool {
    attempt(run, |run| run.play(|engine, observer| engine.step(observer)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_call(
    run: Option<&Run>,
    function: Item,
    values: *mut Values,
) -> bool {
    attempt(run, |run| {
        if run.handle.is_in_callback() {
            // SAFETY: the caller's promise.
            return unsafe { call_from_hook(Some(&run.handle), function, values) }.then_some(());
        }
        // SAFETY: the caller's promise.
        let arguments = unsafe { values.as_ref() }.copied().unwrap_or_default();
        let export = run.handle.export_for(function, &arguments)?;
        run.play(|engine, observer| {
            let results =
                engine.act(observer, |game, frame| frame.call(game, export, &arguments))?;
            // SAFETY: the same.
            unsafe { store(values, results) };
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_checkpoint_words(run: Option<&Run>) -> usize {
    run.and_then(Run::idle_engine).map_or(0, |engine| engine.checkpoint_words())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_checkpoint(
    run: Option<&Run>,
    buffer: Option<NonNull<i32>>,
    words: usize,
) -> bool {
    attempt(run, |run| {
        let engine = run.idle_engine()?;
        // SAFETY: the caller's promise.
        let buffer = unsafe { run.word_buffer(buffer, words)?.as_mut() };
        run.handle.accept(engine.checkpoint(buffer).map(drop))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_roll_back(
    run: Option<&Run>,
    buffer: Option<NonNull<i32>>,
    words: usize,
) -> bool {
    attempt(run, |run| {
        let mut engine = run.idle_engine()?;
        // SAFETY: the caller's promise.
        let buffer = unsafe { run.word_buffer(buffer, words)?.as_ref() };
        run.handle.accept(engine.roll_back(buffer))?;
        run.has_played.set(true);
        Some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_hash(run: Option<&Run>) -> u64 {
    run.and_then(Run::idle_engine).map_or(0, |engine| engine.hash().0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_outcome(
    run: Option<&Run>,
    buffer: *mut c_char,
    buffer_bytes: usize,
) -> bool {
    let outcome = run.and_then(|run| run.handle.program.message(run.world.outcome()?));
    // SAFETY: the caller's promise.
    text::write(unsafe { text::buffer(buffer.cast(), buffer_bytes) }, outcome.unwrap_or_default());
    outcome.is_some()
}
