//! From a name on the command line to a run.

use std::path::{Path, PathBuf};

use camwheel_compiler::{Diagnostics, Source, limits::MAX_FILE_BYTES};
use camwheel_vm::{Budget, LoadError, Program, image::MAGIC};

use crate::{
    Lab,
    console::Console,
    error::{Error, Result, Status},
    files::{self, Kind, OutputFile, has_extension},
    kit::{AnyKit, Campaign, GameFile, Scripts},
    replay::{is_recording, is_replay},
    run::Plan,
    scenario::Scenario,
    suggestion,
};

/// The largest image file.
pub const MAX_IMAGE_BYTES: usize = 64 << 20;

/// A scenario, a `.ctl` file, an image or a game's own file, ready to be run or examined.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its run, before any flag has changed it.
    pub plan: Plan,
    /// Every file that it was made from. No output may replace one.
    pub files: Vec<PathBuf>,
}

impl Target {
    /// Opens the file with this name or, if there is none, the bundled scenario. Warnings go to the console.
    pub fn open(lab: &Lab, name: &Path, console: &mut dyn Console) -> Result<Self> {
        Self::open_at(lab, name, None, console)
    }

    /// The same, at a level. Only a game's own file has levels.
    pub fn open_at(
        lab: &Lab,
        name: &Path,
        level: Option<u32>,
        console: &mut dyn Console,
    ) -> Result<Self> {
        let target = match bundled_name(lab, name) {
            Some(scenario) if !name.is_file() => Self::bundled(lab, scenario, console)?,
            _ if matches!(name.try_exists(), Ok(false)) => return Err(missing(lab, name)),
            _ if is_replay(name) => {
                return Err(Error::file(name, "this is a replay: play it with `camwheel replay`"));
            }
            _ if is_recording(name) => {
                return Err(Error::file(
                    name,
                    "this is a recording: play it with `camwheel replay`",
                ));
            }
            _ if has_extension(name, "toml") => Scenario::read(lab, name, console)?.into(),
            _ => {
                let bytes = read(name)?;
                let file = GameFile { path: name, bytes: &bytes, level, cast: &[], lab };
                let is_ours = has_extension(name, "ctl") || bytes.starts_with(&MAGIC);
                let mut kits = lab.kits().filter(|_| !is_ours);
                if let Some(plan) = kits.find_map(|kit| kit.open_file(&file, console)) {
                    return Ok(Self { plan: plan?, files: vec![name.to_owned()] });
                }
                if name.is_dir() {
                    return Err(Error::file(
                        name,
                        "cannot read it: it is a folder, with no game's levels in it",
                    ));
                }
                Self::of_program(lab, name, bytes, console)?
            }
        };
        match level {
            Some(_) => Err(Error::file(
                name,
                "`--level` is only for a game's own file or folder, and this is not one",
            )),
            None => Ok(target),
        }
    }

    /// A game's own file or folder, played by those whom `cast` names.
    pub fn open_with_cast(
        lab: &Lab,
        name: &Path,
        level: Option<u32>,
        cast: &[String],
        console: &mut dyn Console,
    ) -> Result<Self> {
        let refusal = || {
            Error::file(
                name,
                "`--cast` is only for a game's own folder or archive, and this is not one",
            )
        };
        if !name.exists() {
            return Err(if bundled_name(lab, name).is_some() {
                refusal()
            } else {
                missing(lab, name)
            });
        }
        let file = GameFile { path: name, bytes: &read(name)?, level, cast, lab };
        let mut kits = lab.kits().filter(|kit| kit.profile().cast);
        let plan = kits.find_map(|kit| kit.open_file(&file, console)).ok_or_else(refusal)??;
        Ok(Self { plan, files: vec![name.to_owned()] })
    }

    /// Compiles one of the lab's bundled scenarios.
    pub fn bundled(lab: &Lab, name: &str, console: &mut dyn Console) -> Result<Self> {
        Scenario::bundled(lab, name, console).map(Self::from)
    }

