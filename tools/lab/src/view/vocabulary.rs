//! The names and values of a bare trace, as numbers and words, within a page's limit.
//!
//! A trace has no types, so a word stands for the value as it is written: 0 for none given, an odd word for a small whole
//! number, and an even one for a text. The page's `traced.js` reads them.

use std::hash::Hash;

use indexmap::IndexSet;

use super::MAX_NUMBERS;
use crate::diff::{json::Json, values::whole};

/// What the page calls the type of these words.
pub const TYPE: &str = "traced";
/// The word of a value that a line does not give.
pub const ABSENT: i32 = 0;
/// The kind of an entity that gives none. Those below it are kinds that are given as text.
pub const NO_KIND: i32 = -1;

/// As many elements of an array as the page shows.
const MOST_ELEMENTS: usize = 64;
/// A longer value is cut.
const MOST_CHARACTERS: usize = 1000;
/// With the indices and the names of what holds it. This bounds the nesting too.
const MAX_NAME_BYTES: usize = 256;
/// What a new text, and a new name, cost in numbers, besides a number for every four bytes.
const TEXT_COST: usize = 12;
const NAME_COST: usize = 400;

/// Why a line cannot go into the page.
pub enum Problem {
    TooLong,
    Other(String),
}

impl From<String> for Problem {
    fn from(problem: String) -> Self {
        Self::Other(problem)
    }
}

type Fits<T = ()> = Result<T, Problem>;

/// A thing's number, and whether it is new. Only then is it copied.
fn number_of<Q>(known: &mut IndexSet<Q::Owned>, thing: &Q) -> (u32, bool)
where
    Q: Hash + Eq + ToOwned<Owned: Hash + Eq> + ?Sized,
{
    match known.get_index_of(thing) {
        Some(number) => (number as u32, false),
        None => (known.insert_full(thing.to_owned()).0 as u32, true),
    }
}

#[derive(Default)]
pub struct Vocabulary {
    pub fields: IndexSet<String>,
    pub globals: IndexSet<String>,
    pub kinds: IndexSet<String>,
    /// Each name with its parameters, which may vary.
    pub events: IndexSet<(String, Vec<String>)>,
    pub texts: IndexSet<String>,
    /// What the page holds so far.
    numbers: usize,
    /// What the values of this line would cost if all of them had changed.
    pending: usize,
}

impl Vocabulary {
    pub fn spend(&mut self, numbers: usize) -> Fits {
        self.numbers += numbers;
        if self.numbers.max(self.pending) > MAX_NUMBERS { Err(Problem::TooLong) } else { Ok(()) }
    }

    pub fn end_line(&mut self, numbers: usize) -> Fits {
        self.pending = 0;
        self.spend(numbers)
    }

    pub fn word(&mut self, value: Json<'_>) -> Fits<i32> {
        if let Some(doubled) = value.0.parse::<i32>().ok().and_then(|small| small.checked_mul(2)) {
            return Ok(doubled + 1);
        }
        let text = shortened(value.0);
        let (number, is_new) = number_of(&mut self.texts, &*text);
        self.spend(usize::from(is_new) * (TEXT_COST + text.len() / 4))?;
        Ok(2 * (number as i32 + 1))
    }

    pub fn kind(&mut self, value: Json<'_>) -> Fits<i32> {
        let name = value.string();
        // A name such as "Bee" is hexadecimal only by chance.
        let is_name = name.as_ref().is_some_and(|name| name.starts_with(char::is_alphabetic));
        match whole(value).and_then(|number| i32::try_from(number).ok()) {
            Some(number @ 0..) if !is_name => return Ok(number),
            _ if value == Json::NULL => return Ok(NO_KIND),
            _ => {}
        }
        let name = shortened(&name.unwrap_or_else(|| format!("kind {}", value.0).into()));
        let (number, is_new) = number_of(&mut self.kinds, &*name);
        self.spend(usize::from(is_new) * NAME_COST)?;
        Ok(NO_KIND - 1 - number as i32)
    }

    /// Gives `keep` the number and the word of each value within a field.
    pub fn field(&mut self, name: &str, value: Json<'_>, keep: &mut dyn FnMut(u32, i32)) -> Fits {
        self.flatten(|all| &mut all.fields, name, value, keep)
    }

    /// The same, for a global.
    pub fn global(&mut self, name: &str, value: Json<'_>, keep: &mut dyn FnMut(u32, i32)) -> Fits {
        self.flatten(|all| &mut all.globals, name, value, keep)
    }

    fn flatten(
        &mut self,
        names: fn(&mut Self) -> &mut IndexSet<String>,
        name: &str,
        value: Json<'_>,
        keep: &mut dyn FnMut(u32, i32),
    ) -> Fits {
        check_name(name)?;
        if value.is_array() {
            let mut elements = value.items().take(MOST_ELEMENTS).enumerate();
            return elements.try_for_each(|(at, element)| {
                self.flatten(names, &format!("{name}[{at}]"), element, keep)
            });
        }
        if value.is_object() {
            return value.members().try_for_each(|(key, inner)| {
                self.flatten(names, &format!("{name}.{key}"), inner, keep)
            });
        }
        let (number, is_new) = number_of(names(self), name);
        // The line is held twice while its changes are found.
        self.pending += 8;
        self.spend(usize::from(is_new) * NAME_COST)?;
        keep(number, self.word(value)?);
        Ok(())
    }

    /// Its number and its arguments. One that is no object is a name if it is a string, or else a value.
    pub fn event(&mut self, event: Json<'_>) -> Fits<(i32, Vec<i32>)> {
        let name = event.string().or_else(|| event.get("name")?.string());
        let own = event.members().filter(|(key, _)| key != "name" || name.is_none());
        let bare = (name.is_none() && !event.is_object()).then(|| ("value".into(), event));
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (key, value) in own.chain(bare).take(MOST_ELEMENTS) {
            check_name(&key)?;
            parameters.push(if key == ".name" { "name".to_owned() } else { key.into_owned() });
            arguments.push(self.word(value)?);
        }
        let signature = (shortened(name.as_deref().unwrap_or("event")), parameters);
        let (number, is_new) = number_of(&mut self.events, &signature);
        self.spend(2 + arguments.len() + usize::from(is_new) * NAME_COST * (1 + arguments.len()))?;
        Ok((number as i32, arguments))
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn check_name(name: &str) -> Fits {
    if name.len() <= MAX_NAME_BYTES {
        return Ok(());
    }
    let start = String::from_iter(name.escape_debug().take(40));
    Err(format!("the name `{start}…` is longer than {MAX_NAME_BYTES} bytes").into())
}
