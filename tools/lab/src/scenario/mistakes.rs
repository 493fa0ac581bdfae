//! The mistakes of one scenario, to be shown together.

use std::ops::Range;

use camwheel_compiler::{Diagnostics, Source, limits::MAX_DIAGNOSTICS};

use crate::error::{Error, Result, Status};

/// Bytes of a file.
pub type Span = Range<usize>;

#[derive(Default)]
pub struct Mistakes {
    /// Each with the offset, in its own file, by which it is sorted.
    reports: Vec<(usize, Diagnostics)>,
    is_unreadable: bool,
}

impl Mistakes {
    pub fn add(&mut self, file: &Source, span: Span, message: &str, help: &str) {
        // One more than are shown tells that there are more.
        if self.reports.len() <= MAX_DIAGNOSTICS {
            self.reports.push((span.start, Diagnostics::error_in(file, span, message, help)));
        }
    }

    /// Takes in the errors of a compiler, which go last.
    pub fn absorb(&mut self, errors: Diagnostics) {
        self.is_unreadable |= errors.is_limit();
        self.reports.push((usize::MAX, errors));
    }

    /// Some of the scenario could not be examined at all.
    pub fn mark_unreadable(&mut self) {
        self.is_unreadable = true;
    }

    pub fn into_result(mut self) -> Result {
        if self.reports.is_empty() {
            return Ok(());
        }
        self.reports.sort_by_key(|&(offset, _)| offset);
        let status = if self.is_unreadable { Status::Unable } else { Status::Wrong };
        Err(Error::Report(
            status,
            Diagnostics::joined(self.reports.into_iter().map(|(_, report)| report)),
        ))
    }
}
