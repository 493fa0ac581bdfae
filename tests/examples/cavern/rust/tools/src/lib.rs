//! How Camwheel's tools make Cavern, with its map in the viewer and a table in the summary.

use camwheel::kit::{Profile, Scenery, Setting, Table};
use camwheel::runtime::World;
use camwheel::{Kit, Lab};
use game::{COLUMNS, Cavern, TILE_SIZE};

pub const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../controllers/game.ctl");
const PROFILE: Profile = Profile::new("cavern").with_program(PROGRAM);

struct CavernKit;

impl Kit for CavernKit {
    type Game<'a> = Cavern;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game(&self, _: Setting<'_>) -> camwheel::Result<Cavern> {
        Ok(Cavern::default())
    }

    fn scenery(&self, cavern: &Cavern, _: &World<'_>, scenery: &mut Scenery) {
        scenery.y_points_down();
        scenery.tiles(COLUMNS as u16, TILE_SIZE as f32, cavern.tiles.map(u16::from));
    }

    fn tables(&self, cavern: &Cavern, _: &World<'_>) -> Vec<Table> {
        let table = Table::new("mine", &["dug", "gems_left"]);
        vec![table.with_row([cavern.dug.into(), cavern.gems().into()])]
    }
}

pub fn lab() -> Lab {
    Lab::new(&CavernKit)
}
