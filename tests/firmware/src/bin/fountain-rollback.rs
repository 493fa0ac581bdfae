//! Rollback with 100 slots, where both the state and its checkpoint are in the slow RAM.

#![no_std]
#![no_main]

camwheel_firmware::rollback_program!("fountain-full", ());
