//! A loaded library, as the tools' host.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use camwheel_abi::Hook;
use camwheel_lab::{
    Error, Kit, Result,
    kit::{Profile, Scenery, Setting, Table},
};
use camwheel_runtime::{Program, World};

use crate::{
    crash::{self, Visit},
    game::{CGame, intern},
    library::{self, Loaded},
    numbers,
    services::Sheet,
};

/// What replays call the game of any library.
const NAME: &str = "host";

/// A game in a C library.
pub struct CHost {
    path: PathBuf,
    loaded: Loaded,
    profile: Profile,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    /// The fingerprints of the programs whose numbers have been found to fit.
    compared: HashSet<u32>,
    warnings: Vec<String>,
    /// The first failure of `draw` or `report`, which the tools have no way to hear of.
    failure: Option<String>,
}

impl CHost {
    /// Loads a library, which runs its code. It stays loaded until the process ends.
    pub fn load(path: &Path) -> Result<&'static Self> {
        crash::watch();
        crash::note(Some(Visit::Loading));
        let loaded = library::load(path).map(|loaded| (loaded.host.file(), loaded));
        crash::note(None);
        let (file, loaded) = loaded?;
        // With no target, the tools play the file that its header came from, beside it or in the working folder.
        let mut places = file.into_iter().flat_map(|file| [path.with_file_name(file), file.into()]);
        let program = places.find(|place| place.is_file());
        let mut profile = Profile::new(NAME);
        profile.program = program.and_then(|program| program.to_str().map(intern));
        profile.library = Some(intern(&path.to_string_lossy()));
        let host = Self { path: path.to_owned(), loaded, profile, notes: Mutex::default() };
        Ok(Box::leak(Box::new(host)))
    }

    /// Whether it has hosted a run.
    pub fn was_used(&self) -> bool {
        !self.notes().compared.is_empty()
    }

    /// What the user should know of how it fitted the programs that it has hosted.
    pub fn warnings(&self) -> Vec<String> {
        self.notes().warnings.clone()
    }

    /// An error if its `draw` or `report` has failed.
    pub fn check(&self) -> Result {
        let failure = self.notes().failure.clone();
        failure
            .map_or(Ok(()), |why| Err(Error::wrong(format_args!("{}: {why}", self.path.display()))))
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn misfit(&self, why: &str) -> Error {
        let advice = "generate its header from this program, and build it again";
        Error::file(
            &self.path,
            format_args!("it was built for another interface: {why}\n  {advice}"),
        )
    }

    fn compare_numbers(&self, program: &Program<'_>) -> Result {
        let (mut notes, fingerprint) = (self.notes(), program.fingerprint().0);
        if notes.compared.contains(&fingerprint) {
            return Ok(());
        }
        let changed = numbers::changed(self.loaded.host.names().1, program);
        if let Some(member) = changed.members.first() {
            return Err(self.misfit(&format!("`{member}` has another value in the program")));
        }
        if !changed.constants.is_empty() {
            let (path, constants) = (self.path.display(), changed.constants.join("`, `"));
            notes.warnings.push(format!(
                "{path} was built with another value of `{constants}`; if its C uses that, build it again"
            ));
        }
        notes.compared.insert(fingerprint);
        Ok(())
    }

    fn sheet(
        &self,
        name: &'static str,
        hook: Option<Hook>,
        game: &CGame<'_>,
        world: &World<'_>,
    ) -> Sheet {
        let filled = hook.map_or(Ok(Sheet::default()), |hook| game.fill(name, hook, world));
        filled.unwrap_or_else(|why| {
            self.notes().failure.get_or_insert(why);
            Sheet::default()
        })
    }
}

impl Kit for CHost {
    type Game<'a> = CGame<'a>;

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn game<'a>(&self, setting: Setting<'a>) -> Result<CGame<'a>> {
        let game =
            CGame::new(self.loaded.host, setting.program).map_err(|why| self.misfit(&why))?;
        self.compare_numbers(&setting.program)?;
        Ok(game)
    }

    fn scenery(&self, game: &CGame<'_>, world: &World<'_>, scenery: &mut Scenery) {
        *scenery = self.sheet("draw", self.loaded.draw, game, world).scenery;
    }

    fn backdrop(&self, game: &CGame<'_>, world: &World<'_>, scenery: &mut Scenery) {
        *scenery = self.sheet("backdrop", self.loaded.backdrop, game, world).scenery;
    }

    fn tables(&self, game: &CGame<'_>, world: &World<'_>) -> Vec<Table> {
        let rows = self.sheet("report", self.loaded.report, game, world).rows;
        let table = |title: &'static str| {
            let rows = Vec::from_iter(rows.iter().filter(|row| row.0 == title).map(|row| &row.1));
            let columns = distinct(rows.iter().flat_map(|cells| cells.keys())).leak();
            rows.into_iter().fold(Table::new(title, columns), |table, cells| {
                let cell = |&column: &&str| cells.get(column).cloned().unwrap_or_default();
                table.with_row(columns.iter().map(cell))
            })
        };
        distinct(rows.iter().map(|row| &row.0)).into_iter().map(table).collect()
    }
}

/// Each text once, in the order in which they first come.
fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<&'static str> {
    let mut seen = HashSet::new();
    texts.filter(|&text| seen.insert(text)).map(|text| intern(text)).collect()
}
