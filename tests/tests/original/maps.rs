//! The original's geometry, under our tree and grid.

use camwheel_games::ssa::build;
use camwheel_runtime::ssa::{map::Map, math::units};
use camwheel_tests::{Result, original_data};
use serde_json::Value;

pub fn real_maps_build_with_every_thing_in_its_sector() -> Result {
    for (level, nodes, grid, things) in [("01", 463, (89, 64), 16), ("14", 164, (49, 49), 21)] {
        let file = format!("ssa/map-level-{level}.json");
        let built = build(&original_data::read(&file)?)?;
        let map = Map::new(&built.decoded)?;
        assert_eq!(map.nodes().len(), nodes);
        assert_eq!((map.grid().width, map.grid().height), grid);
        assert_eq!(map.things().len(), things);
        let stated: Value = original_data::read(&file)?;
        for (number, thing) in map.things().enumerate() {
            let sector = map.sector_at(units(thing.x), units(thing.y));
            assert_eq!(sector.0, stated["things"][number]["sector"], "thing {number} of {file}");
        }
    }
    Ok(())
}