    /// An image is known by its first bytes. Source has no such mark, so it needs its extension.
    fn of_program(
        lab: &Lab,
        path: &Path,
        bytes: Vec<u8>,
        console: &mut dyn Console,
    ) -> Result<Self> {
        let is_named_as_source = has_extension(path, "ctl");
        let mut files = vec![path.to_owned()];
        if !is_named_as_source || bytes.starts_with(&MAGIC) {
            return match Program::load(&bytes, &Budget::UNLIMITED) {
                Ok(_) => Ok(Self { plan: bare_plan(lab, bytes)?, files }),
                Err(LoadError::NotAnImage) => Err(Error::file(
                    path,
                    "not a Camwheel image or a cartridge, and not named as a `.ctl` file or a `.toml` scenario",
                )),
                Err(error) => Err(Error::file(path, error)),
            };
        }
        let source = Source::new(path.to_string_lossy(), files::text(path, bytes)?);
        if source.text.trim().is_empty() {
            console.note(format_args!("{} is empty, so the program does nothing", path.display()));
        }
        let compiled = lab.compiled(source, console)?;
        files.extend(compiled.files);
        Ok(Self { plan: bare_plan(lab, compiled.image)?, files })
    }
}

impl From<Scenario> for Target {
    fn from(Scenario { plan, files, .. }: Scenario) -> Self {
        Self { plan, files }
    }
}

/// Opens a game's own file or folder as a campaign, from a level or else from its start.
pub fn open_campaign(
    lab: &Lab,
    name: &Path,
    level: Option<u32>,
    console: &mut dyn Console,
) -> Result<Campaign> {
    let is_bundled = bundled_name(lab, name).is_some();
    let bytes = if is_bundled && !name.exists() { Vec::new() } else { read(name)? };
    let file = GameFile { path: name, bytes: &bytes, level, cast: &[], lab };
    lab.kits().find_map(|kit| kit.open_campaign(&file, console)).unwrap_or_else(|| {
        let cause =
            "it holds no game's levels: `--campaign` needs a cartridge, or a folder of level files";
        Err(Error::file(name, cause))
    })
}

/// The scripts in a game's own file or folder, and that game. `None` for any other target.
pub fn open_scripts(
    lab: &Lab,
    name: &Path,
    level: Option<u32>,
    console: &mut dyn Console,
) -> Result<Option<(&'static dyn AnyKit, Scripts)>> {
    let is_ours = ["ctl", "toml"].iter().any(|extension| has_extension(name, extension));
    // A bundled scenario's name, or a misspelling of one.
    let is_a_name = !name.exists() && name.extension().is_none();
    if is_ours || is_a_name || is_replay(name) || is_recording(name) {
        return Ok(None);
    }
    let file = GameFile { path: name, bytes: &read(name)?, level, cast: &[], lab };
    let mut kits = lab.kits().filter(|_| !file.bytes.starts_with(&MAGIC));
    kits.find_map(|kit| Some(kit.open_scripts(&file, console)?.map(|found| (kit, found))))
        .transpose()
}

fn bundled_name(lab: &Lab, name: &Path) -> Option<&'static str> {
    lab.bundle().scenarios.iter().copied().find(|scenario| name == Path::new(scenario))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        Ok(Vec::new())
    } else if has_extension(path, "ctl") {
        files::read_decoded(path, MAX_FILE_BYTES)
    } else {
        files::read(path, MAX_IMAGE_BYTES)
    }
}

/// The run of a program that comes with no scenario, in the game whose module it uses.
fn bare_plan(lab: &Lab, image: Vec<u8>) -> Result<Plan> {
    let plan = Plan::new(image);
    let kit = lab.kit_of(&plan.program()?);
    Ok(Plan::in_game(plan.image, kit, kit.stand_in()?))
}

fn missing(lab: &Lab, name: &Path) -> Error {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let hint = suggestion::hint(&stem, lab.bundle().scenarios.iter().copied());
    match hint.filter(|_| name.parent() == Some(Path::new(""))) {
        Some(hint) => Error::file(name, format_args!("no such file or bundled scenario; {hint}")),
        None => Error::file(name, "no such file"),
    }
}

/// Writes an image that [`Target::open`] will accept. It refuses to replace any of `inputs`.
pub fn write_image(path: &Path, image: &[u8], inputs: &[impl AsRef<Path>]) -> Result {
    if image.len() > MAX_IMAGE_BYTES {
        let cause = format!("the image would pass the limit of {MAX_IMAGE_BYTES} bytes");
        return Err(Error::file(path, cause));
    }
    OutputFile::create(path, Kind::Image, inputs)?.commit_with(image)
}

impl From<Diagnostics> for Error {
    fn from(errors: Diagnostics) -> Self {
        let status = if errors.is_limit() { Status::Unable } else { Status::Wrong };
        Self::Report(status, errors)
    }
}
