//! From a target and its flags to the scripts that a command works on.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    kit::{AnyKit, DeclaredScripts, ScriptPart, Scripts},
    program::Legend,
    script::Decoder,
    suggestion,
    target::{self, Target},
};
use clap::{Arg, ArgMatches, parser::ValueSource};

use crate::commands::{data::DataFlags, setup::parse_count};

/// The general flags that reach a game with no declared format.
const CUSTOM_FLAGS: [&str; 6] = ["level", "json", "id", "ticks", "frames", "output"];

/// Those that choose a target's run in ways that a game's own scripts have no use for.
const PROGRAM_FLAGS: [&str; 3] = ["cast", "rom", "program"];

/// A subcommand as it was typed.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub lab: &'a Lab,
    pub name: &'a str,
    pub flags: &'a ArgMatches,
}

/// Which of a target's scripts are meant.
#[derive(clap::Args)]
pub struct Choice {
    /// Only the format with this name, if the program declares several
    #[arg(long, value_name = "NAME")]
    pub format: Option<String>,
    /// Only this part of a game's own files, as `script list` names it
    #[arg(long, value_name = "NAME")]
    pub part: Option<String>,
}

/// A target whose scripts are read, and not played.
#[derive(clap::Args)]
pub struct Source {
    /// A .ctl file, a scenario .toml, an image, or a game's own file or folder
    pub target: PathBuf,
    /// Only this level of a game's own file, such as a cartridge
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    level: Option<u32>,
    #[command(flatten)]
    data: DataFlags,
    #[command(flatten)]
    pub choice: Choice,
}

/// More places where scripts begin.
#[derive(clap::Args)]
pub struct Entries {
    /// A script begins here too, besides the format's `entries`
    #[arg(long = "entry", value_name = "ADDRESS", value_parser = parse_count, value_delimiter = ',')]
    entries: Vec<u32>,
}

/// One format in one part.
pub struct Unit<'a> {
    pub decoder: Decoder<'a>,
    /// The part's name. A program of one's own has no parts.
    pub part: Option<&'a str>,
    /// Each script's id and address.
    pub scripts: Vec<(u32, u32)>,
    /// The addresses of those and of each `--entry`.
    pub entries: Vec<u32>,
    /// What to call it among others, such as `module 3`. Empty if it is the only one that there could be.
    pub title: String,
}

impl Request<'_> {
    /// The scripts of a file or a folder that a game claims.
    pub fn claimed(
        &self,
        path: &Path,
        level: Option<u32>,
        console: &mut dyn Console,
    ) -> Result<Option<Scripts>> {
        let found = target::open_scripts(self.lab, path, level, console)?;
        self.refuse_unused(path, found.as_ref())?;
        Ok(found.map(|(_, scripts)| scripts))
    }

    /// Refuses a flag that would do nothing.
    fn refuse_unused(&self, path: &Path, found: Option<&(&dyn AnyKit, Scripts)>) -> Result {
        let custom = found.filter(|(_, it)| matches!(it, Scripts::Custom(_))).map(|&(kit, _)| kit);
        let flags_of = |commands: Vec<clap::Command>| {
            let command = commands.into_iter().find(|command| command.get_name() == self.name);
            Vec::from_iter(command.iter().flat_map(clap::Command::get_arguments).cloned())
        };
        let of_script =
            |script: clap::Command| flags_of(script.get_subcommands().cloned().collect());
        let usable = custom
            .map_or_else(|| of_script(super::general()), |kit| flags_of(super::additions(kit)));
        let is_usable = |flag: &Arg, long: &str| {
            usable.iter().any(|it| it.get_id() == flag.get_id())
                || (custom.is_some() && CUSTOM_FLAGS.contains(&long))
        };
        for flag in of_script(super::command(self.lab)) {
            if let Some(long) = flag.get_long()
                && self.flags.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
                && (!is_usable(&flag, long) || (found.is_some() && PROGRAM_FLAGS.contains(&long)))
            {
                return Err(Error::file(
                    path,
                    format_args!("`--{long}` does not apply to these scripts"),
                ));
            }
        }
        Ok(())
    }
}

impl Source {
    pub fn open(&self, request: Request<'_>, console: &mut dyn Console) -> Result<Scripts> {
        let mut scripts = match request.claimed(&self.target, self.level, console)? {
            Some(Scripts::Declared(mut scripts)) => {
                self.choice.keep_part(&mut scripts)?;
                scripts
            }
            Some(custom) => return Ok(custom),
            None => of_program(Target::open_at(request.lab, &self.target, self.level, console)?),
        };
        for part in &mut scripts.parts {
            self.data.supply(&mut part.plan)?;
            scripts.files.extend(part.plan.data.paths());
        }
        scripts.files.push(self.target.clone());
        Ok(scripts.into())
    }

