//! Compiles the controller language to Camwheel images.

pub mod tree;
