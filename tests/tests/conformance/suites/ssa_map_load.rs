//! Decompressing a map and checking it.

use std::fs;

use camwheel_runtime::ssa::{
    map::{Line, Map, Thing, lz77},
    math::units,
};
use camwheel_tests::{Result, maps};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Deserialize)]
struct Input {
    stream: String,
}

pub fn run(case: &Case) -> Result<Value> {
    let stream = hex::decode(case.input::<Input>()?.stream)?;
    let mut buffer = vec![0; Map::MAX_SIZE];
    let loaded =
        lz77::decompress(&stream, &mut buffer).map(|decoded| (decoded.len(), Map::new(decoded)));
    let Ok((size, Ok(map))) = loaded else {
        return Ok(json!({ "accepted": false }));
    };
    let lines =
        map.lines().map(|Line { dx, dy, top, bottom, left, right, slope_class, .. }| {
            json!({
                "dx": dx, "dy": dy, "top": top, "bottom": bottom, "left": left, "right": right,
                "slope_class": slope_class as u8,
            })
        });
    let start = map.things().find(|thing| thing.kind == Thing::PLAYER_START).and_then(|thing| {
        let (x, y) = (units(thing.x), units(thing.y));
        let z = units(map.sector(map.sector_at(x, y))?.floor);
        Some(json!({ "x": x.to_bits(), "y": y.to_bits(), "z": z.to_bits(), "heading": thing.heading.0 }))
    });
    Ok(json!({
        "accepted": true,
        "decoded_size": size,
        "lines": Vec::from_iter(lines),
        "player_start": start,
        "same_as": name_of(&map, case)?,
    }))
}

/// The name of the map beside the vectors that has the same contents.
fn name_of(map: &Map<'_>, case: &Case) -> Result<Option<String>> {
    for entry in fs::read_dir(case.file.with_file_name("maps"))? {
        let path = entry?.path();
        if contents(map) == contents(&Map::new(maps::decoded(&path)?)?) {
            return Ok(path.file_stem().map(|name| name.display().to_string()));
        }
    }
    Ok(None)
}

fn contents(map: &Map<'_>) -> impl PartialEq + use<> {
    let grid = map.grid();
    let cells = (0..grid.height.into()).flat_map(|row| {
        (0..grid.width.into()).map(move |column| Vec::from_iter(grid.lines_in(column, row)))
    });
    (
        Vec::from_iter(map.lines()),
        Vec::from_iter(map.sectors().map(|sector| (sector.floor, sector.ceiling))),
        Vec::from_iter(map.things()),
        Vec::from_iter(map.nodes()),
        Vec::from_iter(map.leaves()),
        (grid.origin(), grid.width, Vec::from_iter(cells)),
    )
}
