//! A failure, told in the source's terms.

use std::fmt;

use camwheel_compiler::debug::SourceLine;
use camwheel_runtime::{Explanation, Failure, Fault, Place, World};
use serde::Serialize;

use crate::program::{Legend, ScriptLine};

/// The most of a source line that is shown.
const EXCERPT_CHARACTERS: usize = 200;

/// A fault or a broken invariant, with every name that its image still has.
#[derive(Clone, Debug, Serialize)]
pub struct Incident {
    /// What went wrong.
    pub message: String,
    /// The intrinsic that was being called, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intrinsic: Option<String>,
    /// 0 for `start`.
    pub frame: u32,
    /// For a missed goal, the frame in which its condition held. The message ends with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending_since: Option<u32>,
    /// The entity that was `self`, or that broke the invariant.
    #[serde(flatten)]
    pub culprit: Option<Culprit>,
    /// The instruction's position in the code.
    pub instruction: Option<u16>,
    /// Its line, unless the image is stripped.
    #[serde(flatten)]
    pub line: Option<Line>,
    /// The script's instruction that was under way, and then any of other formats whose natives led to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scripts: Vec<ScriptLine>,
    #[serde(skip)]
    pub(super) failure: Failure,
}

/// An entity as it was when it failed.
#[derive(Clone, Debug, Serialize)]
pub struct Culprit {
    /// Its slot.
    pub slot: u16,
    /// Its kind.
    pub kind: u16,
    /// The name of its controller, if it has one.
    pub controller: Option<String>,
    /// Its state's number.
    pub state: u8,
    /// That state's name, unless the image is stripped.
    pub state_name: Option<String>,
}

/// A line of source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    /// Its file's name.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Without its indentation, and cut if it is very long.
    pub text: String,
}

impl From<SourceLine<'_>> for Line {
    fn from(line: SourceLine<'_>) -> Self {
        let text = line.text.trim().chars().take(EXCERPT_CHARACTERS).collect();
        Self { file: line.file.to_owned(), line: line.number, text }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.file, self.line, self.text)
    }
}

impl Incident {
    /// Names what a failure only numbers.
    pub fn new(failure: Failure, frame: u32, legend: &Legend<'_>) -> Self {
        let Failure { at, kind, state, .. } = failure;
        let explanation = Explanation::new(&legend.program, failure, frame);
        let message = explanation.cause().to_string();
        let intrinsic = explanation.intrinsic().map(str::to_owned);
        let culprit = failure.slot.map(|slot| {
            let controller = legend.controller(kind);
            let declared = controller.and_then(|name| legend.debug.state(name, state));
            let state_name = declared.map(|state| state.name.clone());
            let controller = controller.map(str::to_owned);
            Culprit { slot: slot.0, kind, controller, state, state_name }
        });
        let line = at.and_then(|at| legend.debug.line(at)).map(Line::from);
        let (pending_since, instruction) = (explanation.pending_since(), at.map(|at| at.0));
        let scripts = Vec::new();
        Self {
            message,
            intrinsic,
            frame,
            pending_since,
            culprit,
            instruction,
            line,
            scripts,
            failure,
        }
    }

    /// The same for what has just happened in a world, which still says what its scripts were doing.
    pub fn in_world(failure: Failure, world: &World<'_>, legend: &Legend<'_>) -> Self {
        Self::new(failure, world.frame(), legend).with_scripts(world, legend)
    }

    pub(super) fn with_scripts(self, world: &World<'_>, legend: &Legend<'_>) -> Self {
        let running = legend.running_scripts(world);
        Self { scripts: running.into_iter().map(|at| legend.script_line(at)).collect(), ..self }
    }

    /// Its message, without the address that a script's fault gives.
    pub(super) fn cause(&self) -> String {
        match self.failure.fault {
            Fault::Script { address, .. } | Fault::OutsideData { address } => {
                self.message.replace(&format!("{address:#X}"), "")
            }
            _ => self.message.clone(),
        }
    }

    /// The same, with its entity in another state.
    pub(super) fn in_state(mut self, state: u8, legend: &Legend<'_>) -> Self {
        self.failure.state = state;
        Self { culprit: Self::new(self.failure, self.frame, legend).culprit, ..self }
    }
}

impl fmt::Display for Incident {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let culprit = self.culprit.as_ref();
        let place = Place {
            failure: self.failure,
            frame: self.frame,
            intrinsic: self.intrinsic.as_deref(),
            controller: culprit.and_then(|culprit| culprit.controller.as_deref()),
            state: culprit.and_then(|culprit| culprit.state_name.as_deref()),
            line: self.line.as_ref().map(Line::to_string),
        };
        write!(out, "{}\n{place}", self.message)?;
        self.scripts.iter().try_for_each(|script| write!(out, "\n  in {script}"))
    }
}
