//! Playing a run to its end, in front of the user.

use camwheel_lab::{
    console::Console,
    error::Result,
    run::{Checker, Ending, Run},
};
use camwheel_runtime::{LogMessage, Observer};

/// Shows progress and the program's logs.
pub fn play<'a, O: Observer>(
    run: &mut Run<'a>,
    observers: &mut O,
    checker: Option<&mut Checker<'_>>,
    console: &mut dyn Console,
    mut end_frame: impl FnMut(&Run<'a>, &mut O) -> Result,
) -> Result<Ending<'a>> {
    let progress = crate::terminal::progress(run.last_frame().into(), "frames")?;
    let print = |message: LogMessage<'_>| progress.suspend(|| console.log(message));
    let mut end_frame = |run: &Run<'a>, observers: &mut O| {
        progress.set_position(run.world().frame().into());
        end_frame(run, observers)
    };
    // An absent checker must not be among the observers, since it would have every instruction watched.
    let ending = match checker {
        None => run.play_out_aloud(observers, print, end_frame),
        Some(checker) => {
            run.play_out_aloud(&mut (observers, checker), print, |run, (observers, checker)| {
                checker.end_frame(run);
                end_frame(run, observers)
            })
        }
    };
    progress.finish_and_clear();
    ending
}
