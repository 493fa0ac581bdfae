//! The C interface. `include/camwheel.h` documents it, and states what its callers promise.
//!
//! This crate has what only the owner of an engine does. What callbacks may do too is in `camwheel-abi`.

#![no_std]

mod loading;
mod playing;
mod recording;
mod run;
mod saving;

/// Nothing here panics. If something did, it must not unwind into C, and bare metal has nowhere to exit to.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
