//! Rollback in the demo, whose slots are large and whose game has state of its own.

#![no_std]
#![no_main]

camwheel_firmware::rollback_program!("demo", assets::game());
