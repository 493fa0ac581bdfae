//! Playing a run to its end, in front of the user.

use camwheel_lab::{
    console::Console,
    error::Result,
    run::{Checker, Class, Ending, Finding, Run},
};
use camwheel_runtime::{LogMessage, Observer};

/// Shows progress and the program's logs. Gives the ending, and what `checker` found other than known quirks.
pub fn play<'a, O: Observer>(
    run: &mut Run<'a>,
    observers: &mut O,
    mut checker: Option<Checker<'_>>,
    console: &mut dyn Console,
    mut end_frame: impl FnMut(&Run<'a>, &mut O) -> Result,
) -> Result<(Ending<'a>, Vec<Finding>)> {
    let progress = crate::terminal::progress(run.last_frame().into(), "frames")?;
    let ending = loop {
        progress.set_position(run.world().frame().into());
        if let Some(ending) = run.ending() {
            break ending;
        }
        let print = |message: LogMessage<'_>| progress.suspend(|| console.log(message));
        if let Some(checker) = &mut checker {
            run.advance_aloud(&mut (&mut *observers, &mut *checker), print);
            checker.end_frame(run);
        } else {
            run.advance_aloud(observers, print);
        }
        run.check_limit()?;
        end_frame(run, observers)?;
    };
    progress.finish_and_clear();
    let mut findings = checker.map(|checker| checker.findings().to_vec()).unwrap_or_default();
    findings.retain(|Finding { signature, .. }| {
        signature.class != Class::Quirk && !signature.class.is_suspicion()
    });
    Ok((ending, findings))
}
