//! Obeying typed commands while the run is stopped.

use std::collections::BTreeMap;

use camwheel_lab::{
    console::Console,
    debug::{BreakpointId, Command, Expression, FrontEnd, Paused, Place, Stop, read, show},
    error::{Error, Result},
    suggestion,
};
use camwheel_runtime::{LogMessage, ValueType};
use clap::Parser;

use super::{
    Keyboard,
    command::{Count, Typed},
};

const TOPICS: [&str; 5] = ["locals", "globals", "pool", "threads", "breakpoints"];

pub struct Prompt<'a> {
    keyboard: &'a mut dyn Keyboard,
    console: &'a mut dyn Console,
    /// Each breakpoint as it was asked for, condition and all.
    descriptions: BTreeMap<BreakpointId, String>,
    pub refused: usize,
}

/// What a command comes to.
enum Reply {
    Say(String),
    Go(Command),
}

impl FrontEnd for Prompt<'_> {
    fn logged(&mut self, message: LogMessage<'_>) {
        self.console.log(message);
    }

    /// Takes commands until one sets the run moving.
    fn stopped(&mut self, stop: &Stop, paused: &mut Paused<'_>) -> Result<Command> {
        writeln!(self.console, "{}", show::stop(stop, paused))?;
        loop {
            self.console.flush()?;
            let Some(line) = self.keyboard.line()? else { return Ok(Command::Quit) };
            let words: Vec<&str> =
                line.split('#').next().unwrap_or_default().split_whitespace().collect();
            let reply = match Typed::try_parse_from(&words) {
                _ if words.is_empty() => continue,
                Ok(typed) => self.obey(typed, paused),
                Err(help) if !help.use_stderr() => Ok(Reply::Say(help.to_string())),
                Err(error) => Err(misuse(&error)),
            };
            match reply {
                Ok(Reply::Go(command)) if paused.can(command) => return Ok(command),
                Ok(Reply::Go(_)) => {
                    writeln!(self.console, "the run has ended; `back`, `goto` or `run` goes on")?;
                }
                Ok(Reply::Say(text)) => writeln!(self.console, "{}", text.trim_end())?,
                Err(refusal) => {
                    self.refused += 1;
                    self.console.error(refusal);
                }
            }
        }
    }
}

impl<'a> Prompt<'a> {
    pub fn new(keyboard: &'a mut dyn Keyboard, console: &'a mut dyn Console) -> Self {
        Self { keyboard, console, descriptions: BTreeMap::new(), refused: 0 }
    }

    fn obey(&mut self, typed: Typed, paused: &mut Paused<'_>) -> Result<Reply> {
        use Reply::{Go, Say};
        Ok(match typed {
            Typed::Continue => Go(Command::Continue),
            Typed::Step(Count { count }) => Go(Command::Step(count)),
            Typed::Next(Count { count }) => Go(Command::Next(count)),
            Typed::Op(_) | Typed::OpBack(_) if !paused.has_scripts() => {
                return Err(Error::unable("the program describes no script format"));
            }
            Typed::Op(Count { count }) => Go(Command::ScriptStep(count)),
            Typed::OpBack(Count { count }) => Go(Command::ScriptBack(count)),
            Typed::Finish => Go(Command::Finish),
            Typed::Update(Count { count }) => Go(Command::Update(count)),
            Typed::Frame(Count { count }) => Go(Command::Frame(count)),
            Typed::Goto { frame } => Go(Command::Goto(frame)),
            Typed::Back(Count { count }) => Go(Command::Back(count)),
            Typed::Run => Go(Command::Restart),
            Typed::Quit => Go(Command::Quit),
            Typed::Break { place } => {
                let (words, condition) = split_condition(&place);
                Say(self.add(read::place(words, paused)?, &words.join(" "), condition, paused)?)
            }
            Typed::Watch { value } => {
                let (words, condition) = split_condition(&value);
                let value = words.join(" ");
                Say(self.add(Place::Change(value.parse()?), &value, condition, paused)?)
            }
            Typed::Delete { numbers } => {
                let mut ids = Vec::from_iter(numbers.into_iter().map(BreakpointId));
                if ids.is_empty() {
                    ids.extend(paused.breakpoints().map(|breakpoint| breakpoint.id));
                }
                paused.remove_breakpoints(&ids)?;
                Say(format!("breakpoints left: {}", paused.breakpoints().count()))
            }
            Typed::Print { value } => Say(self.print(&value.join(" "), paused)?),
            Typed::Why { value } => {
                let name = value.join(" ");
                Say(show::history(&name, &paused.why(&name.parse()?)?, paused))
            }
            Typed::Info { topic } => Say(self.info(&topic, paused)?),
            Typed::List { place } => {
                let unread = || Err(Error::unable("write [FILE:]LINE"));
                let named = place.map(|place| read::line(&place, paused).unwrap_or_else(unread));
                Say(show::source(named.transpose()?.unwrap_or(read::current_line(paused)), paused)?)
            }
            Typed::Script { place } => {
                let (format, address) = read::script_place(&place)?;
                Say(show::script(format.as_deref(), address, paused)?)
            }
            Typed::Backtrace => Say(show::stack(paused)),
        })
    }

