//! BattleTech's fight.

#![no_std]
#![no_main]

camwheel_firmware::program!("mech-fight", LARGE_STATE, |state| {
    camwheel_firmware::play(
        &assets::RECORDING,
        None,
        state,
        camwheel_runtime::battletech::BattleTech,
        |_| {},
    )
});
