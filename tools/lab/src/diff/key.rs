//! Knowing an entity by one of its fields, in place of its slot.

use super::{json::Json, values::whole};
use crate::suggestion;

/// The most fields among which the nearest to an unknown key is sought.
const MOST_FIELDS: usize = 1000;

/// A value that names an entity, whatever its spelling.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Number(i128),
    Text(String),
}

impl Key {
    /// Only a number or a string is one.
    pub fn of(value: Json<'_>) -> Option<Self> {
        match value.0.as_bytes().first()? {
            b'"' | b'-' | b'0'..=b'9' => Some(match whole(value) {
                Some(number) => Self::Number(number),
                None => Self::Text(value.string().unwrap_or(value.0.into()).into_owned()),
            }),
            _ => None,
        }
    }

    /// The numbers that might be the same bits, read with another sign.
    pub fn other_signs(&self) -> impl Iterator<Item = Self> {
        [u8::BITS, u16::BITS, u32::BITS].into_iter().filter_map(move |bits| match *self {
            Self::Number(number @ ..0) => Some(Self::Number(number + (1 << bits))),
            Self::Number(number) => Some(Self::Number(number - (1 << bits))),
            Self::Text(_) => None,
        })
    }
}

/// Each entity's key and position, in the order of the keys. The error says why `field` does not tell them apart.
pub fn index(entities: Json<'_>, field: &str) -> Result<Vec<(Key, u32)>, String> {
    let (name, mut keys) = (field.escape_debug(), Vec::new());
    for (position, entity) in entities.items().enumerate() {
        let Some(value) = entity.get(field) else { return Err(missing(entities, field, position)) };
        let key = Key::of(value).ok_or_else(|| {
            format!("the `{name}` of `entities[{position}]` is neither a number nor a string")
        })?;
        keys.push((key, position as u32));
    }
    keys.sort_unstable();
    let Some(pair) = keys.windows(2).find(|pair| pair[0].0 == pair[1].0) else { return Ok(keys) };
    let value = entities.items().nth(pair[0].1 as usize).and_then(|entity| entity.get(field));
    Err(format!("two entities have `{name}` {}, so it is no key", value.unwrap_or(Json::NULL).0))
}

fn missing(entities: Json<'_>, field: &str, position: usize) -> String {
    let name = field.escape_debug();
    if entities.items().any(|entity| entity.get(field).is_some()) {
        return format!("`entities[{position}]` has no `{name}`, which is the key");
    }
    let fields = entities.items().flat_map(Json::members).take(MOST_FIELDS);
    let mut known = Vec::from_iter(fields.map(|(name, _)| name.escape_debug().to_string()));
    known.sort_unstable();
    known.dedup();
    let hint = suggestion::ending(field, known.iter().map(String::as_str));
    format!("no entity has the field `{name}`{hint}")
}
