//! What a `camwheel *` points to. C holds it during callbacks, so it is only ever shared, and changes through cells.

use core::{
    cell::{Cell, RefCell},
    ffi::{c_char, c_void},
    fmt::Display,
    ptr,
};

use camwheel_runtime::{
    Context, Engine, Fault, Game, Interface, IntrinsicId, Program, Symbol, World,
};
use camwheel_vm::MAX_ARGUMENTS;

use crate::text;

const ERROR_BYTES: usize = 160;

pub type Values = [i32; MAX_ARGUMENTS as usize];
pub type Intrinsic = unsafe extern "C" fn(*const Handle, *mut Values, *mut c_void) -> bool;
pub type Listener = unsafe extern "C" fn(*const Handle, u16, *const i32, usize, *mut c_void);
/// A function, if one has been given, and what to pass it.
pub type Callback<F> = Cell<Option<(F, *mut c_void)>>;

pub struct Handle {
    pub program: Program<'static>,
    pub world: World<'static>,
    pub host: Host,
    pub listener: Callback<Listener>,
    /// Borrowed while it plays, which is how a callback is kept from playing it again.
    pub engine: RefCell<Engine<'static, Host>>,
    error: Cell<[u8; ERROR_BYTES]>,
}

impl Handle {
    pub fn new(engine: Engine<'static, Host>) -> Self {
        let (program, world, host) = (*engine.program(), *engine.world(), *engine.game());
        Self {
            program,
            world,
            host,
            listener: Cell::new(None),
            engine: RefCell::new(engine),
            error: Cell::new([0; _]),
        }
    }

    /// Keeps the reason, and gives `None`.
    pub fn refuse<T>(&self, reason: impl Display) -> Option<T> {
        let mut error = [0; _];
        text::write(&mut error, reason);
        self.error.set(error);
        None
    }

    pub fn accept<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_or_else(|reason| self.refuse(reason), Some)
    }
}

/// Does something that may be refused, and says whether it was done.
pub fn attempt(handle: Option<&Handle>, action: impl FnOnce(&Handle) -> Option<()>) -> bool {
    handle.and_then(action).is_some()
}

/// Stores a result, unless it is not wanted.
pub unsafe fn store<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: the caller's promise.
        unsafe { place.write(value) };
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_error(handle: Option<&Handle>) -> *const c_char {
    handle.map_or(c"the engine is NULL".as_ptr(), |handle| handle.error.as_ptr().cast())
}

/// A game whose interface is whichever intrinsics the program declares.
#[derive(Clone, Copy)]
pub struct Host {
    pub handle: *const Handle,
    pub symbols: &'static [Symbol<'static>],
    pub functions: &'static [Callback<Intrinsic>],
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        Interface(self.symbols)
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        let (function, user) = self
            .functions
            .get(usize::from(intrinsic.0))
            .and_then(Cell::get)
            .ok_or(Fault::Internal)?;
        let mut values: Values = core::array::from_fn(|index| context.argument(index));
        // SAFETY: C gave this function for these arguments.
        if !unsafe { function(self.handle, ptr::from_mut(&mut values), user) } {
            return Err(Fault::host_value(
                "an intrinsic returned false; its number is",
                intrinsic.0.into(),
            ));
        }
        values.into_iter().enumerate().for_each(|(index, value)| context.set_result(index, value));
        Ok(())
    }
}
