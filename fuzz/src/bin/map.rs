//! The map loader and its decompressor. Whatever a loaded map refers to exists.

#![no_main]

use camwheel_runtime::{
    Fixed,
    ssa::map::{Map, layout, lz77},
};

fn examine(map: Map<'_>) {
    assert_eq!(map.lines().count(), map.line_count());
    let grid = map.grid();
    for line in map.lines() {
        let back = line.back.unwrap_or(line.front);
        assert!(map.sector(line.front).is_some() && map.sector(back).is_some());
        _ = (map.is_hidden(line.front, back), map.front_texture(line.id));
    }
    let corners = map.lines().map(|line| (line.v1.x.into(), line.v1.y.into()));
    for (x, y) in corners.chain([grid.origin(), (Fixed::MIN, Fixed::MAX), (Fixed::MAX, Fixed::MIN)])
    {
        assert!(map.sector(map.sector_at(x, y)).is_some());
        assert!(grid.lines_in(grid.column(x), grid.row(y)).all(|line| map.line(line).is_some()));
    }
}

/// The map's size is put right, so that a change of length meets the checks behind that one.
fn check(mut decoded: Vec<u8>) -> Result<(), String> {
    let units = decoded.len().div_ceil(layout::SIZE_UNIT);
    decoded.resize(units * layout::SIZE_UNIT, 0);
    if let Some(size) = decoded.get_mut(layout::SIZE_WORD..).and_then(<[u8]>::first_chunk_mut) {
        *size = (units as u16).to_le_bytes();
    }
    Map::new(&decoded).map(examine).map_err(|error| error.to_string())
}

libfuzzer_sys::fuzz_target!(
    init: check(include_bytes!("../../seeds/map/rooms").to_vec()).expect("the seeds load"),
    |bytes: &[u8]| {
        let mut buffer = [0; 8 << 10];
        let unpacked = lz77::decompress(bytes, &mut buffer);
        if let Ok(decoded) = unpacked {
            assert_eq!(lz77::decoded_size(bytes), Ok(decoded.len()));
        }
        _ = Map::new(bytes);
        _ = check(unpacked.unwrap_or(bytes).to_vec());
    }
);
