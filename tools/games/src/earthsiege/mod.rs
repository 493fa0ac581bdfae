//! Earthsiege's kit.

mod battle;
mod designs;
pub mod formats;
mod lineup;
mod report;
mod scenario;

use camwheel_lab::{
    Error, Kit, Result,
    kit::{Clock, GameData, Originals, Profile, Setting, Table},
    scenario::{Item, Kinds, Reader},
};
use camwheel_runtime::{
    World,
    earthsiege::{INTERFACE_TEXT, RATIO_RANGE},
};

pub use battle::{Armoury, Battle, Game, Herc};
pub use designs::Designs;
use lineup::AuthoredHerc;
pub use report::report;

const PROFILE: Profile = Profile::new("earthsiege")
    .with_interface(INTERFACE_TEXT)
    .with_program("earthsiege_game")
    .with_resumable(true)
    .with_panel(include_str!("panel.js"))
    .with_clock(Clock {
        input: "ratio",
        usual: 256,
        range: *RATIO_RANGE.start() as i32..=*RATIO_RANGE.end() as i32,
    })
    .with_keys(&["archive", "designs", "roster", "hercs"]);

/// Its data is a [`Battle`].
pub struct EarthsiegeKit;

impl From<Battle> for GameData {
    fn from(battle: Battle) -> Self {
        Self::new(PROFILE.name, battle)
    }
}

impl Kit for EarthsiegeKit {
    type Game<'a> = Game<'a>;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game<'a>(&self, setting: Setting<'a>) -> Result<Game<'a>> {
        setting.data.get::<Battle>().ok_or_else(|| Error::unable("the run has no battle"))?.game()
    }

    fn tables(&self, game: &Game<'_>, world: &World<'_>) -> Vec<Table> {
        report(game, world)
    }

    fn stand_in(&self) -> Result<GameData> {
        Battle::stand_in().map(GameData::from)
    }

    fn read_scenario(
        &self,
        reader: &mut Reader<'_, '_>,
        root: &Item<'_>,
        _: Option<&Kinds>,
    ) -> Option<GameData> {
        scenario::battle(reader, root).map(GameData::from)
    }

    fn restore(&self, stored: &GameData, originals: &mut Originals) -> Option<Result<GameData>> {
        (stored.tag() == PROFILE.name).then(|| {
            let mut battle: Battle = stored.parse()?;
            if let Armoury::Original(archive) = &mut battle.armoury {
                originals.find(archive)?;
            }
            Ok(battle.into())
        })
    }
}
