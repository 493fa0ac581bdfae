//! A failure, told in the source's terms.

use std::fmt;

use camwheel_runtime::{Failure, Fault};
use serde::Serialize;

use crate::program::Legend;

/// The most of a source line that is shown.
const EXCERPT_CHARACTERS: usize = 200;

/// A fault or a broken invariant, with every name that its image still has.
#[derive(Clone, Debug, Serialize)]
pub struct Incident {
    /// What went wrong.
    pub message: String,
    /// 0 for `start`.
    pub frame: u32,
    /// The entity that was `self`, or that broke the invariant.
    #[serde(flatten)]
    pub culprit: Option<Culprit>,
    /// The instruction's position in the code.
    pub instruction: Option<u16>,
    /// Its line, unless the image is stripped.
    #[serde(flatten)]
    pub line: Option<Line>,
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
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// Its file's name.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Without its indentation, and cut if it is very long.
    pub text: String,
}

impl Incident {
    /// Names what a failure only numbers.
    pub fn new(failure: Failure, frame: u32, legend: &Legend<'_>) -> Self {
        let Failure { fault, at, kind, state, .. } = failure;
        let cause = match fault {
            Fault::Assertion(message) => format!("{fault}: {}", legend.message(message)),
            _ => fault.to_string(),
        };
        let message = match (failure.invariant.map(|name| legend.message(name)), fault) {
            (Some(name), Fault::Invariant(_)) => format!("invariant \"{name}\" is broken"),
            (Some(name), _) => format!("{cause}, while checking invariant \"{name}\""),
            (None, _) => cause,
        };
        let culprit = failure.slot.map(|slot| {
            let controller = legend.controller(kind);
            let declared = controller.and_then(|name| legend.debug.state(name, state));
            let state_name = declared.map(|state| state.name.clone());
            let controller = controller.map(str::to_owned);
            Culprit { slot: slot.0, kind, controller, state, state_name }
        });
        let line = at.and_then(|at| legend.debug.line(at)).map(|line| Line {
            file: line.file.to_owned(),
            line: line.number,
            text: line.text.trim().chars().take(EXCERPT_CHARACTERS).collect(),
        });
        Self { message, frame, culprit, instruction: at.map(|at| at.0), line }
    }
}

impl fmt::Display for Incident {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.frame {
            0 => write!(out, "{}\n  in `start`", self.message)?,
            frame => write!(out, "{}\n  in frame {frame}", self.message)?,
        }
        if let Some(culprit) = &self.culprit {
            write!(out, ", {culprit}")?;
        }
        match (&self.line, self.instruction) {
            (Some(Line { file, line, text }), _) => write!(out, "\n  at {file}:{line}: {text}"),
            (None, Some(at)) => write!(out, "\n  at instruction {at}, which has no source line"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { slot, kind, state, .. } = self;
        match &self.controller {
            Some(name) => write!(out, "slot {slot}, controller {name} (kind {kind:#04X})")?,
            None => write!(out, "slot {slot}, kind {kind:#04X}")?,
        }
        match &self.state_name {
            Some(name) => write!(out, ", state {name} ({state})"),
            None => write!(out, ", state {state}"),
        }
    }
}
