//! The names by which assembly text refers to numbers, in both directions.

use std::collections::BTreeMap;

use camwheel_vm::image::{Occasion, SymbolClass};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use super::line::{Line, Parsed, is_word, json};
use crate::help::suggest;
use crate::limits::MAX_NAME_LENGTH;
use crate::object::OwnedSymbol;

/// What a name stands for. Each has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Space {
    /// Symbols of one class. `Global` serves for inputs, options and params too.
    Symbol(SymbolClass),
    Table,
    Routine,
    /// The labels of the routine that begins at this instruction.
    Label(usize),
}

impl Space {
    pub const FIELD: Self = Self::Symbol(SymbolClass::Field);
    pub const GLOBAL: Self = Self::Symbol(SymbolClass::Global);
    pub const KIND: Self = Self::Symbol(SymbolClass::Controller);
    pub const MESSAGE: Self = Self::Symbol(SymbolClass::Message);

    pub fn of_class(class: SymbolClass) -> Self {
        if class.is_global() { Self::GLOBAL } else { Self::Symbol(class) }
    }

    /// What an entry's key is, unless it has none.
    pub fn of_occasion(occasion: Occasion) -> Option<Self> {
        match occasion {
            Occasion::Start => None,
            Occasion::Controller => Some(Self::KIND),
            Occasion::Invariant | Occasion::Quirk => Some(Self::MESSAGE),
            Occasion::Export => Some(Self::Symbol(SymbolClass::Export)),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Symbol(class) => class.name(),
            Self::Table => "table",
            Self::Routine => "routine",
            Self::Label(_) => "label",
        }
    }

    fn how_to_declare(self) -> String {
        match self {
            Self::Label(_) => "mark an instruction of this routine with `name:`".to_owned(),
            Self::Routine => "begin it with `.function`, before its callers".to_owned(),
            _ => format!("declare it with `.{}`", self.noun()),
        }
    }
}

pub(super) struct Names {
    values: BTreeMap<Space, BTreeMap<String, usize>>,
    /// The name and size of what begins at each value.
    extents: BTreeMap<(Space, usize), (String, usize)>,
}

impl Names {
    /// The names that every program has.
    pub fn built_in() -> Self {
        let mut names = Self { values: BTreeMap::new(), extents: BTreeMap::new() };
        names.define(Space::FIELD, "kind", KIND_FIELD.into(), 1);
        names.define(Space::FIELD, "state", STATE_FIELD.into(), 1);
        names
    }

    /// False if the name is taken, when it keeps its first meaning.
    pub fn define(&mut self, space: Space, name: &str, value: usize, size: usize) -> bool {
        let is_new = self.value(space, name).is_none();
        if is_new {
            self.values.entry(space).or_default().insert(name.to_owned(), value);
            self.extents.entry((space, value)).or_insert((name.to_owned(), size));
        }
        is_new
    }

    pub fn define_symbol(&mut self, symbol: &OwnedSymbol) {
        let size = symbol.words_spanned();
        self.define(Space::of_class(symbol.class), &symbol.name, symbol.index.into(), size);
    }

    pub fn value(&self, space: Space, name: &str) -> Option<usize> {
        self.values.get(&space)?.get(name).copied()
    }

    /// The name that covers a value, the value's place within it, and its size.
    pub fn covering(&self, space: Space, value: usize) -> Option<(&str, usize, usize)> {
        let ((_, first), (name, size)) =
            self.extents.range((space, 0)..=(space, value)).next_back()?;
        (value - first < *size).then_some((name, value - first, *size))
    }

    /// `name` or `name[element]`. A very long name is not repeated at every use.
    pub fn spell(&self, space: Space, value: usize) -> Option<String> {
        let (name, element, _) =
            self.covering(space, value).filter(|(name, ..)| name.len() <= MAX_NAME_LENGTH)?;
        let name = if space == Space::MESSAGE { json(name) } else { spell_name(name) };
        Some(if element == 0 { name } else { format!("{name}[{element}]") })
    }

    pub fn spell_or_number(&self, space: Space, value: usize) -> String {
        self.spell(space, value).unwrap_or_else(|| value.to_string())
    }

    /// Reads what [`spell`](Self::spell) writes.
    pub fn read(&self, space: Space, line: &mut Line<'_>) -> Parsed<usize> {
        let name = line.name(&format!("the {}'s name", space.noun()))?;
        let Some(first) = self.value(space, &name) else {
            let known = self.values.get(&space).into_iter().flat_map(BTreeMap::keys);
            let help = suggest(&name, known.map(String::as_str), &space.how_to_declare());
            return line.refuse(format!("unknown {} `{}`", space.noun(), spell_name(&name)), help);
        };
        if !line.is_at("[") {
            return Ok(first);
        }
        let size = self.covering(space, first).map_or(1, |(.., size)| size);
        Ok(first + read_index(line, size)?)
    }

    pub fn read_or_number(&self, space: Space, line: &mut Line<'_>) -> Parsed<usize> {
        if line.is_at_number() {
            Ok(line.half_word(&format!("the {}'s number", space.noun()))?.into())
        } else {
            self.read(space, line)
        }
    }
}

/// `[index]`, below `size`.
pub(super) fn read_index(line: &mut Line<'_>, size: usize) -> Parsed<usize> {
    const HELP: &str = "an index goes between square brackets";
    line.expect("[", HELP)?;
    let index = line.number("an index", 0..=size as i64 - 1)?;
    line.expect("]", HELP)?;
    Ok(index as usize)
}

/// The number in a word such as `r9` or `c0`.
pub(super) fn numbered(word: &str, letter: char) -> Option<usize> {
    word.strip_prefix([letter, letter.to_ascii_uppercase()])?.parse().ok()
}

/// A name, in quotes if it could be taken for anything else.
pub(super) fn spell_name(name: &str) -> String {
    let is_reserved = numbered(name, 'r').is_some()
        || ["self", "globals"].iter().any(|reserved| name.eq_ignore_ascii_case(reserved));
    if is_word(name) && !is_reserved { name.to_owned() } else { json(name) }
}
