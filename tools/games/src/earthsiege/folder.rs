//! The game's folder or its archive, as a target or as the key `archive`.

use std::path::{Path, PathBuf};

use camwheel_compiler::Source;
use camwheel_lab::{
    Error, Result,
    console::Console,
    files::{self, has_extension},
    kit::{GameFile, Original},
    run::Plan,
};
use camwheel_runtime::earthsiege::{MAX_HERCS, files::layout::archive::MAGIC};

use super::{Armoury, AuthoredHerc, Battle, EarthsiegeKit, credit::Groups};
use crate::search::find_file;

const ARCHIVE_NAME: &str = "SIMVOL0.VOL";
const MAX_ARCHIVE_BYTES: usize = 256 << 20;
/// How many levels of folders below the one that is named are searched.
const DEEPEST: usize = 2;
/// About twenty minutes.
const FRAMES: u32 = 12_000;

/// The shallowest archive in a folder, in any letter case.
fn find_archive(folder: &Path) -> Option<PathBuf> {
    find_file(folder, ARCHIVE_NAME, DEEPEST)
}

/// Reads an archive, or the one in a folder. Gives its path too.
pub(super) fn read_archive(path: &Path) -> Result<(PathBuf, Armoury)> {
    let missing = || {
        Error::file(
            path,
            format_args!(
                "no {ARCHIVE_NAME} is in this folder, or within {DEEPEST} folders below it"
            ),
        )
    };
    let path =
        if path.is_dir() { find_archive(path).ok_or_else(missing)? } else { path.to_owned() };
    let armoury = Armoury::Original(Original::new(&path, files::read(&path, MAX_ARCHIVE_BYTES)?));
    Ok((path, armoury))
}

/// The fight of a target's cast. `None` if it is not this game's folder or archive.
pub(super) fn open(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
    let is_ours = match file.path.is_dir() {
        true => !file.cast.is_empty() || find_archive(file.path).is_some(),
        false => has_extension(file.path, "vol") || file.bytes.starts_with(MAGIC),
    };
    is_ours.then(|| fight(file, console))
}

fn fight(file: &GameFile<'_>, console: &mut dyn Console) -> Result<Plan> {
    if file.level.is_some() {
        return Err(Error::file(
            file.path,
            "Earthsiege has no levels here, so leave out `--level`",
        ));
    }
    let (_, armoury) = read_archive(file.path)?;
    let files = armoury.open()?;
    files.battlefield()?;
    if !(2..=MAX_HERCS).contains(&file.cast.len()) {
        let names = files.chassis_names().join(", ");
        let cause =
            format_args!("name 2 to {MAX_HERCS} HERCs with `--cast ONE,OTHER`; it has {names}");
        return Err(Error::file(file.path, cause));
    }
    let resolve = |(place, name): (usize, &String)| {
        AuthoredHerc::named(name, place).resolve(&files, None, &Groups::new())
    };
    let hercs = file.cast.iter().enumerate().map(resolve).collect::<Result<_>>()?;
    let image = file.lab.compile(Source::new("referee", include_str!("referee.ctl")), console)?;
    Ok(Plan {
        frames: FRAMES,
        ..Plan::in_game(image, &EarthsiegeKit, Battle { armoury, hercs }.into())
    })
}
