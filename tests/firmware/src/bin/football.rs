//! Red Planet's match.

#![no_std]
#![no_main]

camwheel_firmware::program!("football", LARGE_STATE, |state| {
    camwheel_firmware::play(
        &assets::RECORDING,
        None,
        state,
        camwheel_runtime::red_planet::RedPlanet::new(),
        |_| {},
    )
});
