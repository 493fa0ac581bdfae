//! A declared script over supplied data, which is read where it lies in flash.

#![no_std]
#![no_main]

static DATA: [&[u8]; 1] =
    assets::program::Data { rom: include_bytes!("../../../embedding/walk.bin") }.in_order();

camwheel_firmware::program!("scripted", STATE, |state| {
    camwheel_firmware::play_trusted(assets::PROGRAM.with_data(&DATA), &assets::RECORDING, state)
});
