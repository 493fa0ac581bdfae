//! A map as it is written in JSON or TOML. `docs/maps.md` describes each key.

use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};

use crate::ssa::scenario::named_spawn_types;

/// An x and a y in whole units, with +y up.
pub(super) type Point = [i16; 2];

/// A map to [`build`](super::build): either vertices and lines, or sectors with outlines.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuthoredMap {
    #[serde(default)]
    pub(super) vertices: Vec<Point>,
    #[serde(default)]
    pub(super) lines: Vec<Line>,
    pub(super) sectors: Vec<Sector>,
    #[serde(default)]
    pub(super) things: Vec<Thing>,
    #[serde(default)]
    pub(super) movers: Vec<Mover>,
    #[serde(default)]
    pub(super) switches: Vec<Switch>,
    /// Pairs of sectors, the first of which cannot see into the second.
    #[serde(default)]
    pub(super) reject: Vec<[u16; 2]>,

    pub(super) nodes: Option<Vec<Node>>,
    pub(super) leaves: Option<Vec<u16>>,
    pub(super) grid: Option<Grid>,
    #[serde(default, rename = "name")]
    _name: IgnoredAny,
    #[serde(default, rename = "title")]
    _title: IgnoredAny,
    /// Only a copy of one of the game's own maps has this.
    pub(super) level_index: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub v1: u16,
    pub v2: u16,
    pub front: u16,
    pub back: Option<u16>,
    #[serde(default)]
    pub special: u16,
    #[serde(default)]
    pub tag: u16,
    pub angle: Option<u16>,
    #[serde(skip)]
    pub starts_on: bool,
    /// The back sector that a one-sided line stores. Only a door line has a use for it.
    #[serde(skip)]
    pub behind_wall: Option<u16>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sector {
    #[serde(default)]
    pub floor: i16,
    /// Only a door may leave it out, and is then shut.
    pub ceiling: Option<i16>,
    #[serde(default)]
    pub flags: u16,
    #[serde(default)]
    pub floor_color: u8,
    #[serde(default)]
    pub ceiling_color: u8,
    pub outline: Option<Vec<Point>>,
    #[serde(default)]
    pub holes: Vec<Vec<Point>>,
    pub door: Option<Door>,
    pub lift: Option<Lift>,
    pub script: Option<u8>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Door {
    #[serde(default = "usual_speed")]
    pub speed: u16,
    #[serde(default)]
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lift {
    pub lower: i16,
    pub upper: i16,
    #[serde(default = "usual_speed")]
    pub speed: u16,
    #[serde(default)]
    pub raised: bool,
    #[serde(default)]
    pub usable: bool,
    #[serde(default)]
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mover {
    pub sector: u16,
    #[serde(default)]
    pub flags: u16,
    #[serde(default)]
    pub lower: i16,
    #[serde(default)]
    pub upper: i16,
    #[serde(default = "usual_speed")]
    pub speed: u16,
}

const fn usual_speed() -> u16 {
    4
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Switch {
    pub from: Point,
    pub to: Point,
    pub script: u8,
    #[serde(default)]
    pub on: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Thing {
    pub x: i16,
    pub y: i16,
    #[serde(default)]
    pub heading: u16,
    #[serde(rename = "type", deserialize_with = "spawn_type")]
    pub kind: u16,
    #[serde(default)]
    pub tag: u16,
    #[serde(default, rename = "sector")]
    pub _sector: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a spawn type's name, or its index")]
enum WrittenType {
    Index(u16),
    Name(String),
}

fn spawn_type<'de, D: Deserializer<'de>>(written: D) -> Result<u16, D::Error> {
    let name = match WrittenType::deserialize(written)? {
        WrittenType::Index(index) => return Ok(index),
        WrittenType::Name(name) => name,
    };
    let found = named_spawn_types().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map(|(_, index)| index).ok_or_else(|| {
        let known = Vec::from_iter(named_spawn_types().map(|(known, _)| known)).join("`, `");
        Error::custom(format_args!("unknown type `{name}`, expected one of `{known}`"))
    })
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Node {
    pub x: i16,
    pub y: i16,
    pub dx: i16,
    pub dy: i16,
    pub children: [u16; 2],
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grid {
    pub origin_x: i16,
    pub origin_y: i16,
    pub width: u16,
    pub height: u16,
    /// Each cell's lines, row by row.
    pub cells: Vec<Vec<u16>>,
}
