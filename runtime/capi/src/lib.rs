//! The C interface. `include/camwheel.h` documents it, and states what its callers promise.

#![no_std]

mod handle;
mod loading;
mod playing;
mod state;
mod text;

/// Nothing here panics. If something did, it must not unwind into C, and bare metal has nowhere to exit to.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
