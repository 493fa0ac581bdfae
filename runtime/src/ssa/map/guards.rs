//! The checks that make a map safe to use. They are not the original's, and take time linear in the map's size.

use core::ops::Range;

use super::layout::{self, HEADER_SIZE, Section, leaf, line, long, node, sector, word};
use super::records::back_sector;
use super::{Grid, Map, MapError};

pub(super) fn check(bytes: &[u8]) -> Result<Map<'_>, MapError> {
    check_header(bytes)?;
    check_sections(bytes)?;
    let section =
        |section| span(bytes, section).and_then(|span| bytes.get(span)).unwrap_or_default();
    let map = Map {
        things: section(Section::Things).as_chunks().0,
        textures: section(Section::Textures).as_chunks().0,
        sectors: section(Section::Sectors).as_chunks().0,
        nodes: section(Section::Nodes).as_chunks().0,
        leaves: section(Section::Leaves).as_chunks().0,
        sides: section(Section::Sides).as_chunks().0,
        lines: section(Section::Lines).as_chunks().0,
        vertices: section(Section::Vertices).as_chunks().0,
        reject: section(Section::Reject),
        grid: Grid::new(section(Section::Grid), count(bytes, Section::Lines))?,
    };
    check_sectors(bytes, &map)?;
    check_tree(bytes, &map)?;
    check_lines(bytes, &map)?;
    Ok(map)
}

fn check_header(bytes: &[u8]) -> Result<(), MapError> {
    let size = bytes.len();
    let stated = usize::from(word(bytes, layout::SIZE_WORD)) * layout::SIZE_UNIT;
    if size < HEADER_SIZE {
        Err(MapError::NoHeader { size })
    } else if !bytes.starts_with(&layout::MAGIC) {
        Err(MapError::WrongMagic)
    } else if stated != size {
        Err(MapError::WrongSize { stated, size })
    } else {
        Ok(())
    }
}

fn check_sections(bytes: &[u8]) -> Result<(), MapError> {
    for (position, section) in Section::ALL.into_iter().enumerate() {
        let own = span(bytes, section).ok_or(MapError::SectionOutside(section))?;
        let overlaps = |other: Range<usize>| own.start < other.end && other.start < own.end;
        let mut earlier = Section::ALL.into_iter().take(position);
        if let Some(other) = earlier.find(|&other| span(bytes, other).is_some_and(overlaps)) {
            return Err(MapError::SectionsOverlap(other, section));
        }
    }
    for (section, limit) in [(Section::Sectors, Map::MAX_SECTORS), (Section::Lines, Map::MAX_LINES)]
    {
        let count = count(bytes, section);
        if count > limit {
            return Err(MapError::TooMany { section, count, limit });
        }
    }
    Ok(())
}

fn check_sectors(bytes: &[u8], map: &Map<'_>) -> Result<(), MapError> {
    for (sector, record) in map.sectors.iter().enumerate() {
        let size = usize::from(word(record, sector::LIST_COUNT)) * size_of::<u16>();
        within(bytes, long(record, sector::LIST_OFFSET), size)
            .ok_or(MapError::SectorListOutside { sector })?;
    }
    let has_reject = long(bytes, Section::Reject.offset_at()) != 0;
    if has_reject && map.reject.len() < map.sectors.len().pow(2).div_ceil(8) {
        return Err(MapError::RejectTooShort);
    }
    Ok(())
}

fn check_tree(bytes: &[u8], map: &Map<'_>) -> Result<(), MapError> {
    if map.leaves.is_empty() {
        return Err(MapError::NoLeaves);
    }
    for (number, record) in map.leaves.iter().enumerate() {
        let require = references(bytes, Section::Leaves, number);
        require(Section::Sectors, word(record, leaf::SECTOR).into())?;
        let end = usize::from(word(record, leaf::FIRST_SEGMENT))
            + usize::from(word(record, leaf::SEGMENT_COUNT));
        end.checked_sub(1).map_or(Ok(()), |last| require(Section::Segments, last))?;
    }
    for (number, record) in map.nodes.iter().enumerate() {
        let require = references(bytes, Section::Nodes, number);
        for child in [word(record, node::FRONT), word(record, node::BACK)] {
            if child & node::LEAF != 0 {
                require(Section::Leaves, (child & !node::LEAF).into())?;
            } else if usize::from(child) >= number {
                return Err(MapError::NodeOrder { node: number, child });
            }
        }
    }
    Ok(())
}

fn check_lines(bytes: &[u8], map: &Map<'_>) -> Result<(), MapError> {
    for (number, record) in map.lines.iter().enumerate() {
        let require = references(bytes, Section::Lines, number);
        require(Section::Vertices, word(record, line::V1).into())?;
        require(Section::Vertices, word(record, line::V2).into())?;
        require(Section::Sectors, word(record, line::FRONT).into())?;
        back_sector(record).map_or(Ok(()), |back| require(Section::Sectors, back.0.into()))?;
    }
    Ok(())
}

/// A check that what one record names exists.
fn references(
    bytes: &[u8],
    section: Section,
    record: usize,
) -> impl Fn(Section, usize) -> Result<(), MapError> {
    move |target, index| {
        let missing = MapError::Missing { section, record, target, index };
        if index < count(bytes, target) { Ok(()) } else { Err(missing) }
    }
}

fn count(bytes: &[u8], section: Section) -> usize {
    word(bytes, section.count_at()).into()
}

fn span(bytes: &[u8], section: Section) -> Option<Range<usize>> {
    within(bytes, long(bytes, section.offset_at()), count(bytes, section) * section.record_size())
}

/// A span, if it lies after the header and in the data. An empty one may claim to be anywhere.
fn within(bytes: &[u8], offset: u32, size: usize) -> Option<Range<usize>> {
    if size == 0 {
        return Some(0..0);
    }
    let start = usize::try_from(offset).ok().filter(|&start| start >= HEADER_SIZE)?;
    Some(start..start.checked_add(size).filter(|&end| end <= bytes.len())?)
}
