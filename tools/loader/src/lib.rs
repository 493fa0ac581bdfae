//! Makes a [`Kit`](camwheel_lab::Kit) of a game's C library, as `--host` does. This is the tools' only unsafe code.
//!
//! Loading a library runs its code, with the user's rights, so only the user ever names one. No file that the tools open
//! can do so. What the library promises is stated in `camwheel.h` and `camwheel_library.h`.

mod crash;
mod game;
mod kit;
mod library;
mod numbers;
mod services;

pub use game::CGame;
pub use kit::CHost;
