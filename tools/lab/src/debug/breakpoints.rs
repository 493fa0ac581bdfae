//! Breakpoints and watchpoints.

use camwheel_compiler::{debug::DebugState, vocabulary::GroupId};
use camwheel_runtime::{CodeIndex, EventId, ValueType};

use super::{
    Expression, LineId, Reason, Site,
    expression::Scope,
    home::{Home, Located},
    subject::Subject,
};
use crate::{
    error::{Error, Result},
    program::{FormatId, Legend, ScriptAddress},
    suggestion,
};

/// A breakpoint's number, from 1. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BreakpointId(pub usize);

/// Where a breakpoint is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// That line or, if it has no code, the next that has.
    Line(LineId),
    /// The beginning of a controller, a function, a task, a `State` or a `Controller.State`.
    Code(String),
    /// Wherever this event is emitted.
    Event(String),
    /// Code of this name if there is any, or else the event, or else the op.
    Named(String),
    /// Before a script's instruction. With no format it is of any, and with no address it is every one.
    Script {
        /// A format's name.
        format: Option<String>,
        /// In its data.
        address: Option<u32>,
    },
    /// Before every script instruction of an `op` or a `Format.op`.
    Op(String),
    /// The beginning of a frame.
    Frame(u32),
    /// Wherever this word of a field or a global changes. The slot is chosen when the watchpoint is set.
    Change(Expression),
}

/// A breakpoint or a watchpoint that has been set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// Its number.
    pub id: BreakpointId,
    /// As asked for, except that the line which declares a state becomes that state.
    pub place: Place,
    /// The first code at which it stops, if it is on any.
    pub site: Option<Site>,
    /// It stops only if this holds.
    pub condition: Option<Expression>,
}

pub enum Trigger {
    Line(LineId, CodeIndex),
    /// The first instructions of states or routines. A state with no code shares its controller's, so needs its number.
    Code(Vec<(CodeIndex, Option<u8>)>),
    Event(EventId),
    Frame(u32),
    Change(Watched),
    Script(ScriptTrigger),
}

pub enum ScriptTrigger {
    Formats(Vec<FormatId>),
    Addresses(Vec<ScriptAddress>),
    Op(Vec<FormatId>, String),
}

impl ScriptTrigger {
    pub fn is_met(&self, at: ScriptAddress, legend: &Legend<'_>) -> bool {
        match self {
            Self::Formats(formats) => formats.contains(&at.format),
            Self::Addresses(addresses) => addresses.contains(&at),
            Self::Op(formats, name) => {
                formats.contains(&at.format) && legend.script_op(at) == Some(name)
            }
        }
    }
}

pub struct Watched {
    pub home: Home,
    pub value_type: ValueType,
    pub group: Option<GroupId>,
    /// If it is a controller's own field, that field's name.
    own_field: Option<String>,
    pub latest: i32,
}

impl Watched {
    /// A controller's own field is 0 while its slot holds an entity that has no such field there.
    pub fn read(&self, scope: &Scope<'_>) -> i32 {
        let Some((name, slot)) = self.own_field.as_deref().zip(self.home.slot()) else {
            return self.home.read(scope.world);
        };
        let is_it = |(known, field): &(&str, Located<'_>)| {
            *known == name && field.value_type == self.value_type && field.holds(self.home)
        };
        if scope.fields(slot).iter().any(is_it) { self.home.read(scope.world) } else { 0 }
    }
}

#[derive(Default)]
pub struct Breakpoints {
    set: Vec<(Breakpoint, Trigger)>,
    made: usize,
}

impl Breakpoints {
    pub fn all(&self) -> impl Iterator<Item = &Breakpoint> {
        self.set.iter().map(|(breakpoint, _)| breakpoint)
    }

    pub fn add(
        &mut self,
        mut place: Place,
        condition: Option<Expression>,
        scope: &Scope<'_>,
    ) -> Result<Breakpoint> {
        condition.iter().try_for_each(|condition| scope.vet(condition))?;
        let states = &scope.subject.legend.debug.states;
        let declared =
            Vec::from_iter(states.iter().filter(|state| {
                place == Place::Line(LineId { file: state.file, number: state.line })
            }));
        if let [state, ..] = declared[..] {
            // A behaviour's state is one of each controller that has it.
            let owner =
                if declared.len() == 1 { format!("{}.", state.controller) } else { String::new() };
            place = Place::Code(owner + &state.name);
        }
        let trigger = match declared.is_empty() {
            true => Trigger::new(&place, scope)?,
            false => Trigger::Code(declared.iter().map(|it| start_of(it, scope.subject)).collect()),
        };
        let first = match &trigger {
            Trigger::Line(_, at) => Some(*at),
            Trigger::Code(starts) => starts.first().map(|&(at, _)| at),
            _ => None,
        };
        self.made += 1;
        let site = first.map(|at| scope.subject.site(at));
        let breakpoint = Breakpoint { id: BreakpointId(self.made), place, site, condition };
        self.set.push((breakpoint.clone(), trigger));
        Ok(breakpoint)
    }

