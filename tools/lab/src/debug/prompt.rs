//! Obeying commands while the run is stopped.

use clap::Parser;

use super::{
    breakpoints::{Breakpoint, Trigger, split_condition},
    command::{Command, Count},
    expression::{Home, Located, Scope},
    session::{Motion, Session},
    show,
    subject::LineId,
    writes::{last_write, writer},
};
use crate::{
    error::{Error, Result},
    program::Scalar,
    suggestion,
};

const TOPICS: [&str; 5] = ["locals", "globals", "pool", "threads", "breakpoints"];

/// What a command comes to.
enum Reply {
    Say(String),
    Go(Motion),
}

impl Session<'_> {
    /// Takes commands until one sets the run moving.
    pub fn prompt(&mut self, scope: Scope<'_>) -> Result {
        self.motion = loop {
            self.console.flush()?;
            let Some(line) = self.keyboard.line()? else { break Motion::Quit };
            let words: Vec<&str> =
                line.split('#').next().unwrap_or_default().split_whitespace().collect();
            let reply = match Command::try_parse_from(&words) {
                _ if words.is_empty() => continue,
                Ok(command) => self.obey(command, &scope),
                Err(help) if !help.use_stderr() => Ok(Reply::Say(help.to_string())),
                Err(error) => {
                    let error = error.to_string().replace("subcommand", "command");
                    let lines = error
                        .trim_start_matches("error: ")
                        .lines()
                        .take_while(|line| !line.starts_with(['U', 'F']));
                    Err(Error::unable(format_args!(
                        "{}; try `help`",
                        Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
                    )))
                }
            };
            match reply {
                Ok(Reply::Go(motion)) => break motion,
                Ok(Reply::Say(text)) => writeln!(self.console, "{}", text.trim_end())?,
                Err(refusal) => {
                    self.refused += 1;
                    self.console.error(refusal);
                }
            }
        };
        Ok(())
    }

    fn obey(&mut self, command: Command, scope: &Scope<'_>) -> Result<Reply> {
        let (frame, depth) = (scope.world.frame(), self.position.calls.len());
        let next_to_end = self.finished.map_or(0, |finished| finished + 1);
        let line = scope.at.and_then(|at| self.subject.lines[usize::from(at.0)]);
        let file = line.map_or(0, |line| line.file);
        let is_over = self.is_over;
        let forward = |motion| {
            if is_over {
                Reply::Say("the run has ended; `back`, `goto` or `run` goes on".to_owned())
            } else {
                Reply::Go(motion)
            }
        };
        Ok(match command {
            Command::Continue => forward(Motion::Continue),
            Command::Step(Count { count }) => forward(Motion::Lines(count, usize::MAX)),
            Command::Next(Count { count }) => forward(Motion::Lines(count, depth.max(1))),
            Command::Finish => forward(Motion::Lines(1, depth.max(2) - 1)),
            Command::Update(Count { count }) => forward(Motion::Updates(count)),
            Command::Frame(Count { count }) => {
                forward(Motion::Frame(next_to_end.max(1).saturating_add(count - 1)))
            }
            Command::Goto { frame } if frame >= next_to_end => forward(Motion::Skip(frame)),
            Command::Goto { frame } => Reply::Go(Motion::Restart(Some(frame))),
            Command::Back(Count { count }) => {
                Reply::Go(Motion::Restart(Some(frame.saturating_sub(count))))
            }
            Command::Run => Reply::Go(Motion::Restart(None)),
            Command::Quit => Reply::Go(Motion::Quit),
            Command::Break { place } => {
                let (place, condition) = split_condition(&place, scope)?;
                let (trigger, description) = Trigger::parse(&place, self.subject, file)?;
                self.add(trigger, description, condition)
            }
            Command::Watch { value } => {
                let (value, condition) = split_condition(&value, scope)?;
                let watched = word_of_state(&value.concat(), scope)?;
                let latest = watched.home.read(scope.world);
                self.add(
                    Trigger::Change(watched, latest),
                    format!("changes of {}", value.concat()),
                    condition,
                )
            }
            Command::Delete { numbers } => {
                if let Some(unknown) = numbers
                    .iter()
                    .find(|&&number| self.breakpoints.iter().all(|known| known.number != number))
                {
                    return Err(Error::unable(format_args!("there is no breakpoint {unknown}")));
                }
                self.breakpoints.retain(|breakpoint| {
                    !numbers.is_empty() && !numbers.contains(&breakpoint.number)
                });
                Reply::Say(format!("breakpoints left: {}", self.breakpoints.len()))
            }
            Command::Print { value }
                if TOPICS.contains(&&*value) && scope.locate(&value).is_err() =>
            {
                self.info(&value, scope)?
            }
            Command::Print { value } => Reply::Say(show::value(scope, &value)?),
            Command::Why { value } => Reply::Say(self.why(&value, scope)?),
            Command::Info { topic } => self.info(&topic, scope)?,
            Command::List { place } => {
                let named = place.map(|place| {
                    self.subject
                        .line_named(&place, file)
                        .ok_or_else(|| Error::unable("write [FILE:]LINE"))?
                });
                Reply::Say(show::source(
                    self.subject,
                    named.transpose()?.or(line).unwrap_or(LineId { file, number: 1 }),
                )?)
            }
            Command::Backtrace => Reply::Say(show::calls(self.subject, &self.position.calls)),
        })
    }

    fn add(
        &mut self,
        trigger: Trigger,
        mut description: String,
        condition: Option<String>,
    ) -> Reply {
        description.extend(condition.iter().map(|condition| format!(" if {condition}")));
        self.breakpoints_made += 1;
        let said = format!("breakpoint {} is set: {description}", self.breakpoints_made);
        self.breakpoints.push(Breakpoint {
            number: self.breakpoints_made,
            description,
            trigger,
            condition,
        });
        Reply::Say(said)
    }

    fn info(&self, topic: &str, scope: &Scope<'_>) -> Result<Reply> {
        let lines = match TOPICS.into_iter().find(|known| known.starts_with(topic)) {
            Some("locals") => show::locals(scope)?,
            Some("globals") => show::globals(scope)?,
            Some("pool") => show::pool(scope),
            Some("threads") => self.threads.clone(),
            Some(_) => self
                .breakpoints
                .iter()
                .map(|breakpoint| format!("{}  {}", breakpoint.number, breakpoint.description))
                .collect(),
            None => {
                return Err(Error::unable(format_args!(
                    "there is no topic `{topic}`; {}",
                    suggestion::hint(topic, TOPICS).unwrap_or_default()
                )));
            }
        };
        Ok(Reply::Say(if lines.is_empty() {
            "there are none".to_owned()
        } else {
            lines.join("\n")
        }))
    }

    fn why(&self, name: &str, scope: &Scope<'_>) -> Result<String> {
        let word = word_of_state(name, scope)?;
        let now = format!("{name} = {}", word.show(scope.world));
        let Some(write) = last_write(self.subject, word.home, self.position.moment)? else {
            return Ok(format!("{now}, and nothing has written it"));
        };
        let (frame, by) = (write.frame, writer(self.subject, write.at));
        Ok(match write.verb {
            "written" => format!(
                "{now}, and was {}\n  written in frame {frame} {by}",
                Scalar::within(scope.world, word.value_type, write.before)
            ),
            verb => format!("{now}, since its entity was {verb}\n  in frame {frame} {by}"),
        })
    }
}

fn word_of_state(name: &str, scope: &Scope<'_>) -> Result<Located> {
    match scope.locate(name)? {
        Located { home: Home::Register(_) | Home::Known(_), .. } => {
            Err(Error::unable(format_args!("`{name}` is not a field or a global")))
        }
        Located { dimensions, .. } if !dimensions.is_empty() => {
            Err(Error::unable(format_args!("name one element, such as `{name}[0]`")))
        }
        word => Ok(word),
    }
}
