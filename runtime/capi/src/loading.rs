//! Laying an engine out in the caller's memory.

use core::{
    ffi::{c_char, c_void},
    fmt::Display,
    iter,
    mem::MaybeUninit,
    ptr, slice,
};

use camwheel_abi::{Handle, Host, Memory, text};
use camwheel_runtime::{Budget, Data, Engine, Program, state_words};

use crate::run::{OWNER, Run};

/// `camwheel_data`.
#[repr(C)]
pub struct Supply {
    name: *const c_char,
    bytes: *const c_void,
    size: usize,
}

impl Supply {
    unsafe fn name(&self) -> &[u8] {
        // SAFETY: the caller's promise.
        unsafe { text::string(self.name) }.unwrap_or_default()
    }
}

fn to_be_supplied<'a>(program: &Program<'a>) -> impl Iterator<Item = Data<'a>> + use<'a> {
    program.data().filter(|data| data.is_supplied)
}

/// Each part is at most as aligned as the one before, so only the first may need padding.
fn memory_bytes(program: &Program<'_>) -> usize {
    align_of::<Run>() - 1
        + size_of::<Run>()
        + to_be_supplied(program).count() * size_of::<&[u8]>()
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
    unsafe {
        camwheel_load_with_data(
            memory,
            given_bytes,
            image,
            image_bytes,
            ptr::null(),
            0,
            most_instructions,
            error,
            error_bytes,
        )
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_load_with_data(
    memory: *mut c_void,
    given_bytes: usize,
    image: *const c_void,
    image_bytes: usize,
    supplies: *const Supply,
    supply_count: usize,
    most_instructions: u32,
    error: *mut c_char,
    error_bytes: usize,
) -> *const Run {
    // SAFETY: the caller's promise.
    let supplies = if supplies.is_null() {
        &[]
    } else {
        unsafe { slice::from_raw_parts(supplies, supply_count) }
    };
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
    for (index, supply) in supplies.iter().enumerate() {
        // SAFETY: the caller's promise.
        let (name, is_repeated) = unsafe {
            (supply.name(), supplies.iter().take(index).any(|other| other.name() == supply.name()))
        };
        let problem = match program.data().find(|data| data.name.as_bytes() == name) {
            None => "is not one of the program's",
            Some(data) if !data.is_supplied => "is held by the image",
            _ if is_repeated => "is given twice",
            _ if supply.bytes.is_null() && supply.size > 0 => "is a null pointer",
            _ => continue,
        };
        return refuse(&format_args!("the data `{}` {problem}", text::Lossy(name)));
    }
    let needed = memory_bytes(&program);
    if memory.is_null() || given_bytes < needed {
        return refuse(&format_args!("the program needs {needed} bytes of memory"));
    }
    let memory = &mut Memory(memory.cast());
    // SAFETY: these are the parts that `memory_bytes` counts, and the memory is the engine's from now on.
    unsafe {
        let run = memory.take(iter::once(MaybeUninit::<Run>::uninit())).as_mut_ptr().cast::<Run>();
        // The engine refuses the program by the name of the first that is missing.
        let in_order = to_be_supplied(&program).map_while(|data| {
            let supply = supplies.iter().find(|supply| supply.name() == data.name.as_bytes())?;
            Some(text::bytes(supply.bytes, supply.size))
        });
        let program = program.with_data(memory.take(in_order));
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
