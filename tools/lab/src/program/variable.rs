//! Fields, globals, inputs, options and params, which may be arrays.

use std::{fmt, sync::Arc};

use camwheel_compiler::{
    limits::MAX_DIMENSIONS,
    vocabulary::{Group, GroupId},
};
use camwheel_runtime::{Array, Entity, Field, Global, Program, Symbol, SymbolClass, World};
use camwheel_vm::SlotMask;
use serde::{Serialize, Serializer};

use super::{Named, Scalar, parse_named};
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
        let hint = match named().find(|symbol| symbol.class.is_global()) {
            Some(other) => format!("it has `{other}`"),
            None => suggestion::hint(name, known).unwrap_or_else(|| "it has none".to_owned()),
        };
        Err(Error::unable(format_args!("the program has no {} `{name}`; {hint}", class.name())))
    }

    /// The verifier does not read signatures, so one that disagrees with the size is taken as a flat array.
    fn new(symbol: Symbol<'a>, slot_mask: SlotMask) -> Self {
        let words = usize::from(symbol.words);
        let lengths = symbol.signature().rsplit([';', ']']);
        let mut dimensions: Vec<usize> =
            lengths.filter_map(|length| length.trim().parse().ok()).collect();
        let size = dimensions.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        if size != Some(words) || dimensions.len() > MAX_DIMENSIONS {
            dimensions = vec![words];
        }
        Self { symbol, dimensions, slot_mask, group: None }
    }

    pub(super) fn of_group(self, group: Option<(GroupId, Arc<Group>)>) -> Self {
        Self { group, ..self }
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
        self.value(entity.array(Field::at(self.symbol.index as u8), self.symbol.words as u8))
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
        let misfit = || Error::unable(format_args!("{symbol}: the run's value does not fit"));
        fits.then_some(()).ok_or_else(misfit)
    }

    /// Reads a value for it. An array is a flat list or a nested one, with or without its outer brackets.
    pub fn parse(&self, text: &str) -> Result<Vec<i32>, Error> {
        let refuse = |problem: String| Error::unable(format_args!("{}: {problem}", self.symbol));
        let scalar = |text: &str| {
            let word = match &self.group {
                Some((_, group)) => parse_named(group, self.symbol.value_type, text),
                None => Scalar::parse(self.symbol.value_type, text).map(|value| value.word),
            };
            word.map_err(refuse)
        };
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
        let &Variable { symbol: Symbol { value_type, .. }, slot_mask, .. } = self.variable;
        Scalar { value_type, word: self.words.get(self.first).unwrap_or_default(), slot_mask }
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
