//! Compiles the controller language to Camwheel images.

mod check;
pub mod debug;
mod diagnostic;
pub mod limits;
mod object;
mod source;
mod symbols;
mod syntax;
pub mod tree;

pub use check::{Analysis, analyse};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use object::strip;
pub use source::{FileResolver, Resolver, Source};
