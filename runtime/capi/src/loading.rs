//! Laying an engine out in the caller's memory, and joining it to the caller's functions.

use core::{
    cell::Cell,
    ffi::{c_char, c_void},
    fmt::Display,
    mem::MaybeUninit,
    ptr, slice,
};

use camwheel_runtime::{Budget, Engine, Program, Symbol, SymbolClass, state_words};

use crate::{
    handle::{Callback, Handle, Host, Intrinsic, Listener, attempt},
    text,
};

fn intrinsics<'a>(program: &Program<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
    program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Intrinsic)
}

/// Each part is at most as aligned as the one before, so only the first may need padding.
fn memory_bytes(program: &Program<'_>) -> usize {
    let each_intrinsic = size_of::<Symbol<'_>>() + size_of::<Callback<Intrinsic>>();
    align_of::<Handle>() - 1
        + size_of::<Handle>()
        + intrinsics(program).count() * each_intrinsic
        + state_words(program.image().shape) * size_of::<i32>()
}

/// Fills the next part of the memory, which must have room for it.
unsafe fn take<T>(next: &mut *mut u8, values: impl Iterator<Item = T>) -> &'static mut [T] {
    // SAFETY: the caller's promise.
    unsafe {
        let first = next.add(next.align_offset(align_of::<T>())).cast::<T>();
        let count = values.enumerate().map(|(index, value)| first.add(index).write(value)).count();
        *next = first.add(count).cast();
        slice::from_raw_parts_mut(first, count)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_memory_bytes(image: *const c_void, image_bytes: usize) -> usize {
    // SAFETY: the caller's promise.
    Program::load(unsafe { text::bytes(image, image_bytes) }, &Budget::UNLIMITED)
        .map_or(0, |program| memory_bytes(&program))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_load(
    memory: *mut c_void,
    given_bytes: usize,
    image: *const c_void,
    image_bytes: usize,
    most_instructions: u32,
    error: *mut c_char,
    error_bytes: usize,
) -> *const Handle {
    // SAFETY: the caller's promise.
    let (image, error) =
        unsafe { (text::bytes(image, image_bytes), text::buffer(error.cast(), error_bytes)) };
    let mut refuse = |reason: &dyn Display| {
        text::write(error, reason);
        ptr::null()
    };
    let program = match Program::load(
        image,
        &Budget { update_instructions: most_instructions, ..Budget::UNLIMITED },
    ) {
        Ok(program) => program,
        Err(reason) => return refuse(&reason),
    };
    let needed = memory_bytes(&program);
    if memory.is_null() || given_bytes < needed {
        return refuse(&format_args!("the program needs {needed} bytes of memory"));
    }
    let next = &mut memory.cast();
    // SAFETY: these are the parts that `memory_bytes` counts, and the memory is the engine's from now on.
    unsafe {
        let handle =
            take(next, [MaybeUninit::<Handle>::uninit()].into_iter()).as_mut_ptr().cast::<Handle>();
        let host = Host {
            handle,
            symbols: take(next, intrinsics(&program)),
            functions: take(next, intrinsics(&program).map(|_| Cell::new(None))),
        };
        match Engine::new(
            program,
            take(next, (0..state_words(program.image().shape)).map(|_| 0)),
            host,
        ) {
            Ok(engine) => handle.write(Handle::new(engine)),
            Err(reason) => return refuse(&reason),
        }
        handle
    }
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
    let (name, signature) =
        unsafe { (text::string(name).unwrap_or_default(), text::string(signature)) };
    attempt(handle, |handle| {
        let mut declared = handle.host.symbols.iter().zip(handle.host.functions);
        let (symbol, place) = declared.find(|(symbol, _)| symbol.name == name).or_else(|| {
            handle.refuse(format_args!("the program has no extern `{}`", name.escape_ascii()))
        })?;
        if signature.is_some_and(|signature| signature != symbol.signature) {
            return handle.refuse(format_args!("the program has another signature: `{symbol}`"));
        }
        place.set(Some((function.or_else(|| handle.refuse("the function is NULL"))?, user)));
        Some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_listen(
    handle: Option<&Handle>,
    listener: Option<Listener>,
    user: *mut c_void,
) {
    if let Some(handle) = handle {
        handle.listener.set(listener.map(|listener| (listener, user)));
    }
}
