//! A line debugger.
//!
//! The interpreter cannot be suspended, so the debugger stops by prompting from inside an observer. It goes back, and
//! learns who wrote a word, by playing the plan again.

mod breakpoints;
mod command;
mod expression;
mod likeness;
mod position;
mod prompt;
mod session;
mod show;
mod subject;
mod writes;

use crate::{
    console::Console,
    error::Result,
    program::Legend,
    replay::Divergence,
    run::{Plan, Run, Storage},
};
pub use command::is_step;
use session::{Motion, Session};
use subject::{Rebuilt, Subject};

/// Where commands come from.
pub trait Keyboard {
    /// The next line, or `None` at the end.
    fn line(&mut self) -> Result<Option<String>>;
}

/// Obeys commands until `quit` or their end, and gives how many were refused. It stops at `divergence` too.
pub fn debug(
    plan: &Plan,
    divergence: Option<&Divergence>,
    keyboard: &mut dyn Keyboard,
    console: &mut dyn Console,
) -> Result<usize> {
    let rebuilt = Rebuilt::of(plan, console)?;
    let program = rebuilt.plan.program()?;
    let legend = Legend::of(&program)?;
    let subject = Subject::new(&rebuilt, program, &legend);
    let (mut session, mut storage) =
        (Session::new(&subject, divergence, keyboard, console), Storage::default());
    loop {
        let mut run = Run::new(&rebuilt.plan, &mut storage)?;
        session.begin(&run);
        while !matches!(session.motion, Motion::Restart(_) | Motion::Quit) {
            run.advance(&mut session);
            session.end_frame(&run);
        }
        if session.motion == Motion::Quit {
            return session.finish();
        }
    }
}
