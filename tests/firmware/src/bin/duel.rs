//! The Earthsiege duel.

#![no_std]
#![no_main]

camwheel_firmware::assets!("duel");

static mut LARGE_STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut LARGE_STATE).as_mut_unchecked() };
    camwheel_firmware::play(&assets::RECORDING, None, state, assets::game(), |_| {})
}
