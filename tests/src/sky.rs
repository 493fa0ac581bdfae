//! The user's copy of Beneath a Steel Sky, which is not part of the project. Tests that need it are ignored without it.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use camwheel_lab::{console::Transcript, run::Plan, target::Target};

use crate::{Result, folder_from_environment};

const VARIABLE: &str = "CAMWHEEL_SKY";
/// Where Debian's `beneath-a-steel-sky` puts it.
const USUAL_FOLDER: &str = "/usr/share/scummvm/beneath-a-steel-sky";

/// How many files of scripts the game has.
pub const MODULES: usize = 7;

/// The folder in `CAMWHEEL_SKY`, or else the usual one if it is there.
pub fn folder() -> Option<PathBuf> {
    let usual = || Some(Path::new(USUAL_FOLDER)).filter(|it| it.is_dir()).map(Path::to_owned);
    folder_from_environment(VARIABLE).or_else(usual)
}

/// What `camwheel run FOLDER --level MODULE` plays. Each is opened only once.
pub fn plan(module: usize) -> Result<&'static Plan> {
    static PLANS: [OnceLock<std::result::Result<Plan, String>>; MODULES] =
        [const { OnceLock::new() }; MODULES];
    let open = || {
        let folder = folder().ok_or(format!("{VARIABLE} is not set"))?;
        let (lab, console) = (camwheel_games::lab(), &mut Transcript::default());
        let target = Target::open_at(lab, &folder, Some(module as u32), console);
        target.map(|target| target.plan).map_err(|error| format!("{error:?}"))
    };
    let plan = PLANS.get(module).ok_or("there is no such module")?.get_or_init(open);
    Ok(plan.as_ref().map_err(String::as_str)?)
}
