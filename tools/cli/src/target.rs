//! From a name on the command line to a verified image.

use std::path::{Path, PathBuf};

use camwheel_compiler::{Diagnostics, FileResolver, Source, limits::MAX_FILE_BYTES};
use camwheel_corpus::{MODULES, SCENARIOS};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_vm::{Budget, LoadError, Program, image::MAGIC};

use crate::{
    cartridge,
    console::Console,
    error::{Error, Result, Status},
    files::{self, Kind, OutputFile, has_extension},
    program::Legend,
    replay::is_replay,
    run::{GameData, GameName, Plan},
    scenario::Scenario,
    suggestion,
};

/// The largest image file.
pub const MAX_IMAGE_BYTES: usize = 64 << 20;

/// The program that plays a cartridge.
const CARTRIDGE_PROGRAM: &str = "use ssa_game;\n";
/// About an hour of play, at a cartridge's usual ticks.
const CARTRIDGE_FRAMES: u32 = 30_000;

/// A scenario, a `.ctl` file, an image or a cartridge, ready to be run or examined.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its run, before any flag has changed it.
    pub plan: Plan,
    /// Every file that it was made from. No output may replace one.
    pub files: Vec<PathBuf>,
}

impl Target {
    /// Opens the file with this name or, if there is none, the bundled scenario. Warnings go to the console.
    pub fn open(name: &Path, console: &mut Console) -> Result<Self> {
        Self::open_at(name, None, console)
    }

    /// The same, at a level. Only a cartridge has levels, and it begins with the first.
    pub fn open_at(name: &Path, level: Option<Level>, console: &mut Console) -> Result<Self> {
        let bundled = SCENARIOS.iter().find(|scenario| name == Path::new(scenario));
        let target = match bundled {
            Some(scenario) if !name.is_file() => Self::bundled(scenario, console),
            _ if matches!(name.try_exists(), Ok(false)) => Err(missing(name)),
            _ if is_replay(name) => {
                Err(Error::file(name, "this is a replay: play it with `camwheel replay`"))
            }
            _ if has_extension(name, "toml") => Scenario::read(name, console).map(Self::from),
            _ => Self::read(name, level.unwrap_or(Level::FIRST), console),
        }?;
        if level.is_some() && !matches!(target.plan.game, GameData::Cartridge(_)) {
            return Err(Error::file(
                name,
                "`--level` is only for a cartridge, and this is not one",
            ));
        }
        Ok(target)
    }

    /// Compiles one of [`SCENARIOS`].
    pub fn bundled(name: &str, console: &mut Console) -> Result<Self> {
        Scenario::bundled(name, console).map(Self::from)
    }

    /// An image or a cartridge is known by its first bytes. Source has no such mark, so it needs its extension.
    fn read(path: &Path, level: Level, console: &mut Console) -> Result<Self> {
        let is_named_as_source = has_extension(path, "ctl");
        let bytes = if is_named_as_source {
            files::read_decoded(path, MAX_FILE_BYTES)?
        } else {
            files::read(path, MAX_IMAGE_BYTES)?
        };
        let mut files = vec![path.to_owned()];
        let is_cartridge =
            has_extension(path, "gba") || !is_named_as_source && Cartridge::has_header(&bytes);
        if is_cartridge && !bytes.starts_with(&MAGIC) {
            let game = GameData::Cartridge(cartridge::open_level(path, bytes, level, console)?);
            let image = compile(Source::new("cartridge", CARTRIDGE_PROGRAM), console)?;
            let plan =
                Plan { autopilot: true, frames: CARTRIDGE_FRAMES, ..Plan::in_game(image, game) };
            return Ok(Self { plan, files });
        }
        if !is_named_as_source || bytes.starts_with(&MAGIC) {
            return match Program::load(&bytes, &Budget::UNLIMITED) {
                Ok(_) => Ok(Self { plan: bare_plan(bytes)?, files }),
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
        let plan = bare_plan(compile(source, console)?)?;
        let sources = Legend::of(&plan.program()?)?.debug.files;
        files.extend(sources.into_iter().map(|file| PathBuf::from(file.name)));
        Ok(Self { plan, files })
    }
}

impl From<Scenario> for Target {
    fn from(Scenario { plan, files, .. }: Scenario) -> Self {
        Self { plan, files }
    }
}

/// The run of a program that comes with no scenario, in the game whose module it uses.
fn bare_plan(image: Vec<u8>) -> Result<Plan> {
    let plan = Plan::new(image);
    let game = (GameName::of(&plan.program()?).profile().stand_in)()?;
    Ok(Plan::in_game(plan.image, game))
}

fn missing(name: &Path) -> Error {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let hint = suggestion::hint(&stem, SCENARIOS.iter().copied());
    match hint.filter(|_| name.parent() == Some(Path::new(""))) {
        Some(hint) => Error::file(name, format_args!("no such file or bundled scenario; {hint}")),
        None => Error::file(name, "no such file"),
    }
}

/// Finds files on the disk, the games' modules and the bundled ones.
pub fn resolver() -> FileResolver {
    let games =
        GameName::ALL.into_iter().filter_map(|game| Some((game.as_str(), game.interface()?)));
    games
        .chain(MODULES.iter().copied())
        .fold(FileResolver::new(), |resolver, (name, text)| resolver.with_module(name, text))
}

/// Compiles source to an image, with imports from the disk and the bundled modules.
pub fn compile(source: Source, console: &mut Console) -> Result<Vec<u8>> {
    let compiled = camwheel_compiler::compile(source, &resolver())?;
    if !compiled.warnings.is_empty() {
        console.message(compiled.warnings.styled());
    }
    Ok(compiled.image)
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
        Self::Report(status, errors.styled())
    }
}
