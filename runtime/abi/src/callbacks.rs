//! Calling C, and what C may do to the run while it is being called.

use core::{
    cell::{Cell, RefCell},
    ffi::{c_char, c_void},
    fmt::Display,
    ptr::{self, NonNull},
};

use camwheel_runtime::{
    Context, EventId, Explanation, ExportId, Failure, Fault, Frame, Game, Interface, IntrinsicId,
    Observer, SymbolClass, World,
};

use crate::{Description, Handle, Item, Values, attempt, store, text};

pub type Hook = unsafe extern "C" fn(*const Handle);

/// The most that is kept of the reason for a fault.
pub const REASON_BYTES: usize = 200;
/// Not a name that an intrinsic can have.
const LISTENER: &str = "";

/// What a callback was called from: an intrinsic's context, or a hook's frame.
trait Stage {
    fn has_self(&self) -> bool;
    fn with_context(&mut self, action: &mut dyn FnMut(&mut Context<'_>));

    /// `None` where the interpreter cannot be entered, such as while bytecode is running.
    fn call(&mut self, _: ExportId, _: &Values) -> Option<Result<Values, Failure>> {
        None
    }
}

impl Stage for Context<'_> {
    fn has_self(&self) -> bool {
        true
    }

    fn with_context(&mut self, action: &mut dyn FnMut(&mut Context<'_>)) {
        action(self);
    }
}

impl<O: Observer> Stage for (&mut Host, &mut Frame<'_, O>) {
    fn has_self(&self) -> bool {
        false
    }

    fn with_context(&mut self, action: &mut dyn FnMut(&mut Context<'_>)) {
        action(&mut self.1.context());
    }

    fn call(&mut self, export: ExportId, arguments: &Values) -> Option<Result<Values, Failure>> {
        Some(self.1.call(self.0, export, arguments))
    }
}

/// The stage of a hook that runs between frames, with no observer.
struct Onlooker<'a>(Context<'a>);

impl Stage for Onlooker<'_> {
    fn has_self(&self) -> bool {
        false
    }

    fn with_context(&mut self, action: &mut dyn FnMut(&mut Context<'_>)) {
        action(&mut self.0);
    }
}

/// A callback that has not yet returned.
pub(crate) struct Running<'a> {
    name: &'static str,
    /// Borrowed while it is at work, when a listener may be called in its turn.
    stage: RefCell<&'a mut dyn Stage>,
    has_self: bool,
    failure: Cell<Option<Failure>>,
    pub was_refused: Cell<bool>,
}

impl Running<'_> {
    pub fn has_self(&self) -> bool {
        self.has_self
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }
}

