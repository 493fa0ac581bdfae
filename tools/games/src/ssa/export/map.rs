//! An export's geometry, things and movers, as a map for the builder.

use camwheel_runtime::ssa::{bindings::Type, map::layout::line::TWO_SIDED};
use serde::de::IgnoredAny;

use super::{
    Result,
    format::{self, File, Origin},
};
use crate::ssa::{
    self, AuthoredMap, BuiltMap,
    map_source::{Line, Mover, Sector, Thing},
};

pub(super) fn build(file: &File) -> Result<BuiltMap> {
    check_order("lines", 0, file.lines.iter().map(|line| line.id))?;
    check_order("sectors", 0, file.sectors.iter().map(|sector| sector.id))?;
    check_order("movers", 0, file.movers.iter().map(|mover| mover.id))?;
    check_references(file)?;
    let placed = file.markers.iter().filter(|marker| marker.origin == Origin::Map);
    let players = Type::PLAYER_1..=Type::PLAYER_4;
    if !placed.clone().any(|marker| players.contains(&marker.entity_type)) {
        return Err("no marker is the player's start".to_owned());
    }
    let mut map = AuthoredMap::default();
    map.vertices.clone_from(&file.vertices);
    map.lines = file.lines.iter().map(line).collect::<Result<_>>()?;
    map.sectors = file.sectors.iter().map(sector).collect();
    map.movers = file.movers.iter().map(mover).collect();
    map.things = placed.map(thing).collect();
    map.level_index = Some(IgnoredAny);
    ssa::build(&map).map_err(|error| error.to_string())
}

/// Everything else names these by their place, so a gap would shift the meaning of all that follows it.
pub(super) fn check_order(key: &str, first: usize, ids: impl Iterator<Item = usize>) -> Result {
    match ids.zip(first..).find(|(id, expected)| id != expected) {
        Some((id, expected)) => Err(format!("`{key}` has id {id} where {expected} should be")),
        None => Ok(()),
    }
}

fn check_references(file: &File) -> Result {
    let (lines, sectors) = (file.lines.len(), file.sectors.len());
    if let Some(format::Switch { id, line }) = file.switches.iter().find(|it| it.line >= lines) {
        return Err(format!(
            "switch {id} names line {line}, and the map has only {lines}, counted from 0"
        ));
    }
    match file.markers.iter().find(|marker| usize::from(marker.sector) >= sectors) {
        Some(format::Marker { id, sector, .. }) => Err(format!(
            "marker {id:?} names sector {sector}, and the map has only {sectors}, counted from 0"
        )),
        None => Ok(()),
    }
}

fn line(line: &format::Line) -> Result<Line> {
    let (back, is_two_sided) = (u16::try_from(line.back).ok(), line.flags & TWO_SIDED != 0);
    if is_two_sided && back.is_none() {
        return Err(format!("line {} is two-sided, and has no back sector", line.id));
    }
    Ok(Line {
        v1: line.a,
        v2: line.b,
        front: line.front,
        back: back.filter(|_| is_two_sided),
        behind_wall: back.filter(|_| !is_two_sided),
        special: line.kind,
        tag: line.trigger,
        ..Line::default()
    })
}

fn sector(sector: &format::Sector) -> Sector {
    let &format::Sector { floor, ceiling, floor_color, ceiling_color, flags, .. } = sector;
    Sector { floor, ceiling: Some(ceiling), flags, floor_color, ceiling_color, ..Sector::default() }
}

fn mover(&format::Mover { sector, flags, lower, upper, speed, .. }: &format::Mover) -> Mover {
    Mover { sector, flags, lower, upper, speed }
}

/// The two things that the game moves in level 11 come already moved, to a place from which it moves nothing.
fn thing(marker: &format::Marker) -> Thing {
    let &format::Marker { x, y, heading, type_index: kind, trigger: tag, .. } = marker;
    Thing { x, y, heading, kind, tag, ..Thing::default() }
}
