//! `fountain-full` with no verifier, since its image was verified while building.

#![no_std]
#![no_main]

camwheel_firmware::program!("fountain-full", STATE, |state| {
    camwheel_firmware::play_trusted(assets::PROGRAM, &assets::RECORDING, state)
});
