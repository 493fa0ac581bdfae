//! The Earthsiege duel.

#![no_std]
#![no_main]

camwheel_firmware::program!("duel", LARGE_STATE, |state| {
    camwheel_firmware::play(&assets::RECORDING, None, state, assets::game(), |_| {})
});
