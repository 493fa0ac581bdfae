//! A `log` is no instruction. The debug data says before which instruction it stands, and where its values are then.
//!
//! So an image and its stripped self have the same code, and with it the same bounds, hashes and fingerprint.

use super::Unit;
use super::code::{Code, Kind, Operation, Value};
use super::routine::Routine;
use crate::Source;
use crate::debug::{LogPoint, LogStatement, LoggedWord, Logs};
use camwheel_vm::instruction::Place;

/// Gives a `log` that ends a branch a jump to stand before, since the next instruction is also reached without it.
pub fn anchor(code: &mut Code) {
    for operation in std::mem::take(&mut code.operations) {
        if let Some(label) = operation.label()
            && let Some(&Operation { kind: Kind::Log(_), origin, .. }) = code.operations.last()
        {
            code.push(Operation::jump(label, origin));
        }
        code.push(operation);
    }
}

/// The point of a `log` that stands before instruction `at`.
pub fn point(routine: &Routine, log: &Operation, statement: usize, at: u16) -> LogPoint {
    let word = |&input: &Value| match input.constant().ok_or_else(|| routine.place(input)) {
        Ok(constant) => LoggedWord::Constant(constant),
        Err(Place::Register(register)) => LoggedWord::Register(register),
        Err(Place::Field(field)) => LoggedWord::Field(field),
    };
    LogPoint(at, statement as u32, log.inputs.iter().map(word).collect())
}

impl Unit<'_> {
    pub(super) fn debug_logs(&self, points: &[LogPoint], files: &[Source]) -> Option<Logs> {
        let statements = self.logs.iter().map(|(location, message)| LogStatement {
            file: files[location.file as usize].name.clone(),
            line: location.line,
            types: message
                .words
                .iter()
                .map(|&(scalar, term)| {
                    (scalar.stored_as.name().to_owned(), self.program.group_of(scalar, term))
                })
                .collect(),
            texts: message.texts.clone(),
        });
        (!points.is_empty())
            .then(|| Logs { points: points.to_vec(), statements: statements.collect() })
    }
}
