//! What a `camwheel *` points to. C holds it during callbacks, so it is only ever shared, and changes through cells.

use core::{
    cell::Cell,
    ffi::{c_char, c_void},
    fmt::Display,
    ptr::{self, NonNull},
};

use camwheel_runtime::{Program, Symbol, SymbolClass, World};
use camwheel_vm::MAX_ARGUMENTS;

use crate::item::{OwnField, own_fields};
use crate::types::Types;
use crate::{Memory, callbacks::Running, linking::Attachment, linking::Link, text};

const ERROR_BYTES: usize = 400;

pub type Values = [i32; MAX_ARGUMENTS as usize];
pub type Intrinsic = unsafe extern "C" fn(*const Handle, *mut Values, *mut c_void) -> bool;
/// A function, if one has been given, and what to pass it.
pub type Callback<F> = Cell<Option<(F, *mut c_void)>>;

/// How the owner of a handle differs from the other owners.
pub struct Owner {
    /// Makes the reason for a fault last for as long as the fault will be used.
    pub keep: unsafe fn(&Handle, &str) -> &'static str,
    /// Hears the name of the callback that is about to run, and `None` once it has returned.
    pub watch: fn(&Handle, Option<&'static str>),
}

#[repr(C)]
pub struct Handle {
    /// The table through which a host's library calls back. `camwheel_library.h` relies on its being first.
    pub services: *const c_void,
    pub program: Program<'static>,
    pub(crate) owner: &'static Owner,
    pub(crate) intrinsics: &'static [Symbol<'static>],
    pub(crate) functions: &'static [Callback<Intrinsic>],
    pub(crate) links: &'static [Cell<Link>],
    pub(crate) own_fields: &'static [OwnField],
    /// Of each intrinsic.
    pub(crate) results: &'static [Types],
    /// Of each export.
    pub(crate) parameters: &'static [Types],
    pub(crate) attachment: Cell<Option<Attachment>>,
    pub(crate) running: Cell<Option<NonNull<Running<'static>>>>,
    pub(crate) world: Cell<Option<NonNull<World<'static>>>>,
    error: Cell<[u8; ERROR_BYTES]>,
}

fn symbols<'a>(
    program: &Program<'a>,
    class: SymbolClass,
) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
    program.symbols().filter(move |symbol| symbol.class == class)
}

impl Handle {
    /// The memory that [`new`](Self::new) takes, if that is aligned as a handle is.
    pub fn table_bytes(program: &Program<'_>) -> usize {
        let for_each =
            size_of::<Symbol<'_>>() + size_of::<Callback<Intrinsic>>() + size_of::<Types>();
        symbols(program, SymbolClass::Intrinsic).count() * for_each
            + symbols(program, SymbolClass::Export).count() * size_of::<Types>()
            + Link::most(program) * size_of::<Link>()
            + own_fields(program).count() * size_of::<OwnField>()
    }

    pub unsafe fn new(
        program: Program<'static>,
        memory: &mut Memory,
        owner: &'static Owner,
    ) -> Self {
        let intrinsics = || symbols(&program, SymbolClass::Intrinsic);
        let exports = symbols(&program, SymbolClass::Export);
        // SAFETY: the caller's promise. Each part is at most as aligned as the one before.
        unsafe {
            Self {
                services: ptr::null(),
                program,
                owner,
                intrinsics: memory.take(intrinsics()),
                functions: memory.take(intrinsics().map(|_| Cell::new(None))),
                links: memory.take((0..Link::most(&program)).map(|_| Cell::new(Link::UNUSED))),
                own_fields: memory.take(own_fields(&program).map(|it| OwnField::of(&program, &it))),
                results: memory.take(intrinsics().map(|it| Types::new(it.results()))),
                parameters: memory.take(
                    exports.map(|it| Types::new(it.parameters().map(|(_, value_type)| value_type))),
                ),
                attachment: Cell::new(None),
                running: Cell::new(None),
                world: Cell::new(None),
                error: Cell::new([0; _]),
            }
        }
    }

    /// Lets C reach a world outside callbacks too.
    pub fn keep_world(&self, world: &'static World<'static>) {
        self.world.set(Some(world.into()));
    }

    /// The state. It must not be kept past the call from C that asked for it.
    pub fn world(&self) -> Option<&World<'_>> {
        // SAFETY: it is either static or that of the callback which is running.
        let world = self.world.get().map(|world| unsafe { world.cast().as_ref() });
        world.or_else(|| self.refuse("this can be done only inside a callback"))
    }

    /// Keeps the reason, and gives `None`. Once a callback has failed, the reason for that stands.
    pub fn refuse<T>(&self, reason: impl Display) -> Option<T> {
        if let Some(running) = self.running() {
            if running.has_failed() {
                return None;
            }
            running.was_refused.set(true);
        }
        let mut error = [0; _];
        text::write(&mut error, reason);
        self.error.set(error);
        None
    }

    pub fn accept<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_or_else(|reason| self.refuse(reason), Some)
    }

    /// Reads a copy of the last reason.
    pub fn with_error<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        read(text::before_zero(&self.error.get()))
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
