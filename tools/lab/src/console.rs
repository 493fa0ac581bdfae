//! Where results and messages go. The command line gives them to a terminal, and a test to a [`Transcript`].

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use camwheel_compiler::Diagnostics;
use camwheel_runtime::LogMessage;
use serde::Serialize;

use crate::error::{Error, Result};

/// For a heading among the results: `writeln!(console, "{HEADING}Totals{HEADING:#}")`.
pub const HEADING: Style = Style::new().bold();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const LOG: Style = AnsiColor::Green.on_default();
const WARNING: Style = AnsiColor::BrightYellow.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

/// A command's way to its user. `writeln!(console, …)?` prints a result. The text may hold ANSI styles.
pub trait Console {
    /// Prints a result. `write!` and `writeln!` call this.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result;

    /// Prints a line, or several, apart from the results.
    fn write_message(&mut self, text: fmt::Arguments<'_>);

    /// Prints a compiler's errors or warnings, if there are any.
    fn write_diagnostics(&mut self, diagnostics: &Diagnostics) {
        if !diagnostics.is_empty() {
            self.write_message(format_args!("{}", diagnostics.styled()));
        }
    }

    /// Sends on the results so far.
    fn flush(&mut self) -> Result {
        Ok(())
    }

    /// Whether the results' reader has gone, so that a command which only prints may as well end.
    fn is_closed(&self) -> bool {
        false
    }
}

impl dyn Console + '_ {
    /// Prints a result as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Result {
        writeln!(self, "{}", serde_json::to_string(value).map_err(Error::unable)?)
    }

    /// Tells the user something that is neither a result nor a failure.
    pub fn note(&mut self, text: impl fmt::Display) {
        self.message(format_args!("{NOTE}note{NOTE:#}: {text}"));
    }

    /// Prints what a `log` statement says.
    pub fn log(&mut self, message: LogMessage<'_>) {
        // Whole, since it is made a character at a time and stderr has no buffer.
        self.message(format!("{LOG}log{LOG:#}: {message}"));
    }

    /// Tells the user of what looks wrong, and fails nothing.
    pub fn warning(&mut self, text: impl fmt::Display) {
        self.message(format_args!("{WARNING}warning{WARNING:#}: {text}"));
    }

    /// Reports a failure.
    pub fn error(&mut self, text: impl fmt::Display) {
        self.message(format_args!("{ERROR}error{ERROR:#}: {text}"));
    }

    /// Reports why a command, or a step of one, has stopped.
    pub fn report(&mut self, error: &Error) {
        match error {
            Error::Message(_, text) => self.error(text.trim_end()),
            Error::Report(_, mistakes) => self.write_diagnostics(mistakes),
        }
    }

    /// Prints a message as it is.
    pub fn message(&mut self, text: impl fmt::Display) {
        self.write_message(format_args!("{text}"));
    }
}

/// A console that keeps what it is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Transcript {
    /// The results.
    pub results: String,
    /// The warnings, notes and errors.
    pub messages: String,
}

impl Console for Transcript {
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.results.write_fmt(text).map_err(Error::unable)
    }

    fn write_message(&mut self, text: fmt::Arguments<'_>) {
        self.messages += &format!("{text}\n");
    }
}

/// The width of a column of names, or `None` if there are none. One long name does not widen it without end.
pub fn column_width<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    const WIDEST: usize = 60;
    names.into_iter().map(|name| name.chars().count().min(WIDEST)).max()
}
