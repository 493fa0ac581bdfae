//! The names behind a program's numbers.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
};

use camwheel_compiler::{
    debug::DebugData,
    vocabulary::{Group, GroupId},
};
use camwheel_runtime::{MessageId, Program, Quirk, SymbolClass, ValueType};
use camwheel_vm::{
    SlotMask,
    image::{Occasion, PoolSize},
};

use super::{Named, Scalar, Variable, scripts::ScriptIndex};
use crate::error::{Error, Result};

/// An image's symbols and debug data, arranged for look-up.
#[derive(Clone, Debug)]
pub struct Legend<'a> {
    /// The fields of every entity.
    pub fields: Vec<Variable<'a>>,
    /// Each controller's own fields, by its name.
    pub own_fields: BTreeMap<&'a str, Vec<Variable<'a>>>,
    /// The `global`s, without the inputs, options and params, and without a script format's own.
    pub globals: Vec<Variable<'a>>,
    /// In the order of their updates and of their slots. There is at least one.
    pub pools: Vec<NamedPool<'a>>,
    /// The events, by number.
    pub events: Vec<EventType<'a>>,
    /// Empty for a stripped image.
    pub debug: DebugData,
    pub(crate) program: Program<'a>,
    pub(super) overflow_index: Vec<u32>,
    pub(super) scripts: ScriptIndex<'a>,
    groups: Vec<Arc<Group>>,
    slot_mask: SlotMask,
    messages: Vec<&'a str>,
    controllers: HashMap<u16, &'a str>,
}

/// One of a program's pools.
#[derive(Clone, Debug)]
pub struct NamedPool<'a> {
    /// Empty for the default pool.
    pub name: &'a str,
    /// The numbers of its slots.
    pub slots: Range<u16>,
    /// Words in each, the built-in ones included.
    pub slot_words: u16,
}

/// A declared event.
#[derive(Clone, Debug)]
pub struct EventType<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its parameters' names and types.
    pub parameters: Vec<(&'a str, ValueType)>,
    /// For each parameter, the enum or flag set that it is of.
    pub groups: Vec<Option<GroupId>>,
}

impl<'a> Legend<'a> {
    /// Reads a program's names.
    pub fn of(program: &Program<'a>) -> Result<Self> {
        let symbols = |class| program.image().symbols().filter(move |symbol| symbol.class == class);
        let debug = DebugData::of(program.image()).map_err(|error| {
            Error::unable(format_args!("the image's debug data is corrupt: {error}"))
        })?;
        let of_group = HashMap::<_, _>::from_iter(debug.vocabulary.parameters.iter().copied());
        let events = symbols(SymbolClass::Event).map(|event| {
            let positions = (0..=u8::MAX).zip(event.parameters());
            EventType {
                name: event.name(),
                parameters: event.parameters().collect(),
                groups: positions
                    .map(|(at, _)| of_group.get(&(event.index, at)).copied())
                    .collect(),
            }
        });
        let mut legend = Self {
            program: *program,
            fields: Vec::new(),
            own_fields: BTreeMap::new(),
            globals: Vec::new(),
            pools: pools(program),
            events: events.collect(),
            groups: debug.vocabulary.groups.iter().cloned().map(Arc::new).collect(),
            overflow_index: super::overflows::index(&debug.overflows, program.image().code.len()),
            scripts: ScriptIndex::new(&debug.formats, program),
            debug,
            slot_mask: program.shape().slot_mask(),
            messages: symbols(SymbolClass::Message).map(|message| message.name()).collect(),
            controllers: controllers_by_kind(program),
        };
        legend.fields = legend.variables(SymbolClass::Field);
        for field in legend.variables(SymbolClass::OwnField) {
            legend.own_fields.entry(field.owner().unwrap_or_default()).or_default().push(field);
        }
        let globals = legend.variables(SymbolClass::Global).into_iter();
        legend.globals = globals.filter(|global| !legend.is_bookkeeping(global)).collect();
        Ok(legend)
    }

