//! Serious Sam Advance as the tools host it.

use std::path::Path;

use camwheel_lab::{
    Error, Kit, Result,
    console::Console,
    kit::{
        self, Campaign, Clock, Direction, GameData, GameFile, Originals, Profile, Scenery, Scripts,
        Setting, View,
    },
    program::Variable,
    run::Plan,
    scenario::{Item, Kinds, Reader},
};
use camwheel_runtime::{
    Entity, Failure, Fault, Frame, Game, Observer, Program, Ref, SymbolClass, World,
    ssa::{
        self, Ssa,
        bindings::{Fields, Intrinsics},
    },
};
use camwheel_vm::image::Checksum;
use clap::ArgMatches;

use super::{
    CartridgeLevel, ExportLevel, Level, autopilot::Crew, commands, export::StoredExport, files,
    scenario, scenery, scoreboard, threads, waves,
};

const PROFILE: Profile = Profile::new("ssa")
    .with_interface(ssa::INTERFACE_TEXT)
    .with_program("ssa_game")
    .with_resumable(true)
    // Each export is a stage of the game's own frame, which calls it. Nothing calls one between frames.
    .with_calls(&[])
    // A weapon's number is a request, which would undo `select` if it stayed.
    .with_controls("weapon.latch = false")
    // The original was measured at 6 or 7. Far longer frames break what it takes for granted, and 0 stops time.
    .with_clock(Clock { input: "ticks", usual: 7, range: 1..=12 })
    .with_keys(&[
        "map",
        "script",
        "start_scripts",
        "spawn_types",
        "passive",
        "place_things",
        "autopilot",
    ])
    .with_view(
        View::new()
            .with_heading("facing")
            .with_turn(256.0)
            .with_zero(Direction::Up)
            .with_clockwise(true),
    )
    .with_panel(include_str!("panel.js"))
    .with_help(HELP);

const HELP: &str = "\
Cartridges (Serious Sam Advance, European release):
  camwheel run SSA.gba --level 1 --option god_mode
  camwheel run SSA.gba --campaign
  camwheel run level-01.json      a level export, from ZynChroMaTiK/ss-advance-decomp's site/data
  Recovered   The enemies, shots, damage, collision, level scripts, doors, lifts, switches, weapons
              and pickups match a reconstruction of the game's code.
  Read        Maps, movers, scripts, spawn types, trigonometry, animations, enemy speeds and attack
              periods, boss waves, weapons, loadouts, particles and par come from the cartridge.
  Stand-ins   With no cartridge, or where its table is blank, those figures are ours; a note lists the
              blank tables. The autopilot is ours.
  No real cartridge has been tried: the loader has met only synthetic files, and only rebuilt exports.";

/// Why the replay of an image from before the ten weapons diverges.
const OLDER_RULES: &str = "\
It was recorded before the rules of pickups and weapons were corrected. Pickups are now taken by the controllers, \
and the program in this replay has no rule for them, so it takes none. A cartridge now also gives the chainsaw's range \
and the weapons' cadence. The replay's inputs are intact.";

/// The tag of a [`CartridgeLevel`]. That of a [`Level`] is the game's name.
const CARTRIDGE_TAG: &str = "cartridge";
/// The tag of an [`ExportLevel`].
const EXPORT_TAG: &str = "ssa_export";

/// Its data is a [`Level`], a [`CartridgeLevel`] or an [`ExportLevel`].
pub struct SsaKit;

impl From<Level> for GameData {
    fn from(level: Level) -> Self {
        Self::new(PROFILE.name, level)
    }
}

impl From<CartridgeLevel> for GameData {
    fn from(level: CartridgeLevel) -> Self {
        Self::new(CARTRIDGE_TAG, level)
    }
}

impl From<ExportLevel> for GameData {
    fn from(level: ExportLevel) -> Self {
        Self::new(EXPORT_TAG, level)
    }
}

