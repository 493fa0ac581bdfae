//! Compiles the controller language to Camwheel images, and generates a host's Rust or C from its interface.
//!
//! ```
//! use camwheel_compiler::{FileResolver, Source, bindings, compile};
//!
//! let interface = "entity { heat: u8 } extern fn vent(amount: u8);";
//! let resolver = FileResolver::new().with_module("boiler", interface);
//! assert!(bindings(Source::new("boiler.ctl", interface), &resolver)?.contains("fn vent("));
//!
//! let kettle = |field| Source::new("kettle.ctl", format!("use boiler; controller Kettle {{ state On {{ vent(self.{field}); }} }}"));
//! assert!(compile(kettle("heat"), &resolver)?.warnings.is_empty());
//! assert!(compile(kettle("haet"), &resolver).unwrap_err().to_string().contains("`heat`"));
//! # Ok::<(), camwheel_compiler::Diagnostics>(())
//! ```
//!
//! What is hidden from this documentation is shared between Camwheel's own crates, and may change in any release.

mod assembly;
mod bindings;
mod c_header;
mod check;
#[doc(hidden)]
pub mod debug;
mod diagnostic;
mod expand;
mod format;
mod generate;
mod help;
mod included;
#[doc(hidden)]
pub mod limits;
mod object;
#[doc(hidden)]
pub mod overflow;
mod pools;
#[doc(hidden)]
pub mod script_format;
mod source;
#[doc(hidden)]
pub mod stepping;
#[doc(hidden)]
pub mod survey;
mod symbols;
mod syntax;
#[doc(hidden)]
pub mod testing;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod vocabulary;

#[doc(hidden)]
pub use assembly::MAX_ASSEMBLY_BYTES;
pub use assembly::{assemble, disassemble};
pub use bindings::{BindingOptions, bindings, image_constants, verified_program};
pub use c_header::c_header;
#[doc(hidden)]
pub use c_header::constant_digest;
pub use camwheel_vm::{Budget, Program};
#[doc(hidden)]
pub use check::{Analysis, analyse};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use format::format;
pub use object::{recounted, strip};
pub use source::{FileResolver, Resolver, Source};
#[doc(hidden)]
pub use {
    diagnostic::Report,
    help::{Fix, Help, nearest, suggest},
    source::{Span, read_data},
};

/// A program that has compiled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// Its verified image, with debug data.
    pub image: Vec<u8>,
    /// What looked wrong without being an error.
    pub warnings: Diagnostics,
    /// Every source file that it was made from, and every file that a `data` includes, for a build script to watch.
    pub files: Vec<std::path::PathBuf>,
}

/// Compiles a program, finding what it imports through `resolver`.
pub fn compile(source: Source, resolver: &dyn Resolver) -> Result<Compiled, Diagnostics> {
    let Analysis { program, files, warnings } = analyse(source, resolver)?;
    let image = generate::generate(&program, &files)?;
    let has_data = !program.data.is_empty();
    let files = files.iter().flat_map(|file| included::files_of(&file.name, &file.text, has_data));
    Ok(Compiled { image, warnings, files: files.collect() })
}

/// Where this crate was built from, for the dependency lines that `camwheel new` writes.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
