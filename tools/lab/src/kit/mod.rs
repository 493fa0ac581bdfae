//! What the tools need of a game, bundled or not.

macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty) = $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $setter(self, $field: $type) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

mod campaign;
mod data;
mod drawing;
mod erased;
mod original;
mod plain;
mod profile;
mod scenery;
mod scripts;
mod table;
mod view;

use std::path::Path;

use camwheel_runtime::{Entity, Failure, Frame, Game, Observer, Program, Ref, World};
use serde_json::Value;

pub use campaign::{Campaign, CampaignRules, Verdict};
pub use data::GameData;
pub(crate) use drawing::Drawing;
pub use erased::AnyKit;
pub use original::{Original, Originals};
pub(crate) use plain::NO_GAME;
pub use plain::Plain;
pub use profile::{Clock, GameOption, Profile};
pub use scenery::{Colour, Point, Scenery};
pub use scripts::{CustomScripts, DeclaredScripts, ScriptPart, ScriptRun, Scripts};
pub use table::{Cell, Table};
pub(crate) use table::{by_title, printable};
pub use view::{Amount, Direction, View};

// What a kit needs to open a file of its game's own.
#[doc(inline)]
pub use crate::{files::read as read_file, run::Plan};
pub use camwheel_compiler::Source;

use crate::{
    Lab,
    console::Console,
    error::Result,
    program::Legend,
    scenario::{Item, Kinds, Reader},
};

/// A game, as the tools host it. Only the first two methods have no default.
///
/// A game that is just a `Game + Default` can use [`Plain`] instead.
#[allow(unused_variables, reason = "the names document the default methods")]
pub trait Kit: Sync + 'static {
    /// The game. It may borrow from its [`Setting`].
    type Game<'a>: Game;

    /// Its name, and whatever else is known without playing it.
    fn profile(&self) -> &Profile;

    /// A game that is about to start. Each run has its own, and the fuzzer plays several at once.
    fn game<'a>(&self, setting: Setting<'a>) -> Result<Self::Game<'a>>;

    /// Who has won, in a few words, or `None` if nobody has. It is asked once a run is over.
    fn result(
        &self,
        game: &Self::Game<'_>,
        program: &Program<'_>,
        world: &World<'_>,
    ) -> Option<String> {
        None
    }

    /// What an entity is called in tables and in the viewer, which asks at the end of the entity's first frame.
    fn name(
        &self,
        game: &Self::Game<'_>,
        program: &Program<'_>,
        world: &World<'_>,
        entity: Entity<'_>,
    ) -> Option<String> {
        None
    }

    /// What a run's summary and the viewer report. In live play it is asked many times a second.
    fn tables(&self, game: &Self::Game<'_>, world: &World<'_>) -> Vec<Table> {
        Vec::new()
    }

    /// Draws what the viewer shows beside the entities, such as a tile map or walls. It is called after every frame.
    fn scenery(&self, game: &Self::Game<'_>, world: &World<'_>, scenery: &mut Scenery) {}

    /// Draws scenery that never changes. It is called only once, which saves time on a large map.
    fn backdrop(&self, game: &Self::Game<'_>, world: &World<'_>, scenery: &mut Scenery) {}

    /// A line for each script that the game itself is running, for the viewer and the debugger.
    fn threads(&self, game: &Self::Game<'_>) -> Vec<String> {
        Vec::new()
    }

    /// The game's own scripts that wait for what can no longer happen: where each is, and why. The fuzzer reports them as `stuck`.
    fn stuck_scripts(&self, game: &Self::Game<'_>, world: &World<'_>) -> Vec<(String, String)> {
        Vec::new()
    }

    /// A number that says how far the game's own state has come. The fuzzer keeps a run that reaches a new one.
    fn milestone(&self, game: &Self::Game<'_>) -> Option<u32> {
        None
    }

    /// Its data for a program that comes with no scenario.
    fn stand_in(&self) -> Result<GameData> {
        Ok(GameData::empty(self.profile().name))
    }

    /// Its data, from its [keys](Profile::keys) of a scenario. `None` once `reader` has been told of a mistake.
    fn read_scenario(
        &self,
        reader: &mut Reader<'_, '_>,
        root: &Item<'_>,
        kinds: Option<&Kinds>,
    ) -> Option<GameData> {
        reader.blame(root, self.stand_in())
    }

    /// More names by which a scenario may give a kind.
    fn kind_names(&self) -> Vec<(String, u16)> {
        Vec::new()
    }

    /// The run of one of the game's own files, such as a cartridge. `None` if the file is not this game's.
    fn open_file(&self, file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
        None
    }

    /// The levels of such a file or folder, for `run --campaign`. `None` if it is not this game's.
    fn open_campaign(
        &self,
        file: &GameFile<'_>,
        console: &mut dyn Console,
    ) -> Option<Result<Campaign>> {
        None
    }

    /// The scripts in such a file or folder, for the `script` commands. `None` if it is not this game's.
    fn open_scripts(
        &self,
        file: &GameFile<'_>,
        console: &mut dyn Console,
    ) -> Option<Result<Scripts>> {
        None
    }

    /// Its data as a replay has stored it. `None` if the tag is not this game's.
    fn restore(&self, stored: &GameData, originals: &mut Originals) -> Option<Result<GameData>> {
        (stored.tag() == self.profile().name).then(|| self.stand_in())
    }

    /// The params whose values its data holds, by name.
    fn params(&self, data: &GameData) -> Result<Vec<(&'static str, Vec<i32>)>> {
        Ok(Vec::new())
    }

    /// Why a replay of this program may no longer play as it was recorded, such as a rule that has since been corrected.
    fn explain_divergence(&self, program: &Program<'_>) -> Option<String> {
        None
    }

    /// Completes a state that has come from a version 1 snapshot of the released program `saved_by`, where zero is
    /// the wrong value for something that has been added since.
    #[doc(hidden)]
    fn complete_released(&self, world: &World<'_>, saved_by: &Program<'_>) {}

    /// Refuses params that the game cannot be played with, wherever they came from.
    fn check_params(&self, game: &Self::Game<'_>, world: &World<'_>) -> Result {
        Ok(())
    }

    /// Plays what comes before frame 1. `bodies` are the plan's, which have just been spawned.
    fn start(
        &self,
        game: &mut Self::Game<'_>,
        frame: &mut Frame<'_, impl Observer>,
        plan: &Plan,
        bodies: &[Ref],
    ) -> std::result::Result<(), Failure> {
        game.start(frame)
    }

    /// What sets the inputs when a plan asks for an autopilot. Such a game has the scenario key `autopilot`.
    fn autopilot<'a>(
        &self,
        game: &Self::Game<'a>,
        program: &Program<'a>,
        world: &World<'a>,
    ) -> Result<Option<Box<dyn Autopilot<Self::Game<'a>> + 'a>>> {
        Ok(None)
    }

    /// Its own commands. One named `script` adds its subcommands to the general one's, or their flags where it has them.
    fn commands(&self) -> Vec<clap::Command> {
        Vec::new()
    }

    /// Runs the one of those that has this name.
    fn run_command(
        &self,
        name: &str,
        arguments: &clap::ArgMatches,
        console: &mut dyn Console,
    ) -> Result {
        Ok(())
    }
}

