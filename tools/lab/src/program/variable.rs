//! Fields, globals, inputs, options and params, which may be arrays.

use std::{fmt, ops::Range, sync::Arc};

use camwheel_compiler::{
    limits::MAX_DIMENSIONS,
    vocabulary::{Group, GroupId},
};
use camwheel_runtime::{Array, Entity, Field, Global, Program, Symbol, SymbolClass, World};
use camwheel_vm::SlotMask;
use serde::{Serialize, Serializer};

use super::{Named, Scalar, parse_word};
use crate::{error::Error, suggestion};

/// A named run of words in an entity or in the globals.
#[derive(Clone, Debug)]
pub struct Variable<'a> {
    /// Its name, type and place.
    pub symbol: Symbol<'a>,
    /// Outermost first. Empty for a single word.
    dimensions: Vec<usize>,
    slot_mask: SlotMask,
    /// Only a [`Legend`](super::Legend) knows this, since it is in the debug data.
    group: Option<(GroupId, Arc<Group>)>,
}

impl<'a> Variable<'a> {
    /// A program's variables of one class, in order.
    pub fn all(program: &Program<'a>, class: SymbolClass) -> impl Iterator<Item = Self> + use<'a> {
        let slot_mask = program.shape().slot_mask();
        let symbols = program.image().symbols().filter(move |symbol| symbol.class == class);
        symbols.map(move |symbol| Self::new(symbol, slot_mask))
    }

    /// The variable with this class and name. The error offers the nearest.
    pub fn find(program: &Program<'a>, class: SymbolClass, name: &str) -> Result<Self, Error> {
        let named = || program.image().symbols().filter(|symbol| symbol.name() == name);
        if let Some(symbol) = named().find(|symbol| symbol.class == class) {
            return Ok(Self::new(symbol, program.shape().slot_mask()));
        }
        let known = Self::all(program, class).map(|variable| variable.symbol.name());
        let part = Self::all(program, class).find(|it| part_of(it.symbol.name(), name).is_some());
        let hint = match (named().find(|symbol| symbol.class.is_global()), part) {
            (Some(other), _) => format!("it has `{} {name}`", other.class.name()),
            (_, Some(part)) => {
                format!("a struct is given field by field, such as `{}`", part.name())
            }
            _ => suggestion::hint(name, known).unwrap_or_else(|| "it has none".to_owned()),
        };
        Err(Error::unable(format_args!("the program has no {} `{name}`; {hint}", class.name())))
    }

    /// The field with this name that an entity of a kind has.
    pub fn field_of(program: &Program<'a>, kind: u16, name: &str) -> Result<Self, Error> {
        Self::find(program, SymbolClass::Field, name).or_else(|lacking| {
            let is_its_controller = |symbol: &Symbol<'_>| {
                (symbol.class, symbol.index) == (SymbolClass::Controller, kind)
            };
            let owner = program.symbols().find(is_its_controller).map(|symbol| symbol.name());
            let mut own = Self::all(program, SymbolClass::OwnField);
            own.find(|field| field.owner() == owner && field.name() == name).ok_or(lacking)
        })
    }

    /// The verifier does not read signatures, so one that disagrees with the size is taken as a flat array.
    fn new(symbol: Symbol<'a>, slot_mask: SlotMask) -> Self {
        let words = usize::from(symbol.words);
        let mut dimensions = Vec::from_iter(symbol.lengths().map(usize::from));
        dimensions.reverse();
        let size = dimensions.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        if size != Some(words) || dimensions.len() > MAX_DIMENSIONS {
            dimensions = vec![words];
        }
        Self { symbol, dimensions, slot_mask, group: None }
    }

    pub(super) fn of_group(self, group: Option<(GroupId, Arc<Group>)>) -> Self {
        Self { group, ..self }
    }

