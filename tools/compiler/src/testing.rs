//! A program's `test` blocks, each compiled into an image of its own.

use camwheel_vm::Data;

use crate::{
    Analysis, Diagnostics,
    debug::DebugFile,
    generate,
    stepping::reanalyse,
    tree::{Location, Test},
};

/// A checked program, with its tests.
pub struct Tests(Analysis);

/// A program and one test. The test is an export, to be called after `start` and after each frame that it waits for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestImage {
    /// The image.
    pub image: Vec<u8>,
    /// The export's number.
    pub export: u16,
    /// A word of the globals that is 0 after a call just if the test has ended.
    pub is_waiting: u16,
    /// A word of the globals that says at which of `waits` it is.
    pub latest_wait: u16,
    /// Where it can wait.
    pub waits: Vec<Location>,
}

impl Tests {
    /// Checks the source in an image's debug data, of which `root` is the first file. `data` is the image's too.
    pub fn of(
        root: &DebugFile,
        imports: &[DebugFile],
        data: &[Data<'_>],
    ) -> Result<Self, Diagnostics> {
        reanalyse(root, imports, data).map(Self)
    }

    /// In source order.
    pub fn all(&self) -> &[Test] {
        &self.0.program.tests
    }

    /// The image for one of them.
    pub fn compile(&self, test: &Test) -> Result<TestImage, Diagnostics> {
        generate::generate_test(&self.0.program, test, &self.0.files)
    }
}
