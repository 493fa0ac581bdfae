//! Scenario files: TOML that comes to a [`Plan`]. `docs/scenarios.md` describes the format.

mod bodies;
mod controllers;
mod mistakes;
mod reader;
mod settings;
mod shelf;
mod values;
mod view;

use std::path::{Path, PathBuf};

use camwheel_compiler::Source;
use camwheel_runtime::ValueType;

use crate::{
    Lab,
    console::Console,
    error::{Error, Result},
    kit::{AnyKit, GameData, NO_GAME},
    run::Plan,
};
pub use bodies::Kinds;
use controllers::Controllers;
use mistakes::Mistakes;
pub use mistakes::Span;
pub use reader::{Item, Reader, elements, get, is_inline};
use shelf::Shelf;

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
    "data",
    "inputs",
    "autopilot",
    "keys",
    "view",
];
const SCENE_KEYS: &[&str] = &["game", "controllers", "bodies"];

/// The keys that a scenario takes from its base: those, and every game's own.
fn scene_keys(lab: &Lab) -> Vec<&'static str> {
    let of_games = lab.kits().flat_map(|game| game.profile().keys);
    SCENE_KEYS.iter().chain(of_games).copied().filter(|key| !RUN_KEYS.contains(key)).collect()
}

fn all_keys(lab: &Lab) -> Vec<&'static str> {
    [RUN_KEYS, &scene_keys(lab)].concat()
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
    pub fn read(lab: &Lab, path: &Path, console: &mut dyn Console) -> Result<Self> {
        Self::load(lab, Shelf::Disk, path, console)
    }

    /// Reads one of the lab's bundled scenarios.
    pub fn bundled(lab: &Lab, name: &str, console: &mut dyn Console) -> Result<Self> {
        Self::load(lab, Shelf::Bundle, &Shelf::bundled(&format!("scenarios/{name}.toml")), console)
    }

    /// The source that a scenario's own `controllers` come to, without compiling it. `None` for any other file.
    pub fn program(lab: &Lab, path: &Path) -> Option<Source> {
        let file = Shelf::Disk.read(lab, path, MAX_SCENARIO_BYTES).ok()?;
        let console = &mut crate::console::Transcript::default();
        let mut findings =
            Findings { lab, mistakes: Mistakes::default(), files: Vec::new(), console };
        let mut reader =
            Reader { file: &file, is_scenario: true, shelf: Shelf::Disk, findings: &mut findings };
        let root = reader.parse().filter(|root| reader::get(root, "controllers").is_some())?;
        let name = reader::get(&root, "game").and_then(|game| game.get_ref().as_str());
        reader.program(&root, lab.kits().find(|kit| Some(kit.profile().name) == name))
    }

    fn load(lab: &Lab, shelf: Shelf, path: &Path, console: &mut dyn Console) -> Result<Self> {
        let file = shelf.read(lab, path, MAX_SCENARIO_BYTES)?;
        let mut findings =
            Findings { lab, mistakes: Mistakes::default(), files: Vec::new(), console };
        findings.files.push(path.to_owned());
        let draft = Draft::of(&file, shelf, &mut findings, Purpose::Opened);
        findings.mistakes.into_result()?;
        let Draft { description, plan, .. } =
            draft.ok_or_else(|| Error::file(path, "it is not a scenario"))?;
        let files = if shelf == Shelf::Disk { findings.files } else { Vec::new() };
        Ok(Self { description, plan, files })
    }
}

/// What reading gathers, across files.
struct Findings<'a> {
    lab: &'a Lab,
    mistakes: Mistakes,
    files: Vec<PathBuf>,
    console: &'a mut dyn Console,
}

/// Why a scenario is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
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
    fn of(
        file: &Source,
        shelf: Shelf,
        findings: &mut Findings<'_>,
        purpose: Purpose,
    ) -> Option<Self> {
        let mut reader = Reader { file, is_scenario: true, shelf, findings };
        let root = reader.parse()?;
        if let Some(item) = reader::get(&root, "version") {
            let version = reader.word(item, ValueType::U16)?;
            if version != VERSION {
                reader.findings.mistakes.mark_unreadable();
                return reader.refuse(item.span(), format_args!("the scenario has format version {version}; this Camwheel reads version {VERSION}"), "");
            }
        }
        reader.table(&root, &all_keys(reader.findings.lab));
        let mut draft = match reader::get(&root, "base") {
            Some(base) => {
                let draft = reader.base(&root, base, purpose)?;
                if draft.controllers.is_some()
                    && !draft.plan.kit.profile().keys.contains(&"autopilot")
                {
                    reader.forbid(&root, &["autopilot"], "its game has no autopilot");
                }
                draft
            }
            None => reader.scene(&root),
        };
        if let Some(item) = reader::get(&root, "description") {
            draft.description = reader.text(item).unwrap_or_default().to_owned();
        }
        let program = draft.controllers.as_ref().map(|controllers| &controllers.tree);
        reader.settings(&root, program, &mut draft.plan);
        reader.view(&root, &mut draft.plan);
        Some(draft)
    }
}

impl Reader<'_, '_> {
    fn base(&mut self, root: &Item<'_>, base: &Item<'_>, purpose: Purpose) -> Option<Draft> {
        if purpose == Purpose::Base {
            let help = "name that scenario's own base instead";
            return self.refuse(base.span(), "a base cannot have a base", help);
        }
        let help = "a scenario with a `base` takes that from it";
        self.forbid(root, &scene_keys(self.findings.lab), help);
        let file = self.open(base, MAX_SCENARIO_BYTES)?;
        Draft::of(&file, self.shelf, self.findings, Purpose::Base)
    }

    /// Reads the game, its data, the program and the bodies.
    fn scene(&mut self, root: &Item<'_>) -> Draft {
        let unnamed = self.findings.lab.kit_of_modules(std::iter::empty());
        let game = reader::get(root, "game").map_or(Some(unnamed), |item| self.game(item));
        let controllers = self.controllers(root, game);
        let kinds = controllers.as_ref().map(|controllers| Kinds::of(&controllers.tree, game));
        let kit = game.unwrap_or(NO_GAME);
        let data = kit.read_scenario(self, root, kinds.as_ref());
        if let Some(game) = game {
            self.forbid_other_games(root, game);
        }
        let image = controllers.as_ref().map(|controllers| controllers.image.clone());
        let data = data.unwrap_or(GameData::empty(kit.profile().name));
        let mut plan = Plan::in_game(image.unwrap_or_default(), kit, data);
        if let (Some(item), Some(controllers), Some(kinds)) =
            (reader::get(root, "bodies"), &controllers, &kinds)
        {
            plan.bodies = self.bodies(item, &controllers.tree, kinds);
        }
        Draft { description: String::new(), plan, controllers }
    }

    fn forbid_other_games(&mut self, root: &Item<'_>, game: &dyn AnyKit) {
        for other in self.findings.lab.kits().map(AnyKit::profile) {
            let keys = other.keys.iter().filter(|key| !game.profile().keys.contains(key));
            let help = format!("it needs `game = \"{}\"`", other.name);
            self.forbid(root, &keys.copied().collect::<Vec<_>>(), &help);
        }
    }

    fn game(&mut self, item: &Item<'_>) -> Option<&'static dyn AnyKit> {
        let (name, kits) = (self.text(item)?, self.findings.lab.kits());
        self.choose(item.span(), "game", name, kits.map(|kit| (kit.profile().name, kit)))
    }
}
