//! Playing a run to its end.

use camwheel_runtime::{LogMessage, Observer};

use super::{Ending, Run};
use crate::error::Result;

impl<'a> Run<'a> {
    /// Plays the rest of the run, unwatched.
    pub fn finish(&mut self) -> Ending<'a> {
        loop {
            if let Some(ending) = self.advance(&mut ()) {
                return ending;
            }
        }
    }

    /// Plays the rest of the run, and calls `end_frame` after `start` and each frame. It stops at the first error, and
    /// refuses a run that [passes the limit](Self::check_limit).
    pub fn play_out<O: Observer>(
        &mut self,
        observers: &mut O,
        end_frame: impl FnMut(&Self, &mut O) -> Result,
    ) -> Result<Ending<'a>> {
        self.play_out_by(|run, observers| run.advance(observers), observers, end_frame)
    }

    /// The same, and hands `hear` what the program's `log` statements say.
    pub fn play_out_aloud<O: Observer>(
        &mut self,
        observers: &mut O,
        mut hear: impl FnMut(LogMessage<'_>),
        end_frame: impl FnMut(&Self, &mut O) -> Result,
    ) -> Result<Ending<'a>> {
        self.play_out_by(
            |run, observers| run.advance_aloud(observers, &mut hear),
            observers,
            end_frame,
        )
    }

    fn play_out_by<O>(
        &mut self,
        mut advance: impl FnMut(&mut Self, &mut O) -> Option<Ending<'a>>,
        observers: &mut O,
        mut end_frame: impl FnMut(&Self, &mut O) -> Result,
    ) -> Result<Ending<'a>> {
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            advance(self, observers);
            self.check_limit()?;
            end_frame(self, observers)?;
        }
    }
}
