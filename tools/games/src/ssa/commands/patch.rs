//! `camwheel script patch`.

use std::path::{Path, PathBuf};

use camwheel_compiler::Source;
use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files::{self, Kind, OutputFile, has_extension},
};
use camwheel_runtime::ssa::Cartridge;

use crate::ssa::{
    ScriptSource,
    cartridge::CARTRIDGE,
    level_text::MAX_TEXT_BYTES,
    scripts::{
        differences::{self, BPS_MARK, IPS_MARK},
        patch::{Doubt, Patched, patch},
    },
};

/// Other names that promise a list of changes. People pass those on, which they must not do with a whole game.
const OTHER_PATCHES: [&str; 5] = ["ips32", "ups", "ppf", "xdelta", "vcdiff"];

/// Assemble level scripts into a copy of a Serious Sam Advance cartridge, or into a patch for it
///
/// An edit that fits is made in place, and a script or list that is new or grows is appended. A script that the text
/// leaves out stays as it is.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script patch ssa.gba level1.txt -o hack.gba\n  camwheel script patch ssa.gba campaign.txt -o hack.bps"
)]
pub struct Arguments {
    /// The European cartridge, or a hack of it
    pub rom: PathBuf,
    /// The text, as `script dump` prints it
    pub file: PathBuf,
    /// Where to write: a name that ends in .bps or .ips gets a patch, and any other the whole copy
    #[arg(short, long, value_name = "NEW")]
    pub output: PathBuf,
}

/// What is written.
#[derive(Clone, Copy)]
enum Form {
    Cartridge,
    Bps,
    Ips,
}

impl Form {
    fn named(path: &Path) -> Result<Self> {
        match path {
            _ if has_extension(path, "bps") => Ok(Self::Bps),
            _ if has_extension(path, "ips") => Ok(Self::Ips),
            _ if OTHER_PATCHES.iter().any(|other| has_extension(path, other)) => Err(Error::file(
                path,
                "that kind of patch file is not written; give a name that ends in `.bps`, `.ips` or `.gba`",
            )),
            _ => Ok(Self::Cartridge),
        }
    }

    fn kind(self) -> Kind {
        fn begins(path: &Path, mark: &[u8]) -> bool {
            // Text may begin with the same letters, but it is never all that a patch holds.
            files::peek(path, 64).is_some_and(|start| {
                let is_text =
                    start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
                start.starts_with(mark) && (!is_text || start == b"PATCHEOF")
            })
        }
        match self {
            Self::Cartridge => CARTRIDGE,
            Self::Bps => Kind::Other("a BPS patch", |path| begins(path, BPS_MARK)),
            Self::Ips => Kind::Other("an IPS patch", |path| begins(path, IPS_MARK)),
        }
    }
}

/// Writes the cartridge with the scripts of `text`, or the patch that makes it so.
pub fn assemble(
    rom: &ScriptSource,
    text: &Path,
    output: &Path,
    console: &mut dyn Console,
) -> Result {
    let (cartridge, form) = (rom.cartridge()?, Form::named(output)?);
    let source = Source::new(text.to_string_lossy(), files::read_text(text, MAX_TEXT_BYTES)?);
    let output = OutputFile::create(output, form.kind(), &[rom.path(), text])?;
    let Patched { bytes, changes, warnings, doubts } = patch(&cartridge, source)?;
    if !warnings.is_empty() {
        console.message(warnings.styled());
    }
    let old = cartridge.memory().bytes_from(Cartridge::BASE).unwrap_or_default();
    output.commit_with(&match form {
        Form::Cartridge => bytes,
        Form::Bps => differences::bps(old, &bytes),
        Form::Ips => differences::ips(old, &bytes)?,
    })?;
    if changes.is_empty() {
        console.message("no script has changed, so the result is identical");
    }
    changes.iter().for_each(|change| console.message(change));
    doubts.iter().for_each(|doubt| warn(doubt, text, console));
    Ok(())
}

fn warn(Doubt { level, line, finding }: &Doubt, text: &Path, console: &mut dyn Console) {
    let (kind, site) = (finding.kind.name(), finding.site);
    let line = line.map(|line| format!(", at {}:{line}", text.display()));
    console.warning(format_args!(
        "{kind}: level {level}, script {}, record {}{}\n  {}",
        site.id,
        site.number,
        line.unwrap_or_default(),
        finding.explanation
    ));
}
