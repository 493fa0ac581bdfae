//! The demo, with its image translated to Rust.

#![no_std]
#![no_main]

mod translation {
    include!(concat!(env!("CAMWHEEL_ASSETS"), "/demo/native.rs"));
}

camwheel_firmware::program!("demo", LARGE_STATE, |state| {
    camwheel_firmware::play_natively(&assets::RECORDING, state, assets::game(), translation::Native)
});
