//! Earthsiege's kit.

mod battle;
mod credit;
mod designs;
mod folder;
pub mod formats;
mod lineup;
mod poses;
mod report;
mod scenario;

use camwheel_lab::{
    Error, Kit, Result,
    console::Console,
    kit::{
        Clock, Colour, Direction, GameData, GameFile, Originals, Profile, Scenery, Setting, Table,
        View,
    },
    run::Plan,
    scenario::{Item, Kinds, Reader},
};
use camwheel_runtime::{
    Entity, Program, World,
    earthsiege::{Difficulty, INTERFACE_TEXT, RATIO_RANGE, bindings::Globals},
};

pub use battle::{Armoury, Battle, Game, Herc};
pub use credit::Credit;
pub use designs::Designs;
use lineup::AuthoredHerc;
pub use report::report;

const PROFILE: Profile = Profile::new("earthsiege")
    .with_interface(INTERFACE_TEXT)
    .with_program("earthsiege_game")
    .with_resumable(true)
    .with_cast(true)
    .with_controls("drive.scale = 127\nsteer.scale = 127\nclimb.scale = 127")
    .with_view(View::new().with_zero(Direction::Up).with_ticks_a_second(2560.0))
    .with_panel(include_str!("panel.js"))
    .with_clock(Clock {
        input: "ratio",
        usual: 256,
        range: *RATIO_RANGE.start() as i32..=*RATIO_RANGE.end() as i32,
    })
    .with_keys(&["archive", "designs", "roster", "hercs", "groups"]);

/// How the viewer shows them: a colour, and half the side of a square.
const SMOKE: (Colour, f32) = (Colour::rgb(0x6B_7280), 520.0);
const EJECTED_WEAPON: (Colour, f32) = (Colour::rgb(0xE0_B050), 120.0);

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

    fn result(&self, game: &Game<'_>, _: &Program<'_>, world: &World<'_>) -> Option<String> {
        report::result(game, world)
    }

    fn name(
        &self,
        game: &Game<'_>,
        _: &Program<'_>,
        world: &World<'_>,
        entity: Entity<'_>,
    ) -> Option<String> {
        report::name(game, world, entity.id())
    }

    fn tables(&self, game: &Game<'_>, world: &World<'_>) -> Vec<Table> {
        report(game, world).into_iter().chain(credit::report(game, world)).collect()
    }

    fn scenery(&self, game: &Game<'_>, world: &World<'_>, scenery: &mut Scenery) {
        let Some(effects) = game.effects() else { return };
        let smoke = effects.smoke().iter().filter_map(|smoke| game.locate_smoke(world, smoke));
        let weapons = effects.weapons().iter().map(|weapon| (weapon.position, EJECTED_WEAPON));
        for (at, (colour, half)) in smoke.map(|at| (at, SMOKE)).chain(weapons) {
            let [x, y, _] = at.map(|place| place as f32);
            scenery.block([x - half, y - half], [x + half, y + half], colour);
        }
    }

    fn open_file(&self, file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
        folder::open(file, console)
    }

    fn params(&self, data: &GameData) -> Result<Vec<(&'static str, Vec<i32>)>> {
        let Some(battle) = data.get::<Battle>() else { return Ok(Vec::new()) };
        // Only the player's ELF spins.
        if !battle.hercs.iter().any(|herc| herc.is_player) {
            return Ok(Vec::new());
        }
        let frames = battle.armoury.open()?.elf_spin_up()?;
        Ok(Vec::from_iter(frames.map(|frames| ("elf_spin_up", vec![frames.clamp(0, 255).into()]))))
    }

    fn check_params(&self, _: &Game<'_>, world: &World<'_>) -> Result {
        let difficulty = Difficulty::from_level(world.difficulty());
        difficulty.map(drop).ok_or_else(|| Error::unable("the param `difficulty` must be 0 to 3"))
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
