//! `camwheel debug`.

use std::io::{self, BufRead, BufReader, IsTerminal};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    files,
};
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use super::setup::{Opened, Subject};
use crate::debugger::{Keyboard, debug, is_step, prepare};

const EXAMPLES: &str = "\
Examples:
  camwheel debug game.ctl
  camwheel debug findings/stale-5d0c11aa.replay
  printf 'goto 30\\nwhy 2.x\\n' | camwheel debug fountain";

/// Step through a run, forward and back; `help` lists its commands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let Opened { target, divergence, finding } = self.subject.open(lab, console)?;
        let debugger = prepare(&target.plan, divergence.as_ref(), finding.as_ref(), console)?;
        let is_interactive = io::stdin().is_terminal();
        let mut keyboard: Box<dyn Keyboard> = if is_interactive {
            let config = Config::builder().auto_add_history(true).build();
            let editor = DefaultEditor::with_config(config).map_err(Error::unable)?;
            Box::new(Terminal { editor, last_step: String::new() })
        } else {
            Box::new(Piped(BufReader::new(files::decoded(io::stdin())).lines()))
        };
        match debug(&debugger, &mut *keyboard, console)? {
            refused @ 1.. if !is_interactive => {
                Err(Error::unable(format_args!("commands refused: {refused}")))
            }
            _ => divergence.map_or(Ok(()), |divergence| Err(divergence.into())),
        }
    }
}

/// Commands from a file or a pipe.
struct Piped<R>(io::Lines<R>);

impl<R: BufRead> Keyboard for Piped<R> {
    fn line(&mut self) -> Result<Option<String>> {
        self.0.next().transpose().map_err(unreadable)
    }
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::unable(format_args!("cannot read a command: {error}"))
}

struct Terminal {
    editor: DefaultEditor,
    last_step: String,
}

impl Keyboard for Terminal {
    fn line(&mut self) -> Result<Option<String>> {
        let line = match self.editor.readline("(camwheel) ") {
            Ok(line) => line.trim().to_owned(),
            Err(ReadlineError::Interrupted) => return Ok(Some(String::new())),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(error) => return Err(unreadable(error)),
        };
        if line.is_empty() {
            return Ok(Some(self.last_step.clone()));
        }
        self.last_step = if is_step(&line) { line.clone() } else { String::new() };
        Ok(Some(line))
    }
}
