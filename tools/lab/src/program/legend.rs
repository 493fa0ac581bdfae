//! The names behind a program's numbers.

use std::collections::HashMap;

use camwheel_compiler::debug::DebugData;
use camwheel_runtime::{MessageId, Program, Quirk, SymbolClass, ValueType};
use camwheel_vm::{SlotMask, image::Occasion};

use super::{Scalar, Variable};
use crate::error::{Error, Result};

/// An image's symbols and debug data, arranged for look-up.
#[derive(Clone, Debug)]
pub struct Legend<'a> {
    /// The declared fields.
    pub fields: Vec<Variable<'a>>,
    /// The `global`s, without the inputs, options and params.
    pub globals: Vec<Variable<'a>>,
    /// The events, by number.
    pub events: Vec<EventType<'a>>,
    /// Empty for a stripped image.
    pub debug: DebugData,
    pub(crate) program: Program<'a>,
    slot_mask: SlotMask,
    messages: Vec<&'a str>,
    controllers: HashMap<u16, &'a str>,
}

/// A declared event.
#[derive(Clone, Debug)]
pub struct EventType<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its parameters' names and types.
    pub parameters: Vec<(&'a str, ValueType)>,
}

impl<'a> Legend<'a> {
    /// Reads a program's names.
    pub fn of(program: &Program<'a>) -> Result<Self> {
        let symbols = |class| program.image().symbols().filter(move |symbol| symbol.class == class);
        let debug = DebugData::of(program.image()).map_err(|error| {
            Error::unable(format_args!("the image's debug data is corrupt: {error}"))
        })?;
        let events = symbols(SymbolClass::Event).map(|event| EventType {
            name: event.name(),
            parameters: event.parameters().collect(),
        });
        Ok(Self {
            program: *program,
            fields: Variable::all(program, SymbolClass::Field).collect(),
            globals: Variable::all(program, SymbolClass::Global).collect(),
            events: events.collect(),
            debug,
            slot_mask: program.shape().slot_mask(),
            messages: symbols(SymbolClass::Message).map(|message| message.name()).collect(),
            controllers: controllers_by_kind(program),
        })
    }

    /// A word of this program's state, to show as a value of a type.
    pub fn scalar(&self, value_type: ValueType, word: i32) -> Scalar {
        Scalar { value_type, word, slot_mask: self.slot_mask }
    }

    /// The name of the controller that runs a kind.
    pub fn controller(&self, kind: u16) -> Option<&'a str> {
        self.controllers.get(&kind).copied()
    }

    /// What a known quirk is called.
    pub fn quirk(&self, quirk: Quirk) -> &'a str {
        match quirk {
            Quirk::Invariant(name, _) => self.message(name),
            Quirk::Game(description, _) => description,
            _ => "unnamed",
        }
    }

    /// An assertion's message, an outcome or an invariant's name.
    pub fn message(&self, id: MessageId) -> &'a str {
        self.messages.get(usize::from(id.0)).copied().unwrap_or_default()
    }
}

/// A controller's symbol gives one of its kinds. The others lead to the same routine.
fn controllers_by_kind<'a>(program: &Program<'a>) -> HashMap<u16, &'a str> {
    let symbols = program.image().symbols().filter(|found| found.class == SymbolClass::Controller);
    let mut names: HashMap<u16, &str> = symbols.map(|found| (found.index, found.name())).collect();
    let entries = || program.entry_points(Occasion::Controller, 0);
    let by_routine: HashMap<u16, &str> = entries()
        .filter_map(|(kind, entry)| Some((entry.start(program).0, *names.get(&kind)?)))
        .collect();
    for (kind, entry) in entries() {
        if let Some(name) = by_routine.get(&entry.start(program).0) {
            names.entry(kind).or_insert(name);
        }
    }
    names
}