/// What a game is made from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting<'a> {
    /// The program that it will host.
    pub program: Program<'a>,
    /// The run's data.
    pub data: &'a GameData,
    /// Room for whatever it must unpack.
    pub scratch: &'a mut Vec<u8>,
}

/// A file or a folder that the user has named as a target.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameFile<'a> {
    /// Where it is.
    pub path: &'a Path,
    /// What is in it, if it is a file.
    pub bytes: &'a [u8],
    /// The level that was asked for.
    pub level: Option<u32>,
    /// The names that `--cast` gave. Only a game whose [profile](Profile::cast) takes them is offered any.
    pub cast: &'a [String],
    /// For compiling the program that plays it.
    pub lab: &'a Lab,
}

/// Plays a game in place of a person.
pub trait Autopilot<G> {
    /// Sets the inputs for the next frame.
    fn steer(&mut self, game: &G, world: &World<'_>);

    /// The run itself sets this input, so the player that it belongs to is no longer the autopilot's. False if that
    /// leaves nobody to play, which turns the autopilot off. It is asked before `start`, or when a
    /// person takes over in `camwheel play`, and never about the clock.
    fn give_way(&mut self, _input: &str) -> bool {
        false
    }

    /// Whether it can get no further, which ends the run.
    fn has_stalled(&self) -> bool;

    /// What the game is waiting for then.
    fn stall(&self, game: &G, world: &World<'_>, legend: &Legend<'_>) -> Stall;
}

/// Why an autopilot could not go on.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Stall {
    /// For a person: indented lines.
    #[serde(skip)]
    pub text: String,
    /// For `--json`.
    pub details: Value,
}
