//! Joining a host's functions and names to a program's, by name.

use core::{
    cell::Cell,
    ffi::{c_char, c_void},
    fmt, ptr, slice,
};

use camwheel_runtime::{Program, Symbol, SymbolClass, state_name};

use crate::{
    Handle, Hook, Intrinsic, Item, attempt,
    item::{class_of, items},
    store,
    text::{self, Lossy},
};

/// `camwheel_host`.
#[repr(C)]
pub struct Description {
    bindings: Option<unsafe extern "C" fn() -> Option<&'static Bindings>>,
    pub state_bytes: usize,
    pub(crate) before_start: Option<Hook>,
    pub(crate) after_start: Option<Hook>,
    pub(crate) before_frame: Option<Hook>,
    pub(crate) after_frame: Option<Hook>,
}

/// `camwheel_bindings`.
#[repr(C)]
struct Bindings {
    tag: u32,
    names: *const Name,
    count: usize,
    file: *const c_char,
}

/// `camwheel_name`: something that the host's header was generated from.
#[repr(C)]
pub struct Name {
    /// A [`SymbolClass`], or one of the constants of this type.
    pub what: i32,
    name: *const c_char,
    signature: *const c_char,
    /// The number of a kind, a state, a member or a constant.
    pub value: i32,
    function: Option<Intrinsic>,
}

impl Name {
    /// A state, named `Controller.State`.
    pub const STATE: i32 = 64;
    /// A member of an enum or a flag set, named `Group.MEMBER`.
    pub const MEMBER: i32 = 65;
    pub const CONSTANT: i32 = 66;

    pub fn name(&self) -> &'static [u8] {
        // SAFETY: a name is only ever part of the bindings, for which C has promised.
        unsafe { text::string(self.name) }.unwrap_or_default()
    }

    fn signature(&self) -> &'static [u8] {
        // SAFETY: the same.
        unsafe { text::string(self.signature) }.unwrap_or_default()
    }

    fn is(&self, symbol: &Symbol<'_>) -> bool {
        class_of(symbol) as i32 == self.what && symbol.name == self.name()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_variable = self.what <= SymbolClass::Global as i32;
        let separator = if is_variable { ": " } else { "" };
        write!(out, "{}{separator}{}", Lossy(self.name()), Lossy(self.signature()))
    }
}

impl Description {
    fn bindings(&self) -> Option<&'static Bindings> {
        // SAFETY: a description only ever comes from C, which has promised that this function gives valid bindings.
        self.bindings.and_then(|bindings| unsafe { bindings() })
    }

    /// The name of the file that its header was generated from.
    pub fn file(&self) -> Option<&'static str> {
        // SAFETY: the bindings are valid.
        str::from_utf8(unsafe { text::string(self.bindings()?.file) }?).ok()
    }

    /// The tag of its header, and the names in it.
    pub fn names(&self) -> (u32, &'static [Name]) {
        match self.bindings() {
            Some(Bindings { tag, names, count, .. }) if !names.is_null() => {
                // SAFETY: the bindings are valid.
                (*tag, unsafe { slice::from_raw_parts(*names, *count) })
            }
            _ => (0, &[]),
        }
    }
}

/// Where one of the host's names is in the program.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The name's position in the bindings. The links are in this order.
    number: u32,
    item: Item,
}

impl Link {
    pub const UNUSED: Self = Self { number: u32::MAX, item: Item::NOTHING };

    pub fn most(program: &Program<'_>) -> usize {
        linkable(program).count()
    }
}

fn linkable<'a>(program: &Program<'a>) -> impl Iterator<Item = (Symbol<'a>, Item)> + use<'a> {
    use SymbolClass::{Event, Export, Field, Global};
    items(program).filter(|(symbol, _)| matches!(class_of(symbol), Field | Global | Event | Export))
}

#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub description: &'static Description,
    pub state: &'static [Cell<u8>],
    tag: u32,
    /// A controller whose kind in the program is not the constant that the host was compiled with.
    pub moved_kind: Option<&'static Name>,
    /// The same for a state.
    pub moved_state: Option<&'static Name>,
}

impl Handle {
    /// Refuses a program that calls an intrinsic which has not been provided.
    pub fn check_provided(&self) -> Option<()> {
        let mut declared = self.intrinsics.iter().zip(self.functions);
        match declared.find(|(_, function)| function.get().is_none()) {
            Some((symbol, _)) => self.refuse(format_args!("`{symbol}` has not been registered")),
            None => Some(()),
        }
    }

    /// Refuses to let a host use numbers of which one has moved since it was compiled.
    pub(crate) fn check_unmoved(
        &self,
        choose: fn(Attachment) -> Option<&'static Name>,
    ) -> Option<()> {
        let Some(moved) = self.attachment.get().and_then(choose) else { return Some(()) };
        self.refuse(format_args!(
            "`{}` was number {} when the host was built, and is not now; rebuild the host",
            Lossy(moved.name()),
            moved.value
        ))
    }

