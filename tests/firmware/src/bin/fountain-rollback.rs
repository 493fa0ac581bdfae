//! Rollback with 100 slots, where both the state and its checkpoint are in the slow RAM.

#![no_std]
#![no_main]

use camwheel_runtime::checkpoint_words;

camwheel_firmware::assets!("fountain-full");

static mut LARGE_STATE: [i32; assets::STATE_WORDS] = [0; _];
/// It also takes a snapshot, which is larger by its layout.
static mut LARGE_STATE_COPY: [i32; checkpoint_words(assets::SHAPE) + assets::HALF_WAY.len() / 4] =
    [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names these.
    let (state, copy) = unsafe {
        ((&raw mut LARGE_STATE).as_mut_unchecked(), (&raw mut LARGE_STATE_COPY).as_mut_unchecked())
    };
    camwheel_firmware::rollback::play(&assets::RECORDING, assets::HALF_WAY, state, copy, ())
}
