//! What the verifier refuses, and that whatever it admits keeps to its bounds.

mod bounds;
mod code;
mod images;
mod mutants;
mod trusted;

use camwheel_compiler::{Source, assemble};
use camwheel_tests::mutants::{SAMPLE, written};
use camwheel_vm::{Budget, LoadError, Program};

pub fn assembled(text: &str) -> Vec<u8> {
    assemble(Source::new("test.asm", text)).unwrap()
}

fn verify(bytes: &[u8]) -> Result<(), LoadError> {
    Program::load(bytes, &Budget::UNLIMITED).map(drop)
}

/// A copy of `records` after `edit`.
fn edited<T: Clone>(records: &[T], edit: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut records = records.to_vec();
    edit(&mut records);
    records
}
