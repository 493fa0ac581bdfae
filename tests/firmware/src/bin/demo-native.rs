//! The demo, with its image translated to Rust.

#![no_std]
#![no_main]

camwheel_firmware::assets!("demo");

mod translation {
    include!(concat!(env!("CAMWHEEL_ASSETS"), "/demo/native.rs"));
}

static mut LARGE_STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut LARGE_STATE).as_mut_unchecked() };
    camwheel_firmware::play_natively(&assets::RECORDING, state, assets::game(), translation::Native)
}
