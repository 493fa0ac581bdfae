//! `camwheel debug`.

use std::io::{self, IsTerminal};

use camwheel::{
    console::Console,
    debug::{Keyboard, debug, is_step},
    error::{Error, Result},
    files::BYTE_ORDER_MARK,
};
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use super::setup::Subject;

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
    pub fn run(self, console: &mut Console) -> Result {
        let (target, _) = self.subject.open(console)?;
        let editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())
            .map_err(Error::unable)?;
        let mut terminal = Terminal {
            editor,
            is_interactive: io::stdin().is_terminal(),
            last_step: String::new(),
        };
        match debug(&target.plan, &mut terminal, console)? {
            refused @ 1.. if !terminal.is_interactive => {
                Err(Error::unable(format_args!("commands refused: {refused}")))
            }
            _ => Ok(()),
        }
    }
}

struct Terminal {
    editor: DefaultEditor,
    is_interactive: bool,
    last_step: String,
}

impl Keyboard for Terminal {
    fn line(&mut self) -> Result<Option<String>> {
        let line = match self.editor.readline(if self.is_interactive { "(camwheel) " } else { "" })
        {
            Ok(line) => line.trim_start_matches(BYTE_ORDER_MARK).trim().to_owned(),
            Err(ReadlineError::Interrupted) => return Ok(Some(String::new())),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(error) => {
                return Err(Error::unable(format_args!("cannot read a command: {error}")));
            }
        };
        if line.is_empty() {
            return Ok(Some(self.last_step.clone()));
        }
        self.last_step =
            if self.is_interactive && is_step(&line) { line.clone() } else { String::new() };
        Ok(Some(line))
    }
}
