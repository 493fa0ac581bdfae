//! The debugger's core, which reads no commands and prints nothing.
//!
//! A [`Debugger`] plays a plan. Whenever it stops, it hands a [`FrontEnd`] the [`Stop`] and the [`Paused`] run, which
//! answers questions and takes breakpoints, and goes on by the [`Command`] that it gets back.
//!
//! The interpreter cannot be suspended, so a stop is a call from inside an observer. The debugger goes back, and learns
//! who wrote a word, by playing the plan again.

mod answers;
mod breakpoints;
mod cause;
mod expression;
mod home;
mod likeness;
mod paused;
mod position;
pub mod read;
mod scripts;
mod session;
pub mod show;
mod stop;
mod subject;
mod writes;

pub use answers::{
    Binding, Change, Emitted, History, Occupant, PoolState, Site, SlotState, StackFrame, Value,
    Write, Writer,
};
pub use breakpoints::{Breakpoint, BreakpointId, Place};
pub use expression::{BinaryOperator, Expression, UnaryOperator};
pub use paused::Paused;
pub use scripts::ThreadState;
pub use stop::{Command, Point, Reason, Stop};
pub use subject::{Limitation, LineId};

use camwheel_runtime::LogMessage;

use crate::{
    error::Result,
    program::Legend,
    replay::Divergence,
    run::{Finding, Plan, Run, Signature, Storage},
};
use session::Session;
use subject::{Rebuilt, Subject};

/// Whoever drives a debugger: a prompt, a protocol's server or a test.
pub trait FrontEnd {
    /// The run has stopped, and stays so until this returns. An error ends the debugging.
    fn stopped(&mut self, stop: &Stop, paused: &mut Paused<'_>) -> Result<Command>;

    /// A `log` statement has run. Those that are passed on the way to a frame or back to a line are left out.
    fn logged(&mut self, _message: LogMessage<'_>) {}

    /// Asked at the end of every frame, where breakpoints may be changed. True stops the run there, for
    /// [`Reason::Interrupted`].
    fn interrupts(&mut self, _passing: &mut Paused<'_>) -> bool {
        false
    }
}

/// A plan that is ready to be stepped through.
pub struct Debugger {
    rebuilt: Rebuilt,
    divergence: Option<Divergence>,
    suspicion: Option<Finding>,
}

impl Debugger {
    /// Compiles the plan's program for stepping, if it can be. The run will stop at `divergence` too.
    pub fn new(plan: &Plan, divergence: Option<Divergence>) -> Result<Self> {
        Ok(Self { rebuilt: Rebuilt::of(plan)?, divergence, suspicion: None })
    }

    /// Makes the run stop where a suspicion arises too, and gives it if the plan shows it.
    pub fn suspect(&mut self, plan: &Plan, suspicion: &Signature) -> Result<Option<&Finding>> {
        self.suspicion = cause::find(plan, suspicion)?;
        Ok(self.suspicion.as_ref())
    }

    /// Why local variables cannot be shown, if they cannot.
    pub fn limitation(&self) -> Option<Limitation> {
        self.rebuilt.limitation
    }

    /// Stops before `start`, and then as told until [`Command::Quit`]. It fails if the run ever passed a limit.
    pub fn run(&self, front_end: &mut dyn FrontEnd) -> Result {
        let program = self.rebuilt.plan.program()?;
        let legend = Legend::of(&program)?;
        let subject = Subject::new(&self.rebuilt, program, &legend);
        let mut session =
            Session::new(&subject, self.divergence.as_ref(), self.suspicion.as_ref(), front_end);
        let mut storage = Storage::default();
        while !session.has_quit() {
            let mut run = Run::new(&self.rebuilt.plan, &mut storage)?;
            session.begin(&run);
            while session.is_playing() {
                run.advance(&mut session);
                session.end_frame(&run);
            }
        }
        session.finish()
    }
}