    /// As [`Variable::all`], but each shows and reads the names of its enum or flag set.
    pub fn variables(&self, class: SymbolClass) -> Vec<Variable<'a>> {
        Variable::all(&self.program, class).map(|variable| self.name(variable)).collect()
    }

    /// Gives a variable the names of its enum or flag set, if it is of one.
    pub fn name(&self, variable: Variable<'a>) -> Variable<'a> {
        let (vocabulary, symbol) = (&self.debug.vocabulary, variable.symbol);
        let typed = if symbol.class.is_global() { &vocabulary.globals } else { &vocabulary.fields };
        let id = if symbol.class == SymbolClass::OwnField || symbol.first_bit.is_some() {
            let named = &vocabulary.named_fields;
            named.binary_search_by_key(&symbol.name(), |(name, _)| name).ok().map(|at| named[at].1)
        } else {
            typed.binary_search_by_key(&symbol.index, |&(word, _)| word).ok().map(|at| typed[at].1)
        };
        variable.of_group(id.and_then(|id| Some((id, self.group(id)?.clone()))))
    }

    /// The words of an entity that the source has names for. Those of goals and waits come next.
    pub(crate) fn declared_words(&self) -> usize {
        let ends = self.fields.iter().map(|field| field.extent().end);
        ends.fold(camwheel_vm::FIRST_FIELD.into(), usize::max)
    }

    /// The fields that an entity of a kind has: those of every entity, then its controller's own.
    pub fn fields_of(&self, kind: u16) -> impl Iterator<Item = &Variable<'a>> + Clone {
        let own = self.controller(kind).and_then(|name| self.own_fields.get(name));
        self.fields.iter().chain(own.into_iter().flatten())
    }

    /// The fields of every entity, then each controller's own.
    pub fn all_fields(&self) -> impl Iterator<Item = &Variable<'a>> + Clone {
        self.fields.iter().chain(self.own_fields.values().flatten())
    }

    /// The enum or flag set of an export's parameter.
    pub fn group_of_argument(&self, export: u16, position: u8) -> Option<GroupId> {
        let mut typed = self.debug.vocabulary.arguments.iter();
        typed.find(|&&(argument, _)| argument == (export, position)).map(|&(_, id)| id)
    }

    /// The words of the fields that a kind's controller has of its own, if it has any. Those of its waits come next.
    pub(crate) fn own_words(&self, kind: u16) -> Option<Range<usize>> {
        let own = self.own_fields.get(self.controller(kind)?)?.iter().map(Variable::extent);
        own.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end))
    }

    /// An enum or a flag set.
    pub fn group(&self, id: GroupId) -> Option<&Arc<Group>> {
        self.groups.get(id.0)
    }

    /// A word of this program's state, to show to a person.
    pub fn named(&self, value_type: ValueType, group: Option<GroupId>, word: i32) -> Named {
        let group = group.and_then(|id| self.group(id)).cloned();
        Named { scalar: self.scalar(value_type, word), group }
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

fn pools<'a>(program: &Program<'a>) -> Vec<NamedPool<'a>> {
    let (image, shape) = (program.image(), program.shape());
    let mut sizes = Vec::from_iter(image.pool_table().pools.iter().map(PoolSize::decode));
    if sizes.is_empty() {
        sizes.push(PoolSize { capacity: shape.capacity, slot_words: shape.slot_words });
    }
    let names = Vec::from_iter(image.symbols().filter(|found| found.class == SymbolClass::Pool));
    let mut end = 0;
    let pools = (0..).zip(sizes).map(|(number, PoolSize { capacity, slot_words })| {
        let name =
            names.iter().find(|found| found.index == number).map_or("", |found| found.name());
        end += capacity;
        NamedPool { name, slots: end - capacity..end, slot_words }
    });
    pools.collect()
}

/// An assembled image may have a symbol for only one of a controller's kinds. The others lead to the same routine.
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
