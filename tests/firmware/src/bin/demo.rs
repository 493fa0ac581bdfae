//! The Serious Sam Advance demo, from the autopilot's recorded inputs.

#![no_std]
#![no_main]

camwheel_firmware::program!("demo", LARGE_STATE, |state| play(state, assets::game()));

/// Out of line, so that the engine is not yet on the stack while the game is being made.
#[inline(never)]
fn play(state: &mut [i32], game: impl camwheel_runtime::Game) -> ! {
    camwheel_firmware::play(&assets::RECORDING, None, state, game, |_| {})
}
