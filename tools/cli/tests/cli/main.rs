//! Tests of the `camwheel` binary, a module a topic. They are one test binary, since each costs a link.

mod cartridge;
mod console;
mod sandbox;
mod script;
