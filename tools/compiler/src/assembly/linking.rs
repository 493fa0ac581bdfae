//! Links assembled code, and ties the verifier's refusals to their lines.
//!
//! The verifier stops at its first refusal. To find them all, each refused instruction is replaced by one that does
//! nothing, and the verifier is asked again.

use std::ops::Range;

use camwheel_vm::instruction::{Encoded, Instruction, Opcode, Operand};
use camwheel_vm::verifier::Flaw;
use camwheel_vm::{LoadError, MAX_ARGUMENTS};

use super::operands::form;
use crate::debug::DebugData;
use crate::diagnostic::Report;
use crate::object::Object;
use crate::source::Span;

/// An instruction and its text.
pub(super) struct Origin {
    /// `None` if the text has a mistake, which has been reported.
    pub instruction: Option<Instruction>,
    pub span: Span,
}

/// Links `object` with `code`. The image is only good if nothing has been reported.
pub(super) fn link(mut object: Object, code: &[Origin], report: &mut Report) -> Option<Vec<u8>> {
    let written = |(at, origin): (usize, &Origin)| match origin.instruction {
        Some(instruction) => instruction.0,
        None => stand_in(at, &routine_around(&object, at, code)),
    };
    object.code = code.iter().enumerate().map(written).collect();
    while !report.is_halted() {
        let (at, flaw) = match object.clone().link() {
            Ok(image) => return Some(image),
            Err(LoadError::BadCode(at, flaw)) => (usize::from(at.0), flaw),
            Err(other) => {
                return report.fail(Span::default(), other.to_string(), "check the directives");
            }
        };
        let routine = routine_around(&object, at, code);
        let concerns_loops =
            matches!(flaw, Flaw::BadLoop | Flaw::TooCostly) || is_of_loop(object.code[at]);
        // A line that could not be read may have been the other end of the loop.
        let is_doubtful = code[routine.clone()].iter().any(|origin| origin.instruction.is_none());
        if !(concerns_loops && is_doubtful) {
            report.error(code[at].span, flaw.to_string(), help(flaw));
        }
        let before = object.code[routine.clone()].to_vec();
        for other in routine.clone() {
            if other == at || concerns_loops && is_of_loop(object.code[other]) {
                object.code[other] = stand_in(other, &routine);
            }
        }
        if object.code[routine] == before {
            break;
        }
        object.debug = DebugData::default();
    }
    None
}

fn routine_around(object: &Object, at: usize, code: &[Origin]) -> Range<usize> {
    let next = object.routines.partition_point(|routine| usize::from(routine.start.0) <= at);
    let start_of = |index: usize| object.routines.get(index).map(|routine| routine.start.0.into());
    start_of(next.wrapping_sub(1)).unwrap_or(0)..start_of(next).unwrap_or(code.len())
}

/// An instruction that the verifier allows anywhere, among a switch's cases too.
fn stand_in(at: usize, routine: &Range<usize>) -> Encoded {
    let onward = Instruction::new(Opcode::Jump).with(Operand::Target, 1);
    onward.filter(|_| at + 1 < routine.end).unwrap_or(Instruction::new(Opcode::End)).0
}

fn is_of_loop(encoded: Encoded) -> bool {
    Instruction(encoded).opcode().is_some_and(|opcode| {
        opcode.has(Operand::Control) && opcode.continues() && !opcode.has(Operand::Routine)
    })
}

fn help(flaw: Flaw) -> String {
    match flaw {
        Flaw::BadOperand(Operand::Control) => {
            "under link `c2`, a loop counts in `c1` and one inside it in `c0`; a call names its \
             callee's link, which must be lower than all of those"
                .to_owned()
        }
        Flaw::BadOperand(Operand::Turns) => format!("a loop has from 1 to {} turns", i32::MAX),
        Flaw::BadOperand(Operand::Arguments) => format!("an event has at most {MAX_ARGUMENTS}"),
        Flaw::BadOperand(Operand::List) => "`.lists` says how many there are".to_owned(),
        Flaw::BadOperand(_) => {
            "all of it must be declared, or be a register below `.registers`".to_owned()
        }
        Flaw::RunsOn => {
            format!("finish with `{}` or `{}`", form(Opcode::End), form(Opcode::Return))
        }
        Flaw::BadJump => {
            "put the label before a later instruction, outside any later loop".to_owned()
        }
        Flaw::BadSwitch => format!("follow it with `count + 1` lines of `{}`", form(Opcode::Jump)),
        Flaw::BadLoop => format!(
            "open with `{}`, label the next instruction as the head, and close with `{}`",
            form(Opcode::Loop),
            form(Opcode::Repeat)
        ),
        Flaw::BadVisit => format!("put it directly inside an `{}`", form(Opcode::Each)),
        Flaw::LoopsTooDeep => "move the inner loops to a function".to_owned(),
        Flaw::BadCall => {
            "begin it with `.function`, before its callers, and return by its link".to_owned()
        }
        Flaw::TooCostly => "give its loops fewer turns".to_owned(),
        _ => "the bytecode manual gives the verifier's rules".to_owned(),
    }
}