    /// Hands each format of each part to `work`.
    pub fn each(
        &self,
        scripts: &DeclaredScripts,
        more: &Entries,
        work: &mut dyn FnMut(Unit<'_>) -> Result,
    ) -> Result {
        // Only `assemble` has a use for `--part` with a program of one's own.
        self.choice.check_part(scripts)?;
        for part in &scripts.parts {
            let program = part.plan.program()?;
            let legend = Legend::of(&program)?;
            let all = Decoder::all(&program, &legend.debug);
            let decoders = self.choice.formats(&all, &self.target)?;
            if !more.entries.is_empty() && decoders.len() * scripts.parts.len() > 1 {
                let flag = if decoders.len() > 1 { "--format" } else { "--part" };
                return Err(Error::unable(format_args!(
                    "say with {flag} where `--entry` is meant"
                )));
            }
            for decoder in decoders {
                let format = decoder.format();
                if program.data().any(|data| data.name == format.data && data.bytes.is_none()) {
                    part.plan.program_with_data()?;
                }
                more.check(&decoder)?;
                let name = Some(&*part.name).filter(|name| !name.is_empty());
                let titles = name.map(|name| format!("{} {name}", scripts.noun)).into_iter();
                let title =
                    Vec::from_iter(titles.chain((all.len() > 1).then(|| format.name.clone())));
                let scripts = part.scripts(&decoder);
                let entries =
                    scripts.iter().map(|&(_, address)| address).chain(more.entries.clone());
                let entries = entries.collect();
                work(Unit { decoder, part: name, scripts, entries, title: title.join(", ") })?;
            }
        }
        Ok(())
    }
}

/// A program of one's own, as one part with no name.
fn of_program(Target { plan, files }: Target) -> DeclaredScripts {
    let mut scripts = DeclaredScripts::new("part", vec![ScriptPart::new("", plan)]);
    scripts.files = files;
    scripts
}

/// The error for a name that is not among those known.
fn no_such<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let hint = suggestion::hint(name, known).map(|hint| format!("; {hint}")).unwrap_or_default();
    Error::unable(format_args!("there is no {noun} `{}`{hint}", name.escape_debug()))
}

impl Choice {
    fn check_part(&self, scripts: &DeclaredScripts) -> Result {
        let Some(name) = &self.part else { return Ok(()) };
        let names = scripts.parts.iter().map(|part| &*part.name).filter(|name| !name.is_empty());
        if !names.clone().any(|known| known == name) {
            return Err(no_such(scripts.noun, name, names));
        }
        Ok(())
    }

    pub fn keep_part(&self, scripts: &mut DeclaredScripts) -> Result {
        self.check_part(scripts)?;
        scripts.parts.retain(|part| self.part.as_ref().is_none_or(|name| part.name == *name));
        Ok(())
    }

    /// The one that was named, or else all. There is at least one.
    pub fn formats<'a>(&self, all: &[Decoder<'a>], target: &Path) -> Result<Vec<Decoder<'a>>> {
        if all.is_empty() {
            let cause =
                "its program declares no `script` format, or was stripped of its debug data";
            return Err(Error::file(target, cause));
        }
        let Some(name) = &self.format else { return Ok(all.to_vec()) };
        let found = all.iter().find(|decoder| decoder.format().name == *name);
        let names = all.iter().map(|decoder| &*decoder.format().name);
        Ok(vec![*found.ok_or_else(|| no_such("format", name, names))?])
    }

    /// The same, for a command that works on just one.
    pub fn one_format<'a>(&self, all: &[Decoder<'a>], target: &Path) -> Result<Decoder<'a>> {
        match self.formats(all, target)?[..] {
            [only] => Ok(only),
            _ => {
                let names = Vec::from_iter(all.iter().map(|decoder| &*decoder.format().name))
                    .join("` and `");
                Err(Error::file(
                    target,
                    format_args!("it has the formats `{names}`: name one with --format"),
                ))
            }
        }
    }
}

impl Entries {
    fn check(&self, decoder: &Decoder<'_>) -> Result {
        let Some(outside) = self.entries.iter().find(|&&it| decoder.offset(it).is_none()) else {
            return Ok(());
        };
        let (start, size) = (decoder.start(), decoder.bytes().len());
        Err(Error::unable(format_args!(
            "`--entry {outside:#06x}` is outside the data, which has {size} bytes from {start:#06x}"
        )))
    }
}
