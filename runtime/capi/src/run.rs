//! What a `camwheel *` from `camwheel_load` points to: a handle, and the engine that it belongs to.

use core::{
    cell::{Cell, RefCell, RefMut},
    ffi::c_void,
    ptr,
};

use camwheel_abi::{Callback, Handle, Host, Owner, REASON_BYTES, text};
use camwheel_runtime::{Engine, World};

use crate::recording::Tape;

pub type Listener = unsafe extern "C" fn(*const Run, u16, *const i32, usize, *mut c_void);

pub static OWNER: Owner = Owner { keep, watch: |_, _| {} };

#[repr(C)]
pub struct Run {
    /// First, so that one pointer serves for both.
    pub handle: Handle,
    pub world: World<'static>,
    pub listener: Callback<Listener>,
    pub tape: Cell<Option<&'static dyn Tape>>,
    /// Whether it is too late to begin a recording.
    pub has_played: Cell<bool>,
    /// Borrowed while it plays, which is how a callback is kept from playing it again.
    engine: RefCell<Engine<'static, Host>>,
    /// The text of the host's latest fault.
    reason: Cell<[u8; REASON_BYTES]>,
}

impl Run {
    pub fn new(handle: Handle, engine: Engine<'static, Host>) -> Self {
        Self {
            handle,
            world: *engine.world(),
            listener: Cell::new(None),
            tape: Cell::new(None),
            has_played: Cell::new(false),
            engine: RefCell::new(engine),
            reason: Cell::new([0; _]),
        }
    }

    pub fn idle_engine(&self) -> Option<RefMut<'_, Engine<'static, Host>>> {
        let engine = self.engine.try_borrow_mut().ok();
        engine.or_else(|| self.handle.refuse("this cannot be done inside a callback"))
    }
}

/// One buffer serves, since a fault ends the frame and is then turned into the error's text at once.
unsafe fn keep(handle: &Handle, reason: &str) -> &'static str {
    let mut kept = [0; _];
    text::write(&mut kept, reason);
    // SAFETY: every handle with this owner begins a `Run`, whose address C has been given.
    unsafe {
        let run = &*ptr::with_exposed_provenance::<Run>(ptr::from_ref(handle).addr());
        run.reason.set(kept);
        text::before_zero(&*run.reason.as_ptr())
    }
}

/// Does something that may be refused, and says whether it was done.
pub fn attempt(run: Option<&Run>, action: impl FnOnce(&Run) -> Option<()>) -> bool {
    run.and_then(action).is_some()
}
