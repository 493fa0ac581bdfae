//! Everything that runs bytecode or replaces the state.

use core::{
    cell::RefMut,
    ffi::{c_char, c_void},
};

use camwheel_runtime::{Engine, Event, ExportId, Failure, Fault, Observer, SymbolClass, World};

use crate::{
    handle::{Handle, Host, Values, attempt, store},
    state::Item,
    text,
};

impl Observer for &Handle {
    fn event(&mut self, _: &World<'_>, Event { id, arguments }: Event<'_>) {
        if let Some((listener, user)) = self.listener.get() {
            // SAFETY: C gave this function for these arguments.
            unsafe { listener(*self, id.0, arguments.as_ptr(), arguments.len(), user) };
        }
    }
}

impl Handle {
    fn idle_engine(&self) -> Option<RefMut<'_, Engine<'static, Host>>> {
        self.engine
            .try_borrow_mut()
            .ok()
            .or_else(|| self.refuse("this cannot be done inside a callback"))
    }

    fn play(
        &self,
        action: impl FnOnce(&mut Engine<'static, Host>, &mut &Self) -> Result<(), Failure>,
    ) -> Option<()> {
        if let Some((symbol, _)) = self
            .host
            .symbols
            .iter()
            .zip(self.host.functions)
            .find(|(_, function)| function.get().is_none())
        {
            return self.refuse(format_args!("`{symbol}` has not been registered"));
        }
        let Err(failure) = action(&mut *self.idle_engine()?, &mut { self }) else {
            return Some(());
        };
        let assertion =
            if let Fault::Assertion(message) = failure.fault { Some(message) } else { None };
        match assertion.or(failure.invariant).and_then(|message| self.program.message(message)) {
            Some(message) => self.refuse(format_args!("{failure}: {message}")),
            None => self.refuse(failure),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_start(handle: Option<&Handle>) -> bool {
    attempt(handle, |handle| handle.play(|engine, observer| engine.start(observer)))
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_step(handle: Option<&Handle>) -> bool {
    attempt(handle, |handle| handle.play(|engine, observer| engine.step(observer)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_call(
    handle: Option<&Handle>,
    function: Item,
    values: *mut Values,
) -> bool {
    attempt(handle, |handle| {
        if function.what != SymbolClass::Export as u8 {
            return handle.refuse("that item is not an export");
        }
        handle.play(|engine, observer| {
            // SAFETY: the caller's promise.
            let arguments = unsafe { values.as_ref() }.copied().unwrap_or_default();
            let results = engine.act(observer, |game, frame| {
                frame.call(game, ExportId(function.index), &arguments)
            })?;
            // SAFETY: the same.
            unsafe { store(values, results) };
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_snapshot(
    handle: Option<&Handle>,
    buffer: *mut c_void,
    buffer_bytes: usize,
    bytes: *mut usize,
) -> bool {
    attempt(handle, |handle| {
        let engine = handle.idle_engine()?;
        // SAFETY: the caller's promise.
        unsafe {
            store(bytes, engine.snapshot_bytes());
            handle.accept(engine.snapshot(text::buffer(buffer, buffer_bytes)).map(drop))
        }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_restore(
    handle: Option<&Handle>,
    snapshot: *const c_void,
    bytes: usize,
) -> bool {
    // SAFETY: the caller's promise.
    attempt(handle, |handle| {
        handle.accept(handle.idle_engine()?.restore(unsafe { text::bytes(snapshot, bytes) }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_hash(handle: Option<&Handle>) -> u64 {
    handle.and_then(Handle::idle_engine).map_or(0, |engine| engine.hash().0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_outcome(
    handle: Option<&Handle>,
    buffer: *mut c_char,
    buffer_bytes: usize,
) -> bool {
    let outcome = handle.and_then(|handle| handle.program.message(handle.world.outcome()?));
    // SAFETY: the caller's promise.
    text::write(unsafe { text::buffer(buffer.cast(), buffer_bytes) }, outcome.unwrap_or_default());
    outcome.is_some()
}
