//! Compiles the controller language to Camwheel images.

pub mod debug;
mod object;
mod symbols;
pub mod tree;

pub use object::strip;
