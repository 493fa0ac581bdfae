//! The limits that only show once code has been generated.

use super::MOST_DEPTH;
use super::recursion::MOST_WORDS_WITH_STACKS;
use super::test_block::MOST_WORDS_BESIDE_A_TEST;
use crate::limits::{MAX_REASON_BYTES, MAX_TABLE_WORDS};
use crate::tree::Location;
use crate::{Diagnostics, Source};
use camwheel_vm::instruction::Operand;
use camwheel_vm::verifier::{MAX_INSTRUCTIONS, MAX_LOOP_DEPTH};
use camwheel_vm::{FIRST_GLOBAL, LoadError, WINDOW_WORDS};

/// What a program has too much of.
#[derive(Clone, Copy, Debug)]
pub enum Excess {
    Registers,
    Instructions,
    LoopDepth,
    TaskDepth,
    SlotWords,
    /// A recursion needs this many more words of globals.
    Stack(u32),
    TestGlobals,
    Tables,
    Reasons,
    Cost,
    Operand(Operand),
    /// The verifier refused the compiler's own output.
    Unverifiable(LoadError),
}

pub struct Refusal(Excess, Location);

impl Excess {
    pub fn at(self, location: Location) -> Refusal {
        Refusal(self, location)
    }
}

impl Refusal {
    pub fn is_for_length(&self) -> bool {
        matches!(self.0, Excess::Instructions)
    }

    pub fn is_for_registers(&self) -> bool {
        matches!(self.0, Excess::Registers)
    }

    pub fn diagnose(self, files: &[Source]) -> Diagnostics {
        let (message, help) = match self.0 {
            Excess::Registers => (
                format!(
                    "this needs more than the machine's {FIRST_GLOBAL} registers, with the functions that it calls"
                ),
                "keep fewer variables and local arrays alive at once, or move an array to a `global`",
            ),
            Excess::Instructions => (
                format!("the program has more than {MAX_INSTRUCTIONS} instructions"),
                "move repeated code into functions; each call of a task is a copy of it",
            ),
            Excess::LoopDepth => (
                format!("loops are nested more than {MAX_LOOP_DEPTH} deep here"),
                "move the inner loops into a function",
            ),
            Excess::TaskDepth => (
                format!("this call lies inside more than {MOST_DEPTH} tasks and blocks"),
                "call the tasks one after another, and not each from the last",
            ),
            Excess::SlotWords => (
                format!(
                    "with the variables that this keeps while it waits, an entity has more than {WINDOW_WORDS} words"
                ),
                "keep fewer variables across a `wait`, or declare fewer fields",
            ),
            Excess::Stack(words) => (
                format!(
                    "with the {words} words that this recursion may keep, the globals have more than {MOST_WORDS_WITH_STACKS}"
                ),
                "lower its `max`; each call may keep its variables, and a ref for every entity that a loop around the next call visits",
            ),
            Excess::TestGlobals => (
                format!(
                    "a test needs room among the globals, which have more than {MOST_WORDS_BESIDE_A_TEST} words"
                ),
                "make the global arrays smaller",
            ),
            Excess::Tables => (
                format!(
                    "with the kinds that loops list here, the tables have more than {MAX_TABLE_WORDS} words"
                ),
                "make the const arrays that are indexed at run time smaller",
            ),
            Excess::Reasons => (
                format!("the program's `quirk` reasons come to more than {MAX_REASON_BYTES} bytes"),
                "shorten them",
            ),
            Excess::Cost => (
                format!("the worst case from here is more than {} instructions", u32::MAX),
                "lower a loop's bound or the pool's size",
            ),
            Excess::Operand(operand) => (
                format!("this needs a higher `{}` than an instruction can hold", operand.name()),
                "declare fewer or smaller things",
            ),
            Excess::Unverifiable(error) => (
                format!("the generated image does not verify: {error}"),
                "this is a bug in Camwheel; please report it with this program",
            ),
        };
        Diagnostics::limit(files, self.1, message, help)
    }
}
