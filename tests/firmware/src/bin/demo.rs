//! The Serious Sam Advance demo, from the autopilot's recorded inputs.

#![no_std]
#![no_main]

camwheel_firmware::assets!("demo");

static mut LARGE_STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut LARGE_STATE).as_mut_unchecked() };
    play(state, assets::game())
}

/// Out of line, so that the engine is not yet on the stack while the game is being made.
#[inline(never)]
fn play(state: &mut [i32], game: impl camwheel_runtime::Game) -> ! {
    camwheel_firmware::play(&assets::RECORDING, None, state, game, |_| {})
}