    fn link(&self, names: &'static [Name]) -> Option<()> {
        self.links.iter().for_each(|link| link.set(Link::UNUSED));
        let mut links = self.links.iter();
        for (number, name) in (0..).zip(names).filter(|(_, name)| name.what < Name::STATE) {
            // A name that the program lacks does no harm until the host uses it.
            let Some((symbol, item)) = linkable(&self.program).find(|(symbol, _)| name.is(symbol))
            else {
                continue;
            };
            self.check_signature(name, &symbol)?;
            let link = links.next().or_else(|| self.refuse("the bindings repeat a name"))?;
            link.set(Link { number, item });
        }
        for (symbol, place) in self.intrinsics.iter().zip(self.functions) {
            let name = names.iter().find(|name| name.is(symbol)).or_else(|| {
                self.refuse(format_args!(
                    "the program needs `{symbol}`, which the host does not provide"
                ))
            })?;
            self.check_signature(name, symbol)?;
            place.set(name.function.map(|function| (function, ptr::null_mut())));
        }
        self.check_provided()
    }

    fn check_signature(&self, name: &Name, symbol: &Symbol<'_>) -> Option<()> {
        if symbol.could_be_declared_as(name.signature()) {
            return Some(());
        }
        self.refuse(format_args!("the program has `{symbol}` where the host has `{name}`"))
    }

    /// Whether a kind or a state has another number than the host was built with. A stripped image cannot say of a state.
    pub fn has_moved(&self, name: &Name) -> bool {
        if name.what == SymbolClass::Controller as i32 {
            let is_unmoved = |symbol| name.is(&symbol) && i32::from(symbol.index) == name.value;
            return !self.program.image().symbols().any(is_unmoved);
        }
        let is_unmoved = || {
            let (controller, state) = str::from_utf8(name.name()).ok()?.split_once('.')?;
            let now = state_name(&self.program, controller, name.value.try_into().ok()?)?;
            Some(now.chars().eq(state.chars()))
        };
        name.what == Name::STATE
            && !self.program.image().debug.is_empty()
            && is_unmoved() != Some(true)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_attach(
    handle: Option<&Handle>,
    description: Option<&'static Description>,
    state: *mut c_void,
) -> bool {
    attempt(handle, |handle| {
        let description = description.or_else(|| handle.refuse("the host is NULL"))?;
        if handle.is_in_callback() {
            return handle.refuse("this cannot be done inside a callback");
        }
        if state.is_null() && description.state_bytes > 0 {
            return handle.refuse("the host has state, and its memory is NULL");
        }
        let (tag, names) = description.names();
        handle.attachment.set(None);
        if handle.link(names).is_none() {
            handle.functions.iter().for_each(|function| function.set(None));
            return None;
        }
        let moved = |what| names.iter().find(|name| name.what == what && handle.has_moved(name));
        // SAFETY: the caller's promise.
        let state = unsafe { text::buffer(state, description.state_bytes) };
        handle.attachment.set(Some(Attachment {
            description,
            state: Cell::from_mut(state).as_slice_of_cells(),
            tag,
            moved_kind: moved(SymbolClass::Controller as i32),
            moved_state: moved(Name::STATE),
        }));
        Some(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_bound(
    handle: Option<&Handle>,
    tag: u32,
    number: u32,
    item: *mut Item,
) -> bool {
    attempt(handle, |handle| {
        let attached = handle.attachment.get().or_else(|| {
            handle.refuse("the generated functions need `camwheel_attach` to come first")
        })?;
        if attached.tag != tag {
            return handle
                .refuse("the host's files were compiled with different generated headers");
        }
        let Ok(at) = handle.links.binary_search_by_key(&number, |link| link.get().number) else {
            let name = attached.description.names().1.get(number as usize)?;
            return handle.refuse(format_args!("the program has no `{name}`"));
        };
        // SAFETY: the caller's promise.
        unsafe { store(item, handle.links.get(at)?.get().item) };
        Some(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_register(
    handle: Option<&Handle>,
    name: *const c_char,
    signature: *const c_char,
    function: Option<Intrinsic>,
    user: *mut c_void,
) -> bool {
    // SAFETY: the caller's promise.
    let (name, written) =
        unsafe { (text::string(name).unwrap_or_default(), text::string(signature)) };
    attempt(handle, |handle| {
        let mut declared = handle.intrinsics.iter().zip(handle.functions);
        let (symbol, place) = declared.find(|(symbol, _)| symbol.name == name).or_else(|| {
            handle.refuse(format_args!("the program has no extern `{}`", name.escape_ascii()))
        })?;
        if written.is_some_and(|written| !symbol.could_be_declared_as(written)) {
            return handle.refuse(format_args!("the program has another signature: `{symbol}`"));
        }
        place.set(Some((function.or_else(|| handle.refuse("the function is NULL"))?, user)));
        Some(())
    })
}
