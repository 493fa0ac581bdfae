//! A declared script over supplied data, which is read where it lies in flash.

#![no_std]
#![no_main]

camwheel_firmware::assets!("scripted");

static DATA: [&[u8]; 1] =
    assets::program::Data { rom: include_bytes!("../../../embedding/walk.bin") }.in_order();
static mut STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut STATE).as_mut_unchecked() };
    camwheel_firmware::play_trusted(assets::PROGRAM.with_data(&DATA), &assets::RECORDING, state)
}
