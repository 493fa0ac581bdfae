//! Scenario files: TOML that comes to a [`Plan`]. `docs/scenarios.md` describes the format.

mod battle;
mod bodies;
mod controllers;
mod level;
mod map;
mod mistakes;
mod reader;
mod settings;
mod shelf;
mod spawn_types;
mod values;

use std::path::{Path, PathBuf};

use camwheel_compiler::Source;
use camwheel_runtime::ValueType;

use crate::{
    console::Console,
    error::{Error, Result},
    run::{GameData, GameName, Plan},
};
use bodies::Kinds;
use controllers::Controllers;
use mistakes::Mistakes;
use reader::{Item, Reader};
use shelf::Shelf;

pub use map::stand_in_room;
pub(crate) use spawn_types::named_spawn_types;

/// The largest scenario or map file.
pub const MAX_SCENARIO_BYTES: usize = 16 << 20;

/// That of a scenario with no `version`, too.
const VERSION: i32 = 1;

/// The keys of any scenario. One with a `base` has no others.
const RUN_KEYS: &[&str] = &[
    "version",
    "description",
    "base",
    "frames",
    "seed",
    "ticks",
    "options",
    "params",
    "inputs",
    "autopilot",
];
const SCENE_KEYS: &[&str] = &["game", "controllers", "bodies"];

/// The keys that a scenario takes from its base: those, and every game's own.
fn scene_keys() -> Vec<&'static str> {
    let of_games = GameName::ALL.into_iter().flat_map(|game| game.profile().keys);
    SCENE_KEYS.iter().chain(of_games).copied().collect()
}

/// A scenario without mistakes.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// What it shows, in a line. It may be empty.
    pub description: String,
    /// Its run.
    pub plan: Plan,
    /// Every file on disk that it was made from.
    pub files: Vec<PathBuf>,
}

impl Scenario {
    /// Reads a scenario file and all that it names. Warnings go to the console.
    pub fn read(path: &Path, console: &mut Console) -> Result<Self> {
        Self::load(Shelf::Disk, path, console)
    }

    /// Reads one of [`camwheel_corpus::SCENARIOS`].
    pub fn bundled(name: &str, console: &mut Console) -> Result<Self> {
        Self::load(Shelf::Bundle, &Shelf::bundled(&format!("scenarios/{name}.toml")), console)
    }

    fn load(shelf: Shelf, path: &Path, console: &mut Console) -> Result<Self> {
        let file = shelf.read(path, MAX_SCENARIO_BYTES)?;
        let mut findings = Findings { mistakes: Mistakes::default(), files: Vec::new(), console };
        findings.files.push(path.to_owned());
        let draft = Draft::of(&file, shelf, &mut findings, Role::Opened);
        findings.mistakes.into_result()?;
        let Draft { description, plan, .. } =
            draft.ok_or_else(|| Error::file(path, "it is not a scenario"))?;
        let files = if shelf == Shelf::Disk { findings.files } else { Vec::new() };
        Ok(Self { description, plan, files })
    }
}

/// What reading gathers, across files.
struct Findings<'a> {
    mistakes: Mistakes,
    files: Vec<PathBuf>,
    console: &'a mut Console,
}

/// Why a scenario is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Opened,
    Base,
}

/// As much of a scenario as could be read. Whatever is missing has been reported.
struct Draft {
    description: String,
    plan: Plan,
    /// `None` if they did not compile, so that no name of theirs can be checked.
    controllers: Option<Controllers>,
}

impl Draft {
    fn of(file: &Source, shelf: Shelf, findings: &mut Findings<'_>, role: Role) -> Option<Self> {
        let mut reader = Reader { file, shelf, findings };
        let root = reader.parse()?;
        if let Some(item) = reader::get(&root, "version") {
            let version = reader.word(item, ValueType::U16)?;
            if version != VERSION {
                reader.findings.mistakes.mark_unreadable();
                return reader.refuse(item.span(), format_args!("the scenario has format version {version}; this Camwheel reads version {VERSION}"), "");
            }
        }
        reader.table(&root, &[RUN_KEYS, &scene_keys()].concat());
        let mut draft = match reader::get(&root, "base") {
            Some(base) => reader.base(&root, base, role)?,
            None => reader.scene(&root),
        };
        if let Some(item) = reader::get(&root, "description") {
            draft.description = reader.text(item).unwrap_or_default().to_owned();
        }
        let program = draft.controllers.as_ref().map(|controllers| &controllers.tree);
        reader.settings(&root, program, &mut draft.plan);
        Some(draft)
    }
}

impl Reader<'_, '_> {
    fn base(&mut self, root: &Item<'_>, base: &Item<'_>, role: Role) -> Option<Draft> {
        if role == Role::Base {
            let help = "name that scenario's own base instead";
            return self.refuse(base.span(), "a base cannot have a base", help);
        }
        let help = "a scenario with a `base` takes that from it";
        self.forbid(root, &scene_keys(), help);
        let file = self.open(base, MAX_SCENARIO_BYTES)?;
        Draft::of(&file, self.shelf, self.findings, Role::Base)
    }

    /// Reads the game, its data, the program and the bodies.
    fn scene(&mut self, root: &Item<'_>) -> Draft {
        let game = reader::get(root, "game").map_or(Some(GameName::None), |item| self.game(item));
        let controllers = self.controllers(root, game);
        let kinds = controllers.as_ref().map(|controllers| Kinds::of(&controllers.tree, game));
        let data = match game {
            Some(GameName::Ssa) => GameData::Ssa(self.level(root, kinds.as_ref())),
            Some(GameName::Earthsiege) => {
                self.battle(root).map_or(GameData::None, GameData::Earthsiege)
            }
            Some(GameName::BattleTech) => GameData::BattleTech,
            Some(GameName::RedPlanet) => GameData::RedPlanet,
            Some(GameName::None) | None => GameData::None,
        };
        if let Some(game) = game {
            self.forbid_other_games(root, game);
        }
        let image = controllers.as_ref().map(|controllers| controllers.image.clone());
        let mut plan = Plan::in_game(image.unwrap_or_default(), data);
        if let (Some(item), Some(controllers), Some(kinds)) =
            (reader::get(root, "bodies"), &controllers, &kinds)
        {
            plan.bodies = self.bodies(item, &controllers.tree, kinds);
        }
        Draft { description: String::new(), plan, controllers }
    }

    fn forbid_other_games(&mut self, root: &Item<'_>, game: GameName) {
        for other in GameName::ALL.map(GameName::profile) {
            let keys = other.keys.iter().filter(|key| !game.profile().keys.contains(key));
            let help = format!("it needs `game = \"{}\"`", other.name);
            self.forbid(root, &keys.copied().collect::<Vec<_>>(), &help);
        }
    }

    fn game(&mut self, item: &Item<'_>) -> Option<GameName> {
        let name = self.text(item)?;
        self.choose(item.span(), "game", name, GameName::ALL.map(|game| (game.as_str(), game)))
    }
}
