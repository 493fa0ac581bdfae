//! What the walk checks on its way, and how it says what it finds.

use camwheel_compiler::script_format::{PLAIN_STACK, Target};

use super::Walk;
use crate::script::analysis::{Finding, Problem, loops};
use crate::script::flow::Passages;
use crate::script::listing::Piece;
use crate::script::record::Record;
use crate::script::{Reference, Undecodable};

impl Walk<'_, '_> {
    pub(super) fn check_target(
        &mut self,
        from: u32,
        script: Option<u32>,
        target: Reference,
    ) -> bool {
        let Reference { address, sort, .. } = target;
        let end = self.decoder.address(self.decoder.bytes().len());
        let place = match self.listing.piece(address) {
            Some(Piece::Free | Piece::Instruction) => return true,
            piece if sort == Target::Table && (piece.is_some() || address == end) => return true,
            Some(Piece::Inside) => "in the middle of an instruction or a table".to_owned(),
            Some(_) => "in a table".to_owned(),
            None => format!("outside the data, which is {:#06x}..{end:#06x}", self.decoder.start()),
        };
        let noun = match sort {
            Target::Jump => "jump's target",
            Target::Call => "subroutine",
            Target::Entry => "script",
            Target::Table => "table",
        };
        self.report(Problem::BadTarget, from, script, || {
            format!("The {noun} at {address:#06x} is {place}.")
        });
        false
    }

    pub(super) fn check_tables(&mut self, record: &Record<'_>, script: Option<u32>) {
        for (operand, _) in record.tables().filter(|(_, place)| place.is_none()) {
            let name = record.operand(operand).map_or("", |operand| &operand.name);
            self.report(Problem::Truncated, record.address, script, || {
                format!("The list `{name}` is not wholly in the data.")
            });
        }
    }

    pub(super) fn check_stacks(&mut self, passages: &Passages, address: u32, script: u32) {
        for (deepest, &here) in self.deepest.iter_mut().zip(&passages.deepest) {
            *deepest = here.max(*deepest);
        }
        if let Some(&stack) = passages.emptied.iter().find(|&&stack| !self.is_handed_on[stack]) {
            let name = self.stack(stack);
            self.report(Problem::StackUnderflow, address, Some(script), || {
                format!("It can need more than is on {name}.")
            });
        }
        if let Some(&stack) = passages.filled.first() {
            let (name, room) = (self.stack(stack), self.decoder.format().stacks[stack].depth);
            self.report(Problem::StackOverflow, address, Some(script), || {
                format!("It can need more room than {name} has, which is {room}.")
            });
        }
    }

    pub(super) fn stack(&self, stack: usize) -> String {
        match &*self.decoder.format().stacks[stack].name {
            PLAIN_STACK => "the stack".to_owned(),
            name => format!("the stack `{name}`"),
        }
    }

    pub(super) fn report_undecodable(&mut self, why: Undecodable, address: u32, script: u32) {
        let (problem, explanation) = match why {
            Undecodable::UnknownOpcode(opcode) => {
                (Problem::UnknownOpcode, format!("No `op` fits the opcode {opcode:#04x}."))
            }
            Undecodable::BadLength => (
                Problem::Truncated,
                "A count or a size is negative, or a list does not end within its `max`."
                    .to_owned(),
            ),
            _ => (Problem::Truncated, "The data ends before the instruction does.".to_owned()),
        };
        self.report(problem, address, Some(script), || explanation);
    }

    pub(super) fn report_loops(&mut self) {
        let edges = std::mem::take(&mut self.edges);
        for (node, has_way_out) in loops::unyielding(&self.paths.nodes, edges, &self.routines) {
            let (problem, explanation) = if has_way_out {
                (Problem::MayNotYield, "The loop from here can go round without yielding.")
            } else {
                (Problem::NeverYields, "The loop from here has no yield and no way out.")
            };
            self.report(problem, node.address, Some(node.script), || explanation.to_owned());
        }
    }

    /// An instruction is reported once for each sort of problem.
    pub(super) fn report(
        &mut self,
        problem: Problem,
        address: u32,
        script: Option<u32>,
        explain: impl FnOnce() -> String,
    ) {
        let finding = || Finding { problem, address, script, explanation: explain() };
        self.findings.entry((address, problem)).or_insert_with(finding);
    }
}
