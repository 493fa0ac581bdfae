//! `fountain-full` with no verifier, since its image was verified while building.

#![no_std]
#![no_main]

camwheel_firmware::assets!("fountain-full");

static mut STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut STATE).as_mut_unchecked() };
    camwheel_firmware::play_trusted(assets::PROGRAM, &assets::RECORDING, state)
}
