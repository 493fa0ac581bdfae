//! Reasons to stop.

use camwheel_runtime::{CodeIndex, EventId};

use super::{
    expression::{Located, Scope},
    subject::{LineId, Subject},
};
use crate::{
    error::{Error, Result},
    suggestion,
};

pub struct Breakpoint {
    pub number: usize,
    /// As it was asked for, condition and all.
    pub description: String,
    pub trigger: Trigger,
    pub condition: Option<String>,
}

pub enum Trigger {
    Line(LineId),
    /// The first instructions of states or routines. A state with no code shares its controller's, so needs its number.
    Code(Vec<(CodeIndex, Option<u8>)>),
    Event(EventId),
    Frame(u32),
    /// A word, and its latest value.
    Change(Located, i32),
}

/// Parts `PLACE if CONDITION`.
pub fn split_condition(
    words: &[String],
    scope: &Scope<'_>,
) -> Result<(Vec<String>, Option<String>)> {
    let Some(at) = words.iter().position(|word| word == "if") else {
        return Ok((words.to_vec(), None));
    };
    let condition = words[at + 1..].join(" ");
    scope.vet(&condition).map(|()| (words[..at].to_vec(), Some(condition)))
}

impl Trigger {
    /// Reads a place, and says what it came to.
    pub fn parse(
        words: &[String],
        subject: &Subject<'_>,
        current_file: u32,
    ) -> Result<(Self, String)> {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (name, found) = match words[..] {
            ["frame", number] => {
                let frame = number.parse().map_err(|_| {
                    Error::unable(format_args!("`{number}` is not a frame's number"))
                })?;
                return Ok((Self::Frame(frame), format!("frame {frame}")));
            }
            ["event", name] => (name, Self::event(name, subject)),
            ["state", name] => (name, Self::code(name, subject)),
            [place] => match subject.line_named(place, current_file) {
                Some(line) => return Self::line(line?, subject),
                None => (place, Self::code(place, subject).or_else(|| Self::event(place, subject))),
            },
            _ => {
                return Err(Error::unable(
                    "write a line, a state, a controller, a function, `event NAME` or `frame N`",
                ));
            }
        };
        found.map(|trigger| (trigger, words.join(" "))).ok_or_else(|| {
            let states = subject.legend.debug.states.iter().map(|state| state.name.as_str());
            let names = states
                .chain(subject.routines().map(|(name, _)| name))
                .chain(subject.legend.events.iter().map(|event| event.name));
            let hint = suggestion::hint(name.rsplit('.').next().unwrap_or(name), names)
                .map(|hint| format!("; {hint}"))
                .unwrap_or_default();
            Error::unable(format_args!(
                "no state, controller, function or event is called `{name}`{hint}"
            ))
        })
    }

    /// That line or, if it has no code, the next that has.
    fn line(wanted: LineId, subject: &Subject<'_>) -> Result<(Self, String)> {
        let debug = &subject.legend.debug;
        if let Some(state) = debug
            .states
            .iter()
            .find(|state| (state.file, state.line) == (wanted.file, wanted.number))
        {
            let name = format!("{}.{}", state.controller, state.name);
            return Self::parse(&[name], subject, wanted.file);
        }
        let lines = (0..=u16::MAX)
            .zip(&subject.lines)
            .filter_map(|(at, line)| Some(((*line)?, CodeIndex(at))));
        let found = lines
            .filter(|(line, _)| line.file == wanted.file && line.number >= wanted.number)
            .min();
        let (line, at) = found.ok_or_else(|| {
            Error::unable(format_args!("there is no code at or after line {}", wanted.number))
        })?;
        Ok((Self::Line(line), subject.place(at)))
    }

    fn code(name: &str, subject: &Subject<'_>) -> Option<Self> {
        let is_shared = |at: CodeIndex| subject.program.image().routine(at).is_some();
        let states = subject.states_named(name).map(|state| {
            (CodeIndex(state.start), state.number.filter(|_| is_shared(CodeIndex(state.start))))
        });
        let first_line = |CodeIndex(start)| {
            CodeIndex(
                start
                    + subject.lines[start.into()..].iter().position(Option::is_some).unwrap_or(0)
                        as u16,
            )
        };
        let routines = subject
            .routines()
            .filter(|(routine, _)| *routine == name)
            .map(|(_, start)| (first_line(start), None));
        Some(states.chain(routines).collect::<Vec<_>>())
            .filter(|starts| !starts.is_empty())
            .map(Self::Code)
    }

    fn event(name: &str, subject: &Subject<'_>) -> Option<Self> {
        subject
            .legend
            .events
            .iter()
            .position(|event| event.name == name)
            .map(|id| Self::Event(EventId(id as u16)))
    }
}
