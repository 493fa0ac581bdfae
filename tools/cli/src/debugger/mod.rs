//! The line debugger: a front end of the debugger's core that reads commands and prints answers.

mod command;
mod prompt;

use camwheel_lab::{
    console::Console,
    debug::{Debugger, show},
    error::Result,
    replay::Divergence,
    run::{Plan, Signature},
};

pub use command::is_step;
use prompt::Prompt;

/// Where commands come from.
pub trait Keyboard {
    /// The next line, or `None` at the end.
    fn line(&mut self) -> Result<Option<String>>;
}

/// Obeys commands until `quit` or their end, and gives how many were refused.
pub fn debug(
    debugger: &Debugger,
    keyboard: &mut dyn Keyboard,
    console: &mut dyn Console,
) -> Result<usize> {
    let mut prompt = Prompt::new(keyboard, console);
    debugger.run(&mut prompt).map(|()| prompt.refused)
}

/// A debugger that stops at a replay's divergence and its finding too. The user is told what to expect.
pub fn prepare(
    plan: &Plan,
    divergence: Option<&Divergence>,
    finding: Option<&Signature>,
    console: &mut dyn Console,
) -> Result<Debugger> {
    if let Some(divergence) = divergence {
        console.note(format_args!("{divergence}; `continue` stops there"));
    }
    let mut debugger = Debugger::new(plan, divergence.cloned())?;
    if let Some(suspicion) = finding.filter(|finding| finding.class.is_suspicion())
        && let Some(found) = debugger.suspect(plan, suspicion)?
    {
        console.note(format_args!("{}; `continue` stops there", found.incident.message));
    }
    if let Some(limitation) = debugger.limitation() {
        console.note(show::limitation(limitation));
    }
    Ok(debugger)
}
