//! The program on which the editor's servers and the debugger are fuzzed.

use std::{fs, path::PathBuf, sync::LazyLock};

use camwheel_compiler::{Source, compile};
use camwheel_lab::{debug::Debugger, run::Plan};

use crate::{NoDisk, scratch_folder};

/// Its source.
pub const TEXT: &str = include_str!("debugged.ctl");

/// A file that holds the source.
pub static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = scratch_folder().join("debugged.ctl");
    fs::write(&path, TEXT).unwrap();
    path
});

thread_local! {
    /// Each of its runs begins afresh.
    pub static DEBUGGER: Debugger = {
        let compiled = compile(Source::new(PATH.to_string_lossy(), TEXT), &NoDisk).unwrap();
        Debugger::new(&Plan::new(compiled.image), None).unwrap()
    };
}
