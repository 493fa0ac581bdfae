//! Where a run has got to.

use camwheel_runtime::CodeIndex;
use camwheel_vm::instruction::Opcode;

use super::subject::{LineId, Subject};
use crate::program::ScriptAddress;

#[derive(Default)]
pub struct Position {
    /// Instructions, events and ends of frames so far. It names a moment in any playing of the plan.
    pub moment: u64,
    /// The latest instruction of each routine that is running, outermost first.
    pub calls: Vec<CodeIndex>,
    /// The line that each of those routines was last seen to begin.
    lines: Vec<Option<LineId>>,
    /// The moments at which the last two lines began, latest first.
    line_starts: [Option<u64>; 2],
    /// How many instructions of scripts have begun, the latest of them, and the moment at which it did.
    pub script_steps: u64,
    pub latest_script: Option<ScriptAddress>,
    script_start: Option<u64>,
    /// The first frame that has not been played whole.
    pub next_to_end: u32,
    pub is_over: bool,
}

impl Position {
    pub fn at(&self) -> Option<CodeIndex> {
        self.calls.last().copied()
    }

    /// Moves on to an instruction, and says whether it begins a line.
    pub fn reach(&mut self, subject: &Subject<'_>, at: CodeIndex) -> bool {
        self.moment += 1;
        let depth = match self.at().and_then(|last| subject.instruction(last).opcode()) {
            None | Some(Opcode::End | Opcode::FailInvariant) => {
                self.leave();
                1
            }
            Some(Opcode::Call) => self.calls.len() + 1,
            Some(Opcode::Return) => self.calls.len().max(2) - 1,
            Some(_) => self.calls.len(),
        };
        self.calls.resize(depth, at);
        self.lines.resize(depth, None);
        let has_looped = at < std::mem::replace(&mut self.calls[depth - 1], at);
        let (line, last_line) = (subject.lines[usize::from(at.0)], self.lines[depth - 1]);
        // The way out of a block has the line of its heading, which has been passed.
        let is_way_out = line < last_line
            && matches!(
                subject.instruction(at).opcode(),
                Some(Opcode::End | Opcode::Return | Opcode::Jump)
            );
        let is_stripped = subject.legend.debug.lines.is_empty();
        let begins =
            is_stripped || line.is_some() && (line != last_line || has_looped) && !is_way_out;
        if begins {
            self.lines[depth - 1] = line;
            self.line_starts = [Some(self.moment), self.line_starts[0]];
        }
        begins
    }

    /// The last moment before this one at which a line began.
    pub fn earlier_line(&self) -> Option<u64> {
        self.line_starts.into_iter().flatten().find(|&start| start < self.moment)
    }

    /// A script's instruction begins at this moment.
    pub fn step_script(&mut self, at: ScriptAddress) {
        self.script_steps += 1;
        (self.latest_script, self.script_start) = (Some(at), Some(self.moment));
    }

    pub fn is_at_script_step(&self) -> bool {
        self.script_start == Some(self.moment)
    }

    /// The number, from 1, of the script instruction that is the nth to have begun before this moment.
    pub fn earlier_script_step(&self, nth: u32) -> Option<u64> {
        let begun = self.script_steps - u64::from(self.is_at_script_step());
        Some(begun.checked_sub(nth.into())? + 1)
    }

    /// No bytecode is running.
    pub fn leave(&mut self) {
        self.calls.clear();
        self.lines.clear();
    }
}
