//! Translates a verified image to safe, `no_std` Rust, which an engine runs in place of the interpreter.
//!
//! Call [`translate`] in `build.rs`, `include!` the text in a module of its own, and hand the module's `Native` to
//! `Engine::with_native`. The module also has the image, as `IMAGE`.
//!
//! Each routine becomes a function, and each register a variable of it. The verifier has proved that every jump goes
//! forward and that loops nest, so they become Rust's own labelled blocks and loops.

mod blocks;
mod listing;
mod liveness;
mod module;
mod registers;
mod relays;
mod routine;

pub use camwheel_vm::LoadError;
use camwheel_vm::{Budget, Program};

/// Where this crate was built from, for the dependency lines that `camwheel new` writes.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// Verifies an image, and gives the text of a Rust module that runs it.
pub fn translate(image: &[u8]) -> Result<String, LoadError> {
    TranslationOptions::new().translate(image)
}

/// How a translation is written.
#[derive(Clone, Debug)]
pub struct TranslationOptions {
    runtime_path: String,
}

impl TranslationOptions {
    /// The options that [`translate`] uses.
    pub fn new() -> Self {
        Self { runtime_path: "::camwheel_runtime".to_owned() }
    }

    /// Sets the path by which the generated code reaches `camwheel-runtime`.
    #[must_use]
    pub fn with_runtime_path(self, path: impl Into<String>) -> Self {
        Self { runtime_path: path.into() }
    }

    /// As [`translate`], with these options.
    pub fn translate(&self, image: &[u8]) -> Result<String, LoadError> {
        let program = Program::load(image, &Budget::UNLIMITED)?;
        Ok(module::write(&program, image, &self.runtime_path))
    }
}

impl Default for TranslationOptions {
    fn default() -> Self {
        Self::new()
    }
}
