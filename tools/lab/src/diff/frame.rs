//! One line of a trace.

use serde_json::value::RawValue;

use super::{
    json::{Json, Object},
    key::{self, Key},
    values::{agree, count},
};

/// The longest line. A full pool of the largest entities takes less.
pub const MAX_LINE_BYTES: usize = 256 << 20;

/// The slot of an entity that has only a key.
pub const NO_SLOT: u64 = u64::MAX;

/// That of a line with no `version`, too.
const VERSION: u64 = 1;

/// One line of a trace, kept as its text.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) number: u64,
    line: String,
    /// The keys other than `frame` and `version` whose values are not null.
    parts: Vec<(String, Span)>,
    /// In the order given, each with its slot.
    entities: Vec<(u64, Span)>,
    /// Positions in `entities`.
    by_slot: Vec<u32>,
    /// Keys and positions, if it was read with a key.
    by_key: Vec<(Key, u32)>,
}

/// Where a value is in its line.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    length: u32,
}

impl Frame {
    /// Reads a line. The error says what is wrong with it.
    pub fn parse(line: Vec<u8>) -> Result<Self, String> {
        Self::parse_with_key(line, None)
    }

    /// The same. If there is a `key_field`, it must tell the entities apart, and they need no slots.
    pub fn parse_with_key(line: Vec<u8>, key_field: Option<&str>) -> Result<Self, String> {
        if line.len() > MAX_LINE_BYTES {
            return Err(format!("it is longer than {MAX_LINE_BYTES} bytes"));
        }
        let line = String::from_utf8(line).map_err(|_| "it is not UTF-8 text")?;
        let whole: &RawValue = serde_json::from_str(line.trim_end()).map_err(|error| {
            if error.is_eof() {
                "it is cut short".to_owned()
            } else {
                format!("it is not JSON, from column {}", error.column())
            }
        })?;
        let whole = Some(Json(whole.get())).filter(|whole| whole.is_object());
        let object = Object::of(whole.ok_or("it is not a JSON object")?)?;
        if let Some(Json(version)) =
            object.get("version").filter(|&version| count(version) != Some(VERSION))
        {
            return Err(format!(
                "the trace has format version {version}; this Camwheel reads version {VERSION}"
            ));
        }
        let number = object.get("frame").and_then(count).ok_or("it has no `frame` number")?;
        let span = |Json(text): Json<'_>| Span {
            start: (text.as_ptr().addr() - line.as_ptr().addr()) as u32,
            length: text.len() as u32,
        };
        let (mut parts, mut entities, mut by_key) = (Vec::new(), Vec::new(), Vec::new());
        for (key, value) in object.members.into_iter().filter(|(_, value)| *value != Json::NULL) {
            match &*key {
                "frame" | "version" => continue,
                "entities" | "events" if !value.is_array() => {
                    return Err(format!("`{key}` is not an array"));
                }
                "globals" if !value.is_object() => return Err(format!("`{key}` is not an object")),
                "entities" => {
                    if let Some(field) = key_field {
                        by_key = key::index(value, field)?;
                    }
                    for entity in value.items() {
                        let slot =
                            entity.get("slot").and_then(count).or(key_field.map(|_| NO_SLOT));
                        let slot = slot.ok_or("an entity has no `slot` number; to know entities by another field, give `--key FIELD`")?;
                        entities.push((slot, span(entity)));
                    }
                }
                _ => {}
            }
            parts.push((key.into_owned(), span(value)));
        }
        parts.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let slot = |position: u32| entities[position as usize].0;
        let mut by_slot = Vec::from_iter(0..entities.len() as u32);
        by_slot.retain(|&position| key_field.is_none() || slot(position) != NO_SLOT);
        by_slot.sort_unstable_by_key(|&position| slot(position));
        if let Some(pair) = by_slot.windows(2).find(|pair| slot(pair[0]) == slot(pair[1])) {
            return Err(format!("two entities have slot {}", slot(pair[0])));
        }
        Ok(Self { number, line, parts, entities, by_slot, by_key })
    }

    /// Whether it has any of the parts that `run --trace` writes.
    pub fn has_state(&self) -> bool {
        ["entities", "globals", "events", "hash"].iter().any(|key| self.part(key).is_some())
    }

    /// The same frame, with no hash to compare.
    #[must_use]
    pub fn without_hash(mut self) -> Self {
        self.parts.retain(|(key, _)| key != "hash");
        self
    }

    fn at(&self, Span { start, length }: Span) -> Json<'_> {
        Json(&self.line[start as usize..][..length as usize])
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|(key, _)| &**key)
    }

    pub(crate) fn part(&self, key: &str) -> Option<Json<'_>> {
        let index = self.parts.binary_search_by_key(&key, |(key, _)| key).ok()?;
        Some(self.at(self.parts[index].1))
    }

    /// In the order given, each with its slot.
    pub(crate) fn entities(&self) -> impl Iterator<Item = (u64, Json<'_>)> {
        self.entities.iter().map(|&(slot, span)| (slot, self.at(span)))
    }

    fn with_key(&self, key: &Key) -> Option<(u64, Json<'_>)> {
        let found = self.by_key.binary_search_by(|(other, _)| other.cmp(key)).ok()?;
        let (slot, span) = self.entities[self.by_key[found].1 as usize];
        Some((slot, self.at(span)))
    }

    /// The entity, with its slot, whose key is that of `entity` in the frame `other`.
    pub(super) fn partner(
        &self,
        other: &Self,
        field: &str,
        entity: Json<'_>,
    ) -> Option<(u64, Json<'_>)> {
        let value = entity.get(field)?;
        let key = Key::of(value)?;
        self.with_key(&key).or_else(|| {
            let unclaimed = key.other_signs().filter(|key| other.with_key(key).is_none());
            let mut found = unclaimed.filter_map(|key| self.with_key(&key));
            found.find(|(_, found)| found.get(field).is_some_and(|found| agree(value, found)))
        })
    }

    /// The entity in a slot, and its position in the live list.
    pub(super) fn entity(&self, slot: u64) -> Option<(usize, Json<'_>)> {
        let found = self
            .by_slot
            .binary_search_by_key(&slot, |&position| self.entities[position as usize].0);
        let position = self.by_slot[found.ok()?] as usize;
        Some((position, self.at(self.entities[position].1)))
    }
}