    /// As the source names it, so without its controller.
    pub fn name(&self) -> &'a str {
        self.owner_and_name().map_or(self.symbol.name(), |(_, name)| name)
    }

    /// The controller that has it, if it is not a field of every entity.
    pub fn owner(&self) -> Option<&'a str> {
        self.owner_and_name().map(|(owner, _)| owner)
    }

    fn owner_and_name(&self) -> Option<(&'a str, &'a str)> {
        self.symbol.name().split_once('.').filter(|_| self.symbol.class == SymbolClass::OwnField)
    }

    /// The words of an entity, or of the globals, that it lies in.
    pub fn extent(&self) -> Range<usize> {
        let first = usize::from(self.symbol.index);
        first..first + self.symbol.words_spanned() as usize
    }

    /// The enum or flag set that its words are of.
    pub fn group_id(&self) -> Option<GroupId> {
        self.group.as_ref().map(|&(id, _)| id)
    }

    /// Its lengths, outermost first. Empty for a single word.
    pub fn dimensions(&self) -> &[usize] {
        &self.dimensions
    }

    /// Its value in an entity, if it is a field.
    pub fn of(&'a self, entity: Entity<'a>) -> Value<'a> {
        self.value(self.words_of(entity))
    }

    /// Its values in an entity, each as a whole word, if it is a field.
    pub fn values<'e>(&self, entity: Entity<'e>) -> impl Iterator<Item = i32> + use<'a, 'e> {
        let (symbol, words) = (self.symbol, self.words_of(entity));
        (0..symbol.words.into()).map(move |element| unpack(&symbol, words, element))
    }

    /// Sets those.
    pub fn fill(&self, entity: Entity<'_>, values: impl Iterator<Item = i32>) {
        let Symbol { index, value_type, first_bit, words, .. } = self.symbol;
        let Some(first_bit) = first_bit else { return self.words_of(entity).fill_from(values) };
        for (element, value) in (0..u32::from(words)).zip(values) {
            let bit = u32::from(first_bit) + element * u32::from(value_type.bits());
            let word = Field::at((u32::from(index) + bit / u32::BITS) as u8);
            entity.set(word, value_type.pack(entity.get(word), (bit % u32::BITS) as u8, value));
        }
    }

    fn words_of<'e>(&self, entity: Entity<'e>) -> Array<'e, i32> {
        entity.array(Field::at(self.symbol.index as u8), self.extent().len() as u8)
    }

    /// Its value in a world, if it is not a field.
    pub fn within(&'a self, world: &World<'a>) -> Value<'a> {
        self.value(self.words(world))
    }

    /// Its words in a world, if it is not a field.
    pub fn words<'w>(&self, world: &World<'w>) -> Array<'w, i32> {
        world.array(Global::at(self.symbol.index), self.symbol.words)
    }

    fn value(&'a self, words: Array<'a, i32>) -> Value<'a> {
        Value { variable: self, words, first: 0, dimensions: &self.dimensions }
    }

    /// Refuses words that are not a value of its type.
    pub fn check(&self, words: &[i32]) -> Result<(), Error> {
        let symbol = self.symbol;
        let fits = words.len() == usize::from(symbol.words)
            && words.iter().all(|&word| symbol.value_type.wrap(word) == word);
        let misfit = || Error::unable(format_args!("{self}: the run's value does not fit"));
        fits.then_some(()).ok_or_else(misfit)
    }

    /// Reads a value for it. An array is a flat list or a nested one, with or without its outer brackets.
    pub fn parse(&self, text: &str) -> Result<Vec<i32>, Error> {
        let refuse = |problem: String| Error::unable(format_args!("{self}: {problem}"));
        let group = self.group.as_ref().map(|(_, group)| &**group);
        let scalar = |text: &str| parse_word(group, self.symbol.value_type, text).map_err(refuse);
        if self.dimensions.is_empty() {
            return Ok(vec![scalar(text)?]);
        }
        let elements: Vec<&str> = text.split(',').collect();
        let (found, needed) = (elements.len(), usize::from(self.symbol.words));
        if found != needed {
            return Err(refuse(format!("the number of values must be {needed}, not {found}")));
        }
        let found: String = text.matches(['[', ',', ']']).collect();
        let allowed = [punctuation(&self.dimensions), punctuation(&[needed])];
        if !allowed.iter().any(|list| found == *list || found == list[1..list.len() - 1]) {
            return Err(refuse("the brackets do not match the type".to_owned()));
        }
        let bare = elements.iter().map(|element| element.trim_matches(['[', ']', ' ']));
        bare.map(scalar).collect()
    }
}

/// As it is declared, such as `param order: [Cause; 2]`. Its symbol has only the type in which an enum is stored.
impl fmt::Display for Variable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stored = self.symbol.value_type.name();
        let declared = self.group.as_ref().map_or(stored, |(_, group)| group.name.as_str());
        let signature = self.symbol.signature().replacen(stored, declared, 1);
        write!(out, "{} {}: {signature}", self.symbol.class.name(), self.symbol.name())
    }
}

fn unpack(symbol: &Symbol<'_>, words: Array<'_, i32>, element: usize) -> i32 {
    symbol.value_type.unpack(symbol.first_bit, element, |word| words.get(word).unwrap_or_default())
}

/// What follows `whole.` in the name of a field of that struct.
pub fn part_of<'n>(name: &'n str, whole: &str) -> Option<&'n str> {
    name.strip_prefix(whole)?.strip_prefix('.')
}

/// The indices of an array's nth word, outermost first.
pub(crate) fn indices_of(element: usize, dimensions: &[usize]) -> Vec<usize> {
    let stride = |level: usize| dimensions[level + 1..].iter().product::<usize>();
    dimensions.iter().enumerate().map(|(level, length)| element / stride(level) % length).collect()
}

/// The brackets and commas of an array.
fn punctuation(dimensions: &[usize]) -> String {
    let nest = |inner: String, &length: &usize| format!("[{}]", vec![inner; length].join(","));
    dimensions.iter().rev().fold(String::new(), nest)
}

/// What a variable holds, to show as text or JSON.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    variable: &'a Variable<'a>,
    words: Array<'a, i32>,
    first: usize,
    dimensions: &'a [usize],
}

impl Value<'_> {
    /// `None` if it is not an array.
    fn elements(self) -> Option<impl Iterator<Item = Self>> {
        let (&length, dimensions) = self.dimensions.split_first()?;
        let stride: usize = dimensions.iter().product();
        let element = move |index| Self { first: self.first + index * stride, dimensions, ..self };
        Some((0..length).map(element))
    }

    fn scalar(self) -> Scalar {
        let &Variable { symbol, slot_mask, .. } = self.variable;
        let word = unpack(&symbol, self.words, self.first);
        Scalar { value_type: symbol.value_type, word, slot_mask }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(elements) = self.elements() else {
            let group = self.variable.group.as_ref().map(|(_, group)| group.clone());
            return Named { scalar: self.scalar(), group }.fmt(out);
        };
        let elements: Vec<String> = elements.map(|element| element.to_string()).collect();
        write!(out, "[{}]", elements.join(", "))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.elements() {
            Some(elements) => out.collect_seq(elements),
            None => self.scalar().serialize(out),
        }
    }
}
