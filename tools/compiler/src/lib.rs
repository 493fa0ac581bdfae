//! Compiles the controller language to Camwheel images.

mod assembly;
mod bindings;
mod check;
pub mod debug;
mod diagnostic;
mod generate;
pub mod level_text;
pub mod limits;
mod object;
mod source;
mod symbols;
mod syntax;
pub mod tree;

pub use assembly::{MAX_ASSEMBLY_BYTES, assemble, disassemble};
pub use bindings::{BindingOptions, bindings, image_constants};
pub use check::{Analysis, analyse};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use object::strip;
pub use source::{FileResolver, Resolver, Source};

/// A program that has compiled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// Its verified image, with debug data.
    pub image: Vec<u8>,
    /// What looked wrong without being an error.
    pub warnings: Diagnostics,
}

/// Compiles a program, finding what it imports through `resolver`.
pub fn compile(source: Source, resolver: &dyn Resolver) -> Result<Compiled, Diagnostics> {
    let Analysis { program, files, warnings } = analyse(source, resolver)?;
    Ok(Compiled { image: generate::generate(&program, &files)?, warnings })
}
