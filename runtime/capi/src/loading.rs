//! Laying an engine out in the caller's memory.

use core::{
    ffi::{c_char, c_void},
    fmt::Display,
    iter,
    mem::MaybeUninit,
    ptr,
};

use camwheel_abi::{Handle, Host, Memory, text};
use camwheel_runtime::{Budget, Engine, Program, state_words};

use crate::run::{OWNER, Run};

/// Each part is at most as aligned as the one before, so only the first may need padding.
fn memory_bytes(program: &Program<'_>) -> usize {
    align_of::<Run>() - 1
        + size_of::<Run>()
        + Handle::table_bytes(program)
        + state_words(program.image().shape) * size_of::<i32>()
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
) -> *const Run {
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
    let memory = &mut Memory(memory.cast());
    // SAFETY: these are the parts that `memory_bytes` counts, and the memory is the engine's from now on.
    unsafe {
        let run = memory.take(iter::once(MaybeUninit::<Run>::uninit())).as_mut_ptr().cast::<Run>();
        (&raw mut (*run).handle).write(Handle::new(program, memory, &OWNER));
        let words = memory.take(iter::repeat_n(0, state_words(program.image().shape)));
        match Engine::new(program, words, Host::new(run.cast())) {
            Ok(engine) => run.write(Run::new((&raw const (*run).handle).read(), engine)),
            Err(reason) => return refuse(&reason),
        }
        (*run).handle.keep_world(&(*run).world);
        run
    }
}
