//! The JSON of an export, as far as game logic needs it. Drawing data, labels and repeated values are passed over.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::Result;

/// The only `viewer.schema` that has been published.
const SCHEMA: u64 = 1;

#[derive(Deserialize)]
pub(super) struct File {
    /// The map's index, from 0.
    pub level: u32,
    pub vertices: Vec<[i16; 2]>,
    pub lines: Vec<Line>,
    pub sectors: Vec<Sector>,
    pub markers: Vec<Marker>,
    pub movers: Vec<Mover>,
    pub switches: Vec<Switch>,
    pub scripts: Vec<Script>,
}

#[derive(Deserialize)]
pub(super) struct Line {
    pub id: usize,
    pub a: u16,
    pub b: u16,
    pub front: u16,
    /// Negative for none.
    pub back: i16,
    pub flags: u16,
    pub kind: u16,
    pub trigger: u16,
}

#[derive(Deserialize)]
pub(super) struct Sector {
    pub id: usize,
    pub floor: i16,
    pub ceiling: i16,
    pub floor_color: u8,
    #[serde(default)]
    pub ceiling_color: u8,
    pub flags: u16,
}

/// A placed thing, or an entry of a spawn list.
#[derive(Deserialize)]
pub(super) struct Marker {
    pub id: String,
    pub x: i16,
    pub y: i16,
    pub heading: u16,
    #[serde(rename = "type")]
    pub type_index: u16,
    pub entity_type: u16,
    pub animation: u16,
    pub trigger: u16,
    pub origin: Origin,
    pub sector: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Origin {
    Map,
    Script,
}

#[derive(Deserialize)]
pub(super) struct Mover {
    pub id: usize,
    pub sector: u16,
    pub flags: u16,
    pub lower: i16,
    pub upper: i16,
    pub speed: u16,
}

#[derive(Deserialize)]
pub(super) struct Switch {
    pub id: usize,
    pub line: usize,
}

#[derive(Deserialize)]
pub(super) struct Script {
    pub id: usize,
    pub ops: Vec<Operation>,
}

#[derive(Deserialize)]
pub(super) struct Operation {
    pub op: u32,
    pub rom_address: u32,
    pub args: [u32; 4],
    /// The ids of a spawn's entries.
    pub markers: Option<Vec<String>>,
}

/// What every schema is taken to keep.
#[derive(Deserialize)]
struct Versioned {
    viewer: Option<Viewer>,
}

#[derive(Deserialize)]
struct Viewer {
    schema: Value,
}

impl File {
    /// Says first whether the text is whole JSON, then whether it is an export, then of which schema.
    pub fn parse(text: &[u8]) -> Result<Self> {
        check_keys(text)?;
        if let Versioned { viewer: Some(Viewer { schema }) } = shaped(text)?
            && schema != SCHEMA
        {
            return Err(format!(
                "a level export of another schema: its `viewer.schema` is {:.40}, and only schema {SCHEMA} is read",
                schema.to_string()
            ));
        }
        shaped(text)
    }
}

fn check_keys(text: &[u8]) -> Result {
    const OTHER: &str = "not a Serious Sam Advance level export";
    match text.trim_ascii_start().first() {
        None => return Err(format!("{OTHER}: the file is empty")),
        Some(b'<') => {
            return Err(format!("{OTHER}: it is a web page, not JSON; download the raw file"));
        }
        Some(_) => {}
    }
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_slice(text).map_err(|error| {
        if error.is_eof() {
            format!("cut short: the JSON is truncated after {} bytes ({error})", text.len())
        } else if error.is_data() {
            format!("{OTHER}: the JSON is not an object")
        } else {
            format!("not valid JSON: {error}")
        }
    })?;
    let has = |key| keys.contains_key(key);
    if has("markers") || has("viewer") || has("rom_sha256") {
        Ok(())
    } else if has("sectors") {
        Err(format!("{OTHER}: it has no `markers`; a map is played through a scenario's `map`"))
    } else {
        Err(format!("{OTHER}: this JSON has no `markers`, `sectors` or `viewer.schema`"))
    }
}

/// A file is one long line, so a mistake is placed by its key.
fn shaped<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(text))
        .map_err(|error| format!("not a level export of schema {SCHEMA}: {error}"))
}
