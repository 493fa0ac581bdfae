//! The second half of the demo, from a snapshot that the host took.

#![no_std]
#![no_main]

camwheel_firmware::program!("demo", LARGE_STATE, |state| {
    camwheel_firmware::play(
        &assets::RECORDING,
        Some(assets::HALF_WAY),
        state,
        assets::game(),
        |_| {},
    )
});
