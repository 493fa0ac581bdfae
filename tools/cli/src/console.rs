//! Results go to stdout and messages to stderr. Colours are dropped unless a terminal wants them.

use std::{
    fmt,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::{
    error::{Error, Result},
    files::UntilClosed,
};

/// For a heading among the results: `writeln!(console, "{HEADING}Totals{HEADING:#}")`.
pub const HEADING: Style = Style::new().bold();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

/// A command's way to its user. `writeln!(console, …)?` prints a result; unlike `println!`, it never panics,
/// and a closed pipe is no failure.
pub struct Console {
    results: BufWriter<UntilClosed<anstream::Stdout>>,
}

impl Console {
    /// The process's own stdout and stderr.
    pub fn new() -> Self {
        Self { results: BufWriter::new(UntilClosed::new(anstream::stdout())) }
    }

    /// Prints a result. `write!` and `writeln!` call this.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.results.write_fmt(text).map_err(output_error)
    }

    /// Prints a result as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Result {
        serde_json::to_writer(&mut self.results, value)
            .map_err(|error| output_error(error.into()))?;
        writeln!(self)
    }

    /// Sends on the results so far.
    pub fn flush(&mut self) -> Result {
        self.results.flush().map_err(output_error)
    }

    /// Tells the user something that is neither a result nor a failure.
    pub fn note(&mut self, text: impl fmt::Display) {
        self.message(format_args!("{NOTE}note{NOTE:#}: {text}"));
    }

    /// Reports a failure that is not the command's last word.
    pub fn error(&mut self, text: impl fmt::Display) {
        self.message(format_args!("{ERROR}error{ERROR:#}: {text}"));
    }

    /// Prints a line, or several, on stderr as they are.
    pub fn message(&mut self, text: impl fmt::Display) {
        // Results that fail to go stay in the buffer, for `finish` to meet again. A failed message has nowhere to go.
        let _ = self.flush();
        let _ = writeln!(anstream::stderr(), "{text}");
    }

    /// A bar for long work. It is drawn only if stderr is a terminal.
    pub fn progress(&self, length: u64, unit: &str) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}"
        ));
        Ok(ProgressBar::new(length)
            .with_style(style.map_err(Error::unable)?)
            .with_finish(ProgressFinish::AndClear))
    }

    /// Reports how the command ended, and gives its exit status.
    pub fn finish(mut self, result: Result) -> ExitCode {
        let flushed = self.flush();
        let (status, text) = match result.and(flushed) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Error::Message(status, text)) => (status, format!("{ERROR}error{ERROR:#}: {text}")),
            Err(Error::Report(status, text)) => (status, text),
        };
        self.message(text.trim_end());
        ExitCode::from(status as u8)
    }
}

impl Default for Console {
    fn default() -> Self {
        Self::new()
    }
}

fn output_error(error: io::Error) -> Error {
    Error::unable(format_args!("cannot write the results: {error}"))
}

/// The width of a column of names, or `None` if there are none. One long name does not widen it without end.
pub fn column_width<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    const WIDEST: usize = 60;
    names.into_iter().map(|name| name.chars().count().min(WIDEST)).max()
}
