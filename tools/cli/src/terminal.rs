//! Results go to stdout and messages to stderr. Colours are dropped unless a terminal wants them.

use std::{
    fmt,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use camwheel_lab::{Error, Result, console::Console, files::UntilClosed};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The process's own stdout and stderr. Unlike `println!` it never panics, and a closed pipe is no failure.
pub struct Terminal {
    results: BufWriter<UntilClosed<anstream::Stdout>>,
}

impl Terminal {
    pub fn new() -> Self {
        Self { results: BufWriter::new(UntilClosed::new(anstream::stdout())) }
    }

    /// Reports how the command ended, and gives its exit status.
    pub fn finish(mut self, result: Result) -> ExitCode {
        let console: &mut dyn Console = &mut self;
        let Err(error) = result.and(console.flush()) else { return ExitCode::SUCCESS };
        console.report(&error);
        ExitCode::from(error.status() as u8)
    }
}

impl Console for Terminal {
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.results.write_fmt(text).map_err(output_error)
    }

    fn write_message(&mut self, text: fmt::Arguments<'_>) {
        // Results that fail to go stay in the buffer, for `finish` to meet again. A failed message has nowhere to go.
        let _ = self.flush();
        let _ = writeln!(anstream::stderr(), "{text}");
    }

    fn flush(&mut self) -> Result {
        self.results.flush().map_err(output_error)
    }

    fn is_closed(&self) -> bool {
        self.results.get_ref().is_closed()
    }
}

fn output_error(error: io::Error) -> Error {
    Error::unable(format_args!("cannot write the results: {error}"))
}

/// Sends the `log` crate's messages to stderr, unless a host has a logger of its own.
pub fn start_logging(is_verbose: bool) {
    let usual = if is_verbose { "info" } else { "off" };
    let mut logger = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or(usual));
    // The commands print the program's `log` statements themselves.
    _ = logger.parse_filters("camwheel::program=off").try_init();
}

/// A bar for long work. It is drawn only if stderr is a terminal.
pub fn progress(length: u64, unit: &str) -> Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).map_err(Error::unable)?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
