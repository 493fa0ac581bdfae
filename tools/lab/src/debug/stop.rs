//! Where and why a run stops, and how it can be told to go on.

use std::num::NonZeroU32;

use super::{BreakpointId, Emitted, Value, Writer};
use crate::{error::Error, replay::Divergence, run::Finding};

/// How to go on from a stop. Going forward also ends at a breakpoint or a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Until something stops the run.
    Continue,
    /// By lines, into calls.
    Step(NonZeroU32),
    /// By lines, over calls.
    Next(NonZeroU32),
    /// Until this function has returned.
    Finish,
    /// To the beginning of a later update.
    Update(NonZeroU32),
    /// To the end of this frame, or a later one.
    Frame(NonZeroU32),
    /// By instructions of scripts, whichever threads run them.
    ScriptStep(NonZeroU32),
    /// Back by those, or else to before `start`.
    ScriptBack(NonZeroU32),
    /// Back to where a line last began, or else to before `start`.
    StepBack,
    /// Back to the last place where `Continue` would stop, or else to before `start`.
    ContinueBack,
    /// Back to the end of an earlier frame.
    Back(NonZeroU32),
    /// To the end of the frame with this number, forward or back, past any breakpoint.
    Goto(u32),
    /// From the beginning, as `Continue`.
    Restart,
    /// No further.
    Quit,
}

/// A stop of the run.
#[derive(Debug)]
pub struct Stop {
    /// Where it has got to.
    pub point: Point,
    /// Why. With none, it has only done as it was told, or ended.
    pub reasons: Vec<Reason>,
}

/// Where a run can stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Point {
    /// Nothing has run.
    BeforeStart,
    /// Before an instruction, or at an event.
    WithinFrame,
    /// Before an instruction that goes through a stale ref.
    BeforeStaleAccess,
    /// A frame has been played whole; `start` is frame 0.
    EndOfFrame,
    /// The run is over, with this [outcome](crate::run::Ending::outcome). After a fault, the stack is as it left it.
    Ended(String),
}

/// Something that has stopped a run.
#[derive(Debug)]
pub enum Reason {
    /// A breakpoint on a line, a state, a routine, a frame or a script.
    Breakpoint(BreakpointId),
    /// A breakpoint on an event.
    Event(BreakpointId, Emitted),
    /// A watchpoint.
    Changed {
        /// Which.
        breakpoint: BreakpointId,
        /// What the word held.
        old: Value,
        /// What it holds.
        new: Value,
        /// What has run between the two.
        by: Writer,
    },
    /// A breakpoint whose condition could not be judged.
    ConditionFailed(BreakpointId, Error),
    /// A fault, a broken invariant or a stale access.
    Finding(Box<Finding>),
    /// This frame is the first that differs from the replay.
    Divergence(Divergence),
    /// The frame has been cut short at a limit, which this describes.
    Limit(String),
    /// The front end [asked](super::FrontEnd::interrupts).
    Interrupted,
}