impl Kit for SsaKit {
    type Game<'a> = Ssa<'a>;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game<'a>(&self, Setting { data, scratch, .. }: Setting<'a>) -> Result<Ssa<'a>> {
        if let Some(level) = data.get::<CartridgeLevel>() {
            level.game(scratch)
        } else if let Some(level) = data.get::<ExportLevel>() {
            level.game()
        } else {
            data.get::<Level>().ok_or_else(|| Error::unable("the run has no level"))?.game()
        }
    }

    fn result(&self, game: &Ssa<'_>, _: &Program<'_>, world: &World<'_>) -> Option<String> {
        scoreboard::result(world, game.state().scripts.exit_requested())
    }

    fn name(
        &self,
        _: &Ssa<'_>,
        _: &Program<'_>,
        _: &World<'_>,
        entity: Entity<'_>,
    ) -> Option<String> {
        scoreboard::name(entity)
    }

    fn tables(&self, _: &Ssa<'_>, world: &World<'_>) -> Vec<kit::Table> {
        Vec::from_iter(scoreboard::table(world))
    }

    fn scenery(&self, game: &Ssa<'_>, _: &World<'_>, scenery: &mut Scenery) {
        scenery::moving(game, scenery);
    }

    fn backdrop(&self, game: &Ssa<'_>, _: &World<'_>, scenery: &mut Scenery) {
        scenery::backdrop(game, scenery);
    }

    fn threads(&self, game: &Ssa<'_>) -> Vec<String> {
        threads::describe_threads(game)
    }

    fn stuck_scripts(&self, game: &Ssa<'_>, world: &World<'_>) -> Vec<(String, String)> {
        threads::stuck_threads(game, world)
    }

    /// The records that the threads of level scripts are at, in order, hashed.
    fn milestone(&self, game: &Ssa<'_>) -> Option<u32> {
        let records = game.state().scripts.threads().iter().map(|thread| thread.record.0);
        Some(records.fold(Checksum::default(), |sum, record| sum.then(&record.to_le_bytes())).0)
    }

    fn stand_in(&self) -> Result<GameData> {
        scenario::stand_in_room().map(GameData::from)
    }

    fn read_scenario(
        &self,
        reader: &mut Reader<'_, '_>,
        root: &Item<'_>,
        kinds: Option<&Kinds>,
    ) -> Option<GameData> {
        Some(scenario::level(reader, root, kinds).into())
    }

    fn kind_names(&self) -> Vec<(String, u16)> {
        scenario::enemy_names()
    }

    fn open_file(&self, file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
        files::open_level(file, console)
    }

    fn open_campaign(
        &self,
        file: &GameFile<'_>,
        console: &mut dyn Console,
    ) -> Option<Result<Campaign>> {
        files::open_campaign(file, console)
    }

    fn open_scripts(
        &self,
        file: &GameFile<'_>,
        console: &mut dyn Console,
    ) -> Option<Result<Scripts>> {
        commands::open(file, console)
    }

    fn restore(&self, stored: &GameData, originals: &mut Originals) -> Option<Result<GameData>> {
        if stored.tag() == PROFILE.name {
            return Some(stored.parse::<Level>().map(GameData::from));
        }
        if stored.tag() == EXPORT_TAG {
            return Some(stored.parse().and_then(|StoredExport { mut file }| {
                originals.find(&mut file)?;
                Ok(ExportLevel::new(Path::new(file.name()), file.clone())?.into())
            }));
        }
        (stored.tag() == CARTRIDGE_TAG).then(|| {
            let mut level: CartridgeLevel = stored.parse()?;
            originals.find(&mut level.file)?;
            Ok(level.into())
        })
    }

    fn params(&self, data: &GameData) -> Result<Vec<(&'static str, Vec<i32>)>> {
        if let Some(level) = data.get::<ExportLevel>() {
            let stage = level.export().stage()?;
            let number = ("level_number", vec![i32::from(stage.map_index) + 1]);
            return Ok(waves::params(&stage).into_iter().chain([number]).collect());
        }
        data.get::<CartridgeLevel>().map_or(Ok(Vec::new()), CartridgeLevel::params)
    }

    fn check_params(&self, game: &Ssa<'_>, world: &World<'_>) -> Result {
        game.check_params(world).map_err(Error::unable)
    }

    fn explain_divergence(&self, program: &Program<'_>) -> Option<String> {
        let is_older = Variable::find(program, SymbolClass::Param, "level_number").is_err();
        is_older.then(|| OLDER_RULES.to_owned())
    }

    fn complete_released(&self, world: &World<'_>, saved_by: &Program<'_>) {
        super::released::complete(world, saved_by);
    }

    /// Puts the bodies on the map, runs `start`, then starts the level's first scripts.
    fn start(
        &self,
        game: &mut Ssa<'_>,
        frame: &mut Frame<'_, impl Observer>,
        plan: &Plan,
        bodies: &[Ref],
    ) -> std::result::Result<(), Failure> {
        let mut context = frame.context();
        for (&entity, body) in bodies.iter().zip(&plan.bodies) {
            let entity = context.entity(entity)?;
            game.place(&mut context, entity)?;
            if !body.fields.contains_key("z") {
                entity.set_z(entity.floor().into());
            }
        }
        game.start(frame)?;
        for &id in plan.game.get::<Level>().iter().flat_map(|level| &level.start_scripts) {
            if !game.start_script(&mut frame.context(), id)? {
                return Err(Fault::host_value("this script could not start", id.into()).into());
            }
        }
        Ok(())
    }

    fn autopilot<'a>(
        &self,
        game: &Ssa<'a>,
        program: &Program<'a>,
        world: &World<'a>,
    ) -> Result<Option<Box<dyn kit::Autopilot<Ssa<'a>> + 'a>>> {
        Ok(Some(Box::new(Crew::new(program, world, game)?)))
    }

    fn commands(&self) -> Vec<clap::Command> {
        vec![commands::command()]
    }

    fn run_command(&self, _: &str, arguments: &ArgMatches, console: &mut dyn Console) -> Result {
        commands::obey(arguments, console)
    }
}
