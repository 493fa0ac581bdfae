//! Lays a map out as the cartridge does. What only drawing needs is left empty.

use std::collections::HashMap;

use camwheel_runtime::ssa::{
    map::{
        Map,
        layout::{self, NONE, Section, leaf, line, node, sector, side, texture, thing, vertex},
    },
    movers::Switches,
};

use super::{Derived, Result, check_count, features, plan::Plan};
use crate::ssa::map_source::{AuthoredMap, Grid, Line, Node, Thing};

/// The only side and texture, which every switch that starts on shares.
const SWITCH_ON: u16 = 0;

pub(super) fn write(source: &AuthoredMap, plan: &Plan, derived: &Derived) -> Result<Vec<u8>> {
    let mut bytes = vec![0; layout::HEADER_SIZE];
    put(&mut bytes, 0, &layout::MAGIC);
    for section in Section::ALL {
        let contents = match section {
            Section::Things => source.things.iter().flat_map(thing_record).collect(),
            Section::Textures => texture_record().to_vec(),
            Section::Sectors => sector_records(source)?,
            Section::Nodes => derived.nodes.iter().flat_map(node_record).collect(),
            Section::Leaves => derived.leaves.iter().flat_map(leaf_record).collect(),
            Section::Segments => Vec::new(),
            Section::Sides => side_record().to_vec(),
            Section::Lines => {
                plan.lines.iter().zip(&derived.angles).flat_map(line_record).collect()
            }
            Section::Vertices => plan.vertices.iter().flat_map(vertex_record).collect(),
            Section::Reject => reject_table(source)?,
            Section::Grid => {
                grid_words(&derived.grid).into_iter().flat_map(u16::to_le_bytes).collect()
            }
        };
        let count = contents.len() / section.record_size();
        check_count(section, count, u16::MAX.into())?;
        let offset = if count == 0 { 0 } else { bytes.len() as u32 };
        put(&mut bytes, section.count_at(), &(count as u16).to_le_bytes());
        put(&mut bytes, section.offset_at(), &offset.to_le_bytes());
        bytes.extend(contents);
        bytes.resize(bytes.len().next_multiple_of(layout::SIZE_UNIT), 0);
    }
    let Ok(size) = u16::try_from(bytes.len() / layout::SIZE_UNIT) else {
        refuse!("the map takes {} bytes, and the limit is {}", bytes.len(), Map::MAX_SIZE);
    };
    put(&mut bytes, layout::SIZE_WORD, &size.to_le_bytes());
    Ok(bytes)
}

fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..at + value.len()].copy_from_slice(value);
}

fn record<const SIZE: usize>(fields: &[(usize, u16)]) -> [u8; SIZE] {
    let mut record = [0; SIZE];
    fields.iter().for_each(|&(at, value)| put(&mut record, at, &value.to_le_bytes()));
    record
}

fn thing_record(source: &Thing) -> [u8; thing::SIZE] {
    record(&[
        (thing::X, source.x.cast_unsigned()),
        (thing::Y, source.y.cast_unsigned()),
        (thing::HEADING, source.heading),
        (thing::KIND, source.kind),
        (thing::TAG, source.tag),
    ])
}

fn texture_record() -> [u8; texture::SIZE] {
    let mut record = [0; texture::SIZE];
    put(&mut record, 0, Switches::AUTHORED_ON[0]);
    record
}

fn side_record() -> [u8; side::SIZE] {
    record(&[(side::UPPER, NONE), (side::MIDDLE, SWITCH_ON), (side::LOWER, NONE)])
}

fn sector_records(map: &AuthoredMap) -> Result<Vec<u8>> {
    let mut records = Vec::new();
    for (number, source) in map.sectors.iter().enumerate() {
        records.extend(record::<{ sector::SIZE }>(&[
            (sector::FLOOR, source.floor.cast_unsigned()),
            (sector::CEILING, features::ceiling(number, source)?.cast_unsigned()),
            (sector::COLORS, u16::from_le_bytes([source.floor_color, source.ceiling_color])),
            (sector::FLAGS, features::flags(number, source)?),
        ]));
    }
    Ok(records)
}

fn node_record(source: &Node) -> [u8; node::SIZE] {
    record(&[
        (node::X, source.x.cast_unsigned()),
        (node::Y, source.y.cast_unsigned()),
        (node::DX, source.dx.cast_unsigned()),
        (node::DY, source.dy.cast_unsigned()),
        (node::FRONT, source.children[0]),
        (node::BACK, source.children[1]),
    ])
}

fn leaf_record(&sector: &u16) -> [u8; leaf::SIZE] {
    record(&[(leaf::SECTOR, sector)])
}

fn line_record((source, &angle): (&Line, &u16)) -> [u8; line::SIZE] {
    record(&[
        (line::V1, source.v1),
        (line::V2, source.v2),
        (line::FRONT_SIDE, if source.starts_on { SWITCH_ON } else { NONE }),
        (line::BACK_SIDE, NONE),
        (line::FRONT, source.front),
        (line::BACK, source.back.or(source.behind_wall).unwrap_or(NONE)),
        (line::FLAGS, source.back.map_or(0, |_| line::TWO_SIDED)),
        (line::ANGLE, angle),
        (line::SPECIAL, source.special),
        (line::TAG, source.tag),
    ])
}

fn vertex_record(&[x, y]: &[i16; 2]) -> [u8; vertex::SIZE] {
    record(&[(vertex::X, x.cast_unsigned()), (vertex::Y, y.cast_unsigned())])
}

fn reject_table(source: &AuthoredMap) -> Result<Vec<u8>> {
    let count = source.sectors.len();
    let words =
        if source.reject.is_empty() { 0 } else { count.pow(2).div_ceil(u16::BITS as usize) };
    let mut table = vec![0; words * size_of::<u16>()];
    for [from, to] in source.reject.iter().map(|pair| pair.map(usize::from)) {
        if from.max(to) >= count {
            refuse!(
                "`reject` names sector {}, and the map has only {count}, counted from 0",
                from.max(to)
            );
        }
        let bit = from * count + to;
        table[bit / 8] |= 1 << (bit % 8);
    }
    Ok(table)
}

/// Cells with the same lines share a list. A position too large for a word makes the section too large as well.
fn grid_words(grid: &Grid) -> Vec<u16> {
    let mut words =
        vec![grid.origin_x.cast_unsigned(), grid.origin_y.cast_unsigned(), grid.width, grid.height];
    let lists_start = words.len() + grid.cells.len();
    let (mut lists, mut positions) = (Vec::new(), HashMap::new());
    words.extend(grid.cells.iter().map(|lines| {
        *positions.entry(lines).or_insert_with(|| {
            let position = lists_start + lists.len();
            lists.extend([&[0], lines.as_slice(), &[NONE]].concat());
            position as u16
        })
    }));
    words.extend(lists);
    words
}