impl Handle {
    pub(crate) fn running(&self) -> Option<&Running<'static>> {
        // SAFETY: `enter` takes the pointer away before what it points to is gone.
        self.running.get().map(|running| unsafe { running.as_ref() })
    }

    pub fn is_in_callback(&self) -> bool {
        self.running.get().is_some()
    }

    fn enter(
        &self,
        name: &'static str,
        world: &World<'_>,
        stage: &mut dyn Stage,
        callback: impl FnOnce(&Running<'_>),
    ) -> Result<(), Failure> {
        let running = Running {
            name,
            has_self: stage.has_self(),
            stage: RefCell::new(stage),
            failure: Cell::new(None),
            was_refused: Cell::new(false),
        };
        let outer = self.running.replace(Some(NonNull::from(&running).cast()));
        let outer_world = self.world.replace(Some(NonNull::from(world).cast()));
        (self.owner.watch)(self, Some(name));
        callback(&running);
        self.running.set(outer);
        (self.owner.watch)(self, self.running().map(|outer| outer.name));
        self.world.set(outer_world);
        running.failure.get().map_or(Ok(()), Err)
    }

    /// Calls a listener. It cannot fail the run, and it leaves alone any callback that emitted its event.
    pub fn notify(&self, world: &World<'_>, callback: impl FnOnce()) {
        _ = self.enter(LISTENER, world, &mut Context::new(world, &mut ()), |_| callback());
    }

    /// Calls a hook of the tools, which only reads.
    pub fn show(
        &self,
        name: &'static str,
        world: &World<'_>,
        callback: impl FnOnce(),
    ) -> Result<(), Failure> {
        self.enter(name, world, &mut Onlooker(Context::new(world, &mut ())), |_| callback())
    }

    /// Acts on the pool so that the run's observer hears of it, where there is one to tell.
    pub(crate) fn in_context<T>(&self, action: impl Fn(&mut Context<'_>) -> T) -> Option<T> {
        let mut result = None;
        match self.running().and_then(|running| running.stage.try_borrow_mut().ok()) {
            Some(mut stage) => stage.with_context(&mut |context| result = Some(action(context))),
            None => result = Some(action(&mut Context::new(self.world()?, &mut ()))),
        }
        result
    }

    /// Makes the running callback's return a fault, unless it is one already.
    fn fail(&self, why: impl Display, value: Option<i32>) {
        let Some(running) =
            self.running().filter(|running| !running.has_failed() && running.name != LISTENER)
        else {
            return;
        };
        let mut reason = [0; REASON_BYTES];
        // An explanation names an intrinsic by itself, since bytecode called it.
        let reason = match running.has_self {
            true => text::write(&mut reason, why),
            false => {
                text::write(&mut reason, format_args!("the hook `{}` failed: {why}", running.name))
            }
        };
        // SAFETY: the owner gave this function for its own handle.
        let reason = unsafe { (self.owner.keep)(self, reason) };
        running.failure.set(Some(Fault::Host { reason, value }.into()));
    }

    /// Fails the running callback with the last refusal.
    pub fn fail_as_refused(&self, value: Option<i32>) {
        self.with_error(|error| self.fail(error, value));
    }
}

/// The game, for an engine. Its interface is whichever intrinsics the program declares, since they are joined by name.
pub struct Host(*const Handle);

impl Host {
    /// The handle must outlast it, and be in place before it is used.
    pub unsafe fn new(handle: *const Handle) -> Self {
        Self(handle)
    }

    fn handle(&self) -> &'static Handle {
        // SAFETY: the promise to `new`.
        unsafe { &*self.0 }
    }

    fn hook(
        &mut self,
        name: &'static str,
        choose: fn(&Description) -> Option<Hook>,
        frame: &mut Frame<'_, impl Observer>,
    ) -> Result<(), Failure> {
        let (handle, pointer) = (self.handle(), self.0);
        let hook = handle.attachment.get().and_then(|attached| choose(attached.description));
        let Some(hook) = hook else { return Ok(()) };
        // SAFETY: C gave this function for this argument.
        handle.enter(name, frame.world(), &mut (self, frame), |_| unsafe { hook(pointer) })
    }

    fn state(&self) -> &'static [Cell<u8>] {
        self.handle().attachment.get().map_or(&[], |attached| attached.state)
    }
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        Interface(self.handle().intrinsics)
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        let (handle, number) = (self.handle(), usize::from(intrinsic.0));
        let symbol = handle.intrinsics.get(number).ok_or(Fault::Internal)?;
        let (function, user) =
            handle.functions.get(number).and_then(Cell::get).ok_or(Fault::Internal)?;
        let mut values: Values = core::array::from_fn(|index| context.argument(index));
        let call = |running: &Running<'_>| {
            // SAFETY: C gave this function for these arguments.
            match unsafe { function(self.0, &raw mut values, user) } {
                true => {
                    let (types, shape) = (handle.results.get(number), handle.program.shape());
                    let misfit = types.and_then(|types| types.misfit(shape, &values));
                    if misfit.is_some() {
                        handle.fail("the host returned a value outside its type", misfit);
                    }
                }
                false if running.was_refused.get() => handle.with_error(|error| {
                    handle.fail(
                        format_args!("the host returned false (its last error: {error})"),
                        None,
                    );
                }),
                false => handle.fail("the host returned false", None),
            }
        };
        handle
            .enter(symbol.name(), context.world(), context, call)
            .map_err(|failed| failed.fault)?;
        values.into_iter().enumerate().for_each(|(index, value)| context.set_result(index, value));
        Ok(())
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.hook("before_start", |host| host.before_start, frame)?;
        frame.run_start(self)?;
        self.hook("after_start", |host| host.after_start, frame)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.hook("before_frame", |host| host.before_frame, frame)?;
        frame.run_entities(self)?;
        self.hook("after_frame", |host| host.after_frame, frame)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        let (whole, rest) = self.state().as_chunks();
        for [a, b, c, d] in whole {
            write(i32::from_le_bytes([a.get(), b.get(), c.get(), d.get()]));
        }
        if !rest.is_empty() {
            write(rest.iter().rfold(0, |word, byte| word << 8 | i32::from(byte.get())));
        }
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        let count = self.state().len().div_ceil(size_of::<i32>());
        let fits = words.size_hint() == (count, Some(count));
        if fits {
            let (whole, rest) = self.state().as_chunks();
            for ([a, b, c, d], word) in whole.iter().zip(&mut *words) {
                let bytes = word.to_le_bytes();
                a.set(bytes[0]);
                b.set(bytes[1]);
                c.set(bytes[2]);
                d.set(bytes[3]);
            }
            let last = words.next().unwrap_or(0).to_le_bytes();
            rest.iter().zip(last).for_each(|(place, byte)| place.set(byte));
        }
        fits
    }
}

