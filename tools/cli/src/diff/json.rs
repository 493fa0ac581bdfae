//! JSON that is walked as text. A tree of values would take tens of times the room.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Deserializer, value::RawValue};

/// The most keys in an object, and the most names in a comparison.
pub const MAX_NAMES: usize = 1 << 18;

/// The text of one well-formed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub const NULL: Self = Self("null");

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    /// An array's elements, or an object's keys and values by turns.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.is_array() || self.is_object() { &self.0[1..] } else { "" };
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            if rest.starts_with([']', '}']) {
                return None;
            }
            let item = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
            rest = &rest[item.len()..];
            Some(Self(item))
        })
    }

    /// An object's keys and values, in the order given.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut items = self.items();
        std::iter::from_fn(move || {
            let key = items.next().filter(|_| self.is_object())?;
            Some((key.string().unwrap_or(key.0.into()), items.next()?))
        })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inner.contains('\\') { serde_json::from_str(self.0).ok() } else { Some(inner.into()) }
    }

    pub fn to_raw(self) -> Box<RawValue> {
        RawValue::from_string(self.0.to_owned()).unwrap_or_default()
    }
}

/// An object whose keys can be looked up.
pub struct Object<'a> {
    pub members: Vec<(Cow<'a, str>, Json<'a>)>,
    by_key: Vec<usize>,
}

impl<'a> Object<'a> {
    /// The error says what is wrong with it.
    pub fn of(object: Json<'a>) -> Result<Self, String> {
        let members = Vec::from_iter(object.members().take(MAX_NAMES + 1));
        if members.len() > MAX_NAMES {
            return Err(format!("an object has more than {MAX_NAMES} keys"));
        }
        let key = |index: usize| &members[index].0;
        let mut by_key = Vec::from_iter(0..members.len());
        by_key.sort_unstable_by_key(|&index| key(index));
        if let Some(pair) = by_key.windows(2).find(|pair| key(pair[0]) == key(pair[1])) {
            return Err(format!("an object has the key `{}` twice", key(pair[0]).escape_debug()));
        }
        Ok(Self { members, by_key })
    }

    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let found =
            self.by_key.binary_search_by_key(&key, |&index| &*self.members[index].0).ok()?;
        Some(self.members[self.by_key[found]].1)
    }
}