    pub fn remove(&mut self, ids: &[BreakpointId]) -> Result {
        if let Some(unknown) = ids.iter().find(|&&id| self.all().all(|known| known.id != id)) {
            return Err(Error::unable(format_args!("there is no breakpoint {}", unknown.0)));
        }
        self.set.retain(|(breakpoint, _)| !ids.contains(&breakpoint.id));
        Ok(())
    }

    /// The reason that `is_met` gives for each, if its condition holds. One that cannot be judged stops too.
    pub fn judge(
        &mut self,
        scope: &Scope<'_>,
        mut is_met: impl FnMut(BreakpointId, &mut Trigger) -> Option<Reason>,
    ) -> impl Iterator<Item = Reason> {
        self.set.iter_mut().filter_map(move |(Breakpoint { id, condition, .. }, trigger)| {
            let reason = is_met(*id, trigger)?;
            match condition.as_ref().map_or(Ok(true), |condition| scope.holds(condition)) {
                Ok(holds) => holds.then_some(reason),
                Err(error) => Some(Reason::ConditionFailed(*id, error)),
            }
        })
    }
}

fn start_of(state: &DebugState, subject: &Subject<'_>) -> (CodeIndex, Option<u8>) {
    let start = CodeIndex(state.start);
    (start, state.number.filter(|_| subject.program.image().routine(start).is_some()))
}

impl Trigger {
    fn new(place: &Place, scope: &Scope<'_>) -> Result<Self> {
        let subject = scope.subject;
        let (name, found) = match place {
            Place::Line(line) => return Self::line(*line, subject),
            Place::Frame(frame) => return Ok(Self::Frame(*frame)),
            Place::Script { format, address } => {
                return Ok(Self::Script(match *address {
                    Some(address) => ScriptTrigger::Addresses(
                        subject.script_addresses(format.as_deref(), address)?,
                    ),
                    None => ScriptTrigger::Formats(subject.formats_named(format.as_deref())?),
                }));
            }
            Place::Op(name) => return Self::op(name, subject),
            Place::Change(expression) => {
                let word = scope.word_of_state(expression)?;
                let (home, value_type, group) = (word.home, word.value_type, word.group);
                let (own_field, latest) =
                    (word.own_field.map(str::to_owned), home.read(scope.world));
                return Ok(Self::Change(Watched { home, value_type, group, own_field, latest }));
            }
            Place::Code(name) => (name, Self::code(name, subject)),
            Place::Event(name) => (name, Self::event(name, subject)),
            Place::Named(name) => {
                let found = Self::code(name, subject).or_else(|| Self::event(name, subject));
                (name, found.or_else(|| Self::op(name, subject).ok()))
            }
        };
        found.ok_or_else(|| {
            let states = subject.legend.debug.states.iter().map(|state| state.name.as_str());
            let names = states
                .chain(subject.routines().map(|(name, _)| name))
                .chain(subject.tasks.iter().map(|(name, _)| name.as_str()))
                .chain(subject.legend.events.iter().map(|event| event.name))
                .chain(
                    subject.legend.debug.formats.iter().flat_map(|it| &it.ops).map(|op| &*op.name),
                );
            let hint = suggestion::ending(name.rsplit('.').next().unwrap_or(name), names);
            Error::unable(format_args!(
                "no state, controller, function or event is called `{name}`{hint}"
            ))
        })
    }

    fn line(wanted: LineId, subject: &Subject<'_>) -> Result<Self> {
        let lines = (0..=u16::MAX)
            .zip(&subject.lines)
            .filter_map(|(at, line)| Some(((*line)?, CodeIndex(at))));
        let found = lines
            .filter(|(line, _)| line.file == wanted.file && line.number >= wanted.number)
            .min();
        found.map(|(line, at)| Self::Line(line, at)).ok_or_else(|| {
            Error::unable(format_args!("there is no code at or after line {}", wanted.number))
        })
    }

    fn code(name: &str, subject: &Subject<'_>) -> Option<Self> {
        if let Some((_, first)) = subject.tasks.iter().find(|(task, _)| task == name) {
            return Self::line(LineId { file: first.file, number: first.line }, subject).ok();
        }
        let states = subject.states_named(name).map(|state| start_of(state, subject));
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

    fn op(name: &str, subject: &Subject<'_>) -> Result<Self> {
        let (formats, name) = subject.ops_named(name)?;
        Ok(Self::Script(ScriptTrigger::Op(formats, name.to_owned())))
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
