//! Camwheel's command line for Cavern, with its map in the viewer and a table in the summary.

use camwheel::kit::{Profile, Scenery, Setting, Table};
use camwheel::runtime::World;
use camwheel::{Kit, Lab};
use game::{COLUMNS, Cavern, TILE_SIZE};

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../controllers/game.ctl");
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

fn main() -> std::process::ExitCode {
    camwheel::main(&Lab::new(&CavernKit))
}

#[test]
fn the_fuzzer_finds_the_planted_bug_and_its_replay_shows_it() {
    let lab = Lab::new(&CavernKit);
    let findings = concat!(env!("CARGO_MANIFEST_DIR"), "/../findings");
    assert_eq!(lab.run(PROGRAM).unwrap().summary["tables"]["mine"][0]["gems_left"], 3);
    for error in [lab.fuzz(PROGRAM, 64, findings).err(), lab.replay(findings, PROGRAM).err()] {
        assert!(error.unwrap().to_string().contains("self.lure.x - self.x"));
    }
}
