//! The first level, laid out as a cartridge.

use camwheel_runtime::ssa::{Cartridge, Level, Ssa};
use camwheel_tests::{Result, original_data};

pub fn level_1_loads_from_a_cartridge() -> Result {
    let image = original_data::whole_cartridge()?;
    let mut buffer = vec![0; Cartridge::MAX_MAP_SIZE];
    let stage = Cartridge::new(&image.bytes)?.stage(Level::FIRST, &mut buffer)?;
    assert_eq!((stage.map.line_count(), stage.map.things().count()), (514, 16));
    assert_eq!((stage.movers.len(), stage.scripts.count()), (6, 5));
    Ssa::new(stage)?;
    Ok(())
}
