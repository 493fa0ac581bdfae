//! The scripts in a game's own file or folder, for the `script` commands.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::{
    console::Console,
    error::{Error, Result},
    program::Legend,
    run::Plan,
    script::Decoder,
};

/// What [`Kit::open_scripts`](super::Kit::open_scripts) finds.
pub enum Scripts {
    /// Scripts in a format that the game's program declares. The general tools do everything with them.
    Declared(DeclaredScripts),
    /// Scripts that the game reads and runs by code of its own.
    Custom(Box<dyn CustomScripts>),
}

/// Makes the run of one script from its part's plan and its id.
type Starter = Box<dyn Fn(Plan, u32) -> Result<Plan>>;

/// The parts in which a game keeps its scripts, and how to run one.
pub struct DeclaredScripts {
    /// What the game calls a part, such as `module` or `room`.
    pub noun: &'static str,
    /// In the order in which they are listed.
    pub parts: Vec<ScriptPart>,
    /// Files that they were read from. No output may replace one.
    pub files: Vec<PathBuf>,
    starter: Option<Starter>,
}

/// One run of bytes that holds scripts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptPart {
    /// What `--part` calls it.
    pub name: String,
    /// A run of the program that declares the format, with this part as its data.
    pub plan: Plan,
    first_id: u32,
    scripts: Option<Vec<(u32, u32)>>,
}

/// The `script` commands, for a game with no declared format. Each prints its own results.
pub trait CustomScripts {
    /// `script list`.
    fn list(&self, as_json: bool, console: &mut dyn Console) -> Result;

    /// `script dump`.
    fn dump(&self, console: &mut dyn Console) -> Result;

    /// `script lint`, which fails with [`Error::wrong`] if it finds anything.
    fn lint(&self, as_json: bool, console: &mut dyn Console) -> Result;

    /// `script run`.
    fn run(&self, request: &ScriptRun<'_>, console: &mut dyn Console) -> Result;

    /// `script assemble`, from the text in one file to another file.
    fn assemble(&self, text: &Path, output: &Path, console: &mut dyn Console) -> Result;
}

/// What `script run` was asked for.
#[derive(Clone, Copy, Debug)]
pub struct ScriptRun<'a> {
    /// Each `--id`.
    pub ids: &'a [u32],
    /// `--frames`.
    pub frames: Option<u32>,
    /// `--ticks`, as it was typed.
    pub ticks: Option<&'a str>,
    /// `--json`.
    pub as_json: bool,
    /// All the flags, with those that the kit [added](super::Kit::commands).
    pub flags: &'a clap::ArgMatches,
}

impl DeclaredScripts {
    /// Parts that can be listed, dumped, linted and assembled. `script run` plays a part's plan as it is.
    pub fn new(noun: &'static str, parts: Vec<ScriptPart>) -> Self {
        Self { noun, parts, files: Vec::new(), starter: None }
    }

    /// Lets `script run --id` run one script. `start` is given its part's plan, with any `--seed`, and its id.
    #[must_use]
    pub fn with_starter(self, start: impl Fn(Plan, u32) -> Result<Plan> + 'static) -> Self {
        Self { starter: Some(Box::new(start)), ..self }
    }

    /// Whether a script can be run by its id.
    pub fn has_starter(&self) -> bool {
        self.starter.is_some()
    }

    /// The first part that has a script with this id.
    pub fn part_with(&self, id: u32) -> Result<&ScriptPart> {
        for part in &self.parts {
            let program = part.plan.program()?;
            let legend = Legend::of(&program)?;
            let decoders = Decoder::all(&program, &legend.debug);
            if decoders.iter().flat_map(|it| part.scripts(it)).any(|(its_id, _)| its_id == id) {
                return Ok(part);
            }
        }
        Err(Error::unable(format_args!("there is no script {id}; `script list` shows them")))
    }

    /// The run of one script, from the plan of its part.
    pub fn start(&self, plan: Plan, id: u32) -> Result<Plan> {
        let lacking =
            || Error::unable("this program starts its own scripts, so it takes no `--id`");
        self.starter.as_ref().ok_or_else(lacking)?(plan, id)
    }
}

impl From<DeclaredScripts> for Scripts {
    fn from(scripts: DeclaredScripts) -> Self {
        Self::Declared(scripts)
    }
}

impl ScriptPart {
    /// Its scripts are the format's `entries`, and their ids count from 1.
    pub fn new(name: impl ToString, plan: Plan) -> Self {
        Self { name: name.to_string(), plan, first_id: 1, scripts: None }
    }

    /// Makes the ids count from this one.
    #[must_use]
    pub fn with_first_id(self, first_id: u32) -> Self {
        Self { first_id, ..self }
    }

    /// Gives each script's id and address, where the format's `entries` cannot.
    #[must_use]
    pub fn with_scripts(self, scripts: Vec<(u32, u32)>) -> Self {
        Self { scripts: Some(scripts), ..self }
    }

    /// Each script's id and address. `decoder` is of its plan's program.
    pub fn scripts(&self, decoder: &Decoder<'_>) -> Vec<(u32, u32)> {
        let declared = || (self.first_id..=u32::MAX).zip(decoder.entries()).collect();
        self.scripts.clone().unwrap_or_else(declared)
    }
}

impl fmt::Debug for Scripts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Declared(scripts) => scripts.fmt(formatter),
            Self::Custom(_) => formatter.write_str("Custom"),
        }
    }
}

impl fmt::Debug for DeclaredScripts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.parts.iter().map(|part| &part.name)).finish()
    }
}
