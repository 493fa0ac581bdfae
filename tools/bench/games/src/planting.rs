//! Puts a bug's program in files, which another process can open too.

use std::{
    fs,
    path::{Path, PathBuf},
};

use camwheel_corpus::{FILES, MODULES};
use camwheel_lab::{console::Transcript, run::Plan, target::Target};
use tempfile::TempDir;

use crate::{Bug, Result, bugs::Edit};

const FAULTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../corpus/faulty");

/// A target that has a bug.
#[derive(Debug)]
pub struct Planted {
    pub(crate) bug: Bug,
    pub(crate) path: PathBuf,
    pub(crate) plan: Plan,
    /// For a game's copy, and for what cargo-fuzz saves.
    pub(crate) folder: TempDir,
}

impl Planted {
    /// Fails if the text that the bug replaces is not there, just once.
    pub fn new(bug: Bug) -> Result<Self> {
        let folder = TempDir::new()?;
        let path = match bug.edit {
            Some(edit) => copy_scenario(bug.target, edit, folder.path())?,
            None => Path::new(FAULTY).join(bug.target),
        };
        let plan = Target::open(camwheel_games::lab(), &path, &mut Transcript::default())?.plan;
        Ok(Self { bug, path, plan, folder })
    }
}

/// Copies the corpus with its modules as files beside the directors, so that they are used in place of the bundled ones.
fn copy_scenario(name: &str, edit: Edit, folder: &Path) -> Result<PathBuf> {
    let write = |path: &str, text: &str| {
        let text = MODULES.iter().fold(text.to_owned(), |text, (module, _)| {
            text.replace(&format!("use {module};"), &format!("use \"{module}.ctl\";"))
        });
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, text).map(|()| path)
    };
    let module_path = |module: &str| format!("scenarios/directors/{module}.ctl");
    FILES.iter().try_for_each(|(path, text)| write(path, text).map(drop))?;
    MODULES.iter().try_for_each(|(module, text)| write(&module_path(module), text).map(drop))?;

    let Edit { module, sound, faulty } = edit;
    let found =
        MODULES.iter().find(|(name, text)| *name == module && text.matches(sound).count() == 1);
    let (_, text) = found.ok_or_else(|| format!("`{module}` does not say `{sound}` just once"))?;
    write(&module_path(module), &text.replace(sound, faulty))?;

    let path = format!("scenarios/{name}.toml");
    let scenario = camwheel_corpus::file(&path).ok_or_else(|| format!("there is no {path}"))?;
    let setting = |key| scenario.lines().find_map(|line| line.strip_prefix(key));
    // A scenario that names no controllers would get its game's bundled ones.
    let controllers = match (setting("controllers = "), setting("game = \"")) {
        (None, Some(game)) => {
            format!("controllers = \"directors/{}_game.ctl\"\n", game.trim_end_matches('"'))
        }
        _ => String::new(),
    };
    Ok(write(&path, &(controllers + scenario))?)
}