    fn add(
        &mut self,
        place: Place,
        typed: &str,
        condition: Option<String>,
        paused: &mut Paused<'_>,
    ) -> Result<String> {
        let is_line = matches!(place, Place::Line(_));
        let set =
            paused.add_breakpoint(place, condition.as_deref().map(str::parse).transpose()?)?;
        let mut description = match (set.place, set.site) {
            (Place::Line(_), Some(site)) => show::site(site, paused),
            (Place::Code(state), _) if is_line => state,
            (Place::Change(_), _) => format!("changes of {typed}"),
            _ => typed.to_owned(),
        };
        description.extend(condition.map(|condition| format!(" if {condition}")));
        let said = format!("breakpoint {} is set: {description}", set.id.0);
        self.descriptions.insert(set.id, description);
        Ok(said)
    }

    /// A ref, or a slot's number, is shown with all the fields in that slot.
    fn print(&self, text: &str, paused: &Paused<'_>) -> Result<String> {
        let expression: Expression = text.parse()?;
        if let Expression::Literal(ValueType::I32, _) = expression {
            return show::slot(&paused.slot(&expression, 0)?, paused);
        }
        let value = match paused.evaluate(&expression, 0) {
            Err(_) if TOPICS.contains(&text) => return self.info(text, paused),
            value => value?,
        };
        Ok(match value.slot().and_then(|_| paused.slot(&expression, 0).ok()) {
            Some(slot) => format!("{text} = {value}\n{}", show::slot(&slot, paused)?),
            None => format!("{text} = {value}"),
        })
    }

    fn info(&self, topic: &str, paused: &Paused<'_>) -> Result<String> {
        let lines: Vec<String> = match TOPICS.into_iter().find(|known| known.starts_with(topic)) {
            Some("locals") => paused.locals(0).iter().map(show::binding).collect(),
            Some("globals") => paused.globals().iter().map(show::binding).collect(),
            Some("pool") => paused.pools().iter().flat_map(show::pool).collect(),
            Some("threads") => {
                let declared = paused.script_threads();
                paused.threads().iter().cloned().chain(declared.iter().map(show::thread)).collect()
            }
            Some(_) => paused
                .breakpoints()
                .map(|breakpoint| {
                    format!("{}  {}", breakpoint.id.0, self.descriptions[&breakpoint.id])
                })
                .collect(),
            None => {
                let hint = suggestion::hint(topic, TOPICS).unwrap_or_default();
                return Err(Error::unable(format_args!("there is no topic `{topic}`; {hint}")));
            }
        };
        Ok(if lines.is_empty() { "there are none".to_owned() } else { lines.join("\n") })
    }
}

/// The parser's complaint on one line, without its usage and its advice on flags.
fn misuse(error: &clap::Error) -> Error {
    let error = error.to_string().replace("subcommand", "command");
    let lines = error
        .trim_start_matches("error: ")
        .lines()
        .take_while(|line| !line.starts_with(['U', 'F']));
    let words = Vec::from_iter(lines.flat_map(str::split_whitespace));
    Error::unable(format_args!("{}; try `help`", words.join(" ")))
}

/// Parts `PLACE if CONDITION`.
fn split_condition(words: &[String]) -> (&[String], Option<String>) {
    match words.iter().position(|word| word == "if") {
        Some(at) => (&words[..at], Some(words[at + 1..].join(" "))),
        None => (words, None),
    }
}