/// `camwheel_call`, inside a callback.
pub unsafe extern "C" fn call_from_hook(
    handle: Option<&Handle>,
    function: Item,
    values: *mut Values,
) -> bool {
    attempt(handle, |handle| {
        // SAFETY: the caller's promise.
        let arguments = unsafe { values.as_ref() }.copied().unwrap_or_default();
        let export = handle.export_for(function, &arguments)?;
        let called = handle.running().filter(|running| !running.has_failed()).and_then(|running| {
            Some((running, running.stage.try_borrow_mut().ok()?.call(export, &arguments)?))
        });
        match called {
            None => handle.refuse("an export cannot be called inside a callback, except a hook"),
            Some((_, Ok(results))) => {
                // SAFETY: the same.
                unsafe { store(values, results) };
                Some(())
            }
            Some((running, Err(failure))) => {
                handle.refuse::<()>(Explanation::in_world(
                    &handle.program,
                    failure,
                    handle.world()?,
                ));
                running.failure.set(Some(failure));
                None
            }
        }
    })
}

unsafe fn fail(handle: Option<&Handle>, reason: *const c_char, value: Option<i32>) -> bool {
    if let Some(handle) = handle {
        // SAFETY: the caller's promise.
        if let Some(reason) = unsafe { text::string(reason) } {
            handle.refuse::<()>(text::Lossy(reason));
        }
        handle.fail_as_refused(value);
    }
    false
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_fail(handle: Option<&Handle>, reason: *const c_char) -> bool {
    // SAFETY: the caller's promise.
    unsafe { fail(handle, reason, None) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_fail_with(
    handle: Option<&Handle>,
    reason: *const c_char,
    value: i32,
) -> bool {
    // SAFETY: the caller's promise.
    unsafe { fail(handle, reason, Some(value)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_emit(
    handle: Option<&Handle>,
    event: Item,
    values: *const Values,
) -> bool {
    attempt(handle, |handle| {
        let number = handle.number_of(event, SymbolClass::Event)?;
        if handle.running().is_none_or(|running| running.name == LISTENER) {
            return handle.refuse("only an intrinsic or a hook can emit an event");
        }
        let count = handle.symbol_of(event)?.parameters().count();
        // SAFETY: the caller's promise.
        let values = unsafe { values.as_ref() }.copied().unwrap_or_default();
        let arguments = values.get(..count)?;
        handle.in_context(|context| context.emit(EventId(number), arguments))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_state(handle: Option<&Handle>) -> *mut c_void {
    let state = handle.and_then(|handle| handle.attachment.get()).map(|attached| attached.state);
    state
        .filter(|state| !state.is_empty())
        .map_or(ptr::null_mut(), |state| state.as_ptr().cast_mut().cast())
}
