//! Compressed and damaged maps.

use camwheel_games::ssa::compress;
use camwheel_runtime::{
    Fixed,
    ssa::map::{
        Map, MapError,
        layout::{self, Section},
        lz77::{Lz77Error, decompress},
    },
};

use super::{built, manuals_text};

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn put(bytes: &mut [u8], at: usize, value: usize) {
    bytes[at..at + 2].copy_from_slice(&u16::try_from(value).unwrap().to_le_bytes());
}

#[test]
fn compression_makes_the_round_trip() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, symbols) in [(0, 1), (1, 1), (3, 1), (100, 1), (9000, 2), (9000, 16), (9000, 255)] {
        let bytes = Vec::from_iter((0..size).map(|_| random.u8(..symbols)));
        assert_eq!(decompress(&compress(&bytes).unwrap(), &mut [7; 9000]), Ok(&bytes[..]));
    }
    let decoded = built(manuals_text()).decoded;
    let (stream, size) = (compress(&decoded).unwrap(), decoded.len());
    assert!(stream.len() < size / 2);
    assert_eq!(decompress(&stream, &mut [0; 9]), Err(Lz77Error::BufferTooSmall { size, room: 9 }));
    assert_eq!(compress(&vec![0; 1 << 24]), None);
}

#[test]
fn damage_is_named() {
    let decoded = built(&format!("reject = [[0, 1]]{}", manuals_text())).decoded;
    let start = |section: Section| word(&decoded, section.offset_at());
    let missing = |section, target, index| MapError::Missing { section, record: 0, target, index };
    use Section::{Leaves, Lines, Nodes, Reject, Sectors, Segments, Things, Vertices};
    for (at, value, expected) in [
        (Things.count_at(), 2, MapError::SectionsOverlap(Things, Section::Textures)),
        (Lines.offset_at(), 0x40, MapError::SectionOutside(Lines)),
        (Reject.count_at(), 0, MapError::RejectTooShort),
        (Leaves.count_at(), 0, MapError::NoLeaves),
        (start(Sectors) + layout::sector::LIST_COUNT, 1, MapError::SectorListOutside { sector: 0 }),
        (start(Leaves) + layout::leaf::SEGMENT_COUNT, 1, missing(Leaves, Segments, 0)),
        (start(Lines) + layout::line::V2, 99, missing(Lines, Vertices, 99)),
        (start(Nodes) + layout::node::BACK, 0, MapError::NodeOrder { node: 0, child: 0 }),
        (start(Section::Grid) + 4, 999, MapError::GridCellsOutside),
    ] {
        let mut damaged = decoded.clone();
        put(&mut damaged, at, value);
        assert_eq!(Map::new(&damaged).err(), Some(expected));
    }
}

#[test]
fn a_list_of_the_grid_is_checked_to_its_end_however_long() {
    const WORDS: usize = 300;
    let mut decoded = built(manuals_text()).decoded;
    let grid = decoded.len();
    decoded.resize(grid + 2 * WORDS, 0);
    put(&mut decoded, layout::SIZE_WORD, (grid + 2 * WORDS) / layout::SIZE_UNIT);
    put(&mut decoded, Section::Grid.offset_at(), grid);
    put(&mut decoded, Section::Grid.count_at(), WORDS);
    // One cell, whose list of line 0 over and over begins at word 5.
    [(2, 1), (3, 1), (4, 5)]
        .into_iter()
        .for_each(|(at, value)| put(&mut decoded, grid + 2 * at, value));
    assert_eq!(Map::new(&decoded).err(), Some(MapError::GridListUnended { cell: 0 }));
    for end in (6..WORDS).rev() {
        put(&mut decoded, grid + 2 * end, 99);
        assert_eq!(Map::new(&decoded).err(), Some(MapError::GridLine { cell: 0, line: 99 }));
        put(&mut decoded, grid + 2 * end, layout::NONE.into());
        assert_eq!(Map::new(&decoded).unwrap().grid().lines_in(0, 0).count(), end - 6);
    }
}

#[test]
fn whatever_passes_the_guards_is_whole() {
    let decoded = built(manuals_text()).decoded;
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..3000 {
        let mut damaged = decoded.clone();
        (0..4).for_each(|_| damaged[random.usize(..decoded.len())] = random.u8(..));
        let Ok(map) = Map::new(&damaged) else { continue };
        accepted += 1;
        let [x, y] = [(); 2].map(|()| Fixed::from_bits(random.i32(..) >> random.u32(..8)));
        assert!(map.sector(map.sector_at(x, y)).is_some());
        assert_eq!(map.lines().count(), map.line_count());
        let grid = map.grid();
        for line in grid.lines_in(random.i32(-1..10), random.i32(-1..6)) {
            let line = map.line(line).unwrap();
            assert!(
                line.back
                    .into_iter()
                    .chain([line.front])
                    .all(|sector| map.sector(sector).is_some())
            );
        }
    }
    assert!((300..2700).contains(&accepted), "{accepted}");
}
