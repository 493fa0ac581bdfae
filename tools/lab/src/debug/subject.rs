//! The program being debugged, and its names.

use std::path::Path;

use camwheel_compiler::{
    debug::{DebugFile, DebugState},
    stepping::{self, Local, Steppable},
    tree::Location,
};
use camwheel_runtime::{CodeIndex, Program, SymbolClass};
use camwheel_vm::{
    Schedule,
    image::{self, Image},
    instruction::Instruction,
};

use super::{Site, likeness::first_difference};
use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    run::Plan,
    suggestion,
};

/// Why a program's stored code is stepped, which has no local variables to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limitation {
    /// The image has no source, and so no lines either.
    Stripped,
    /// Its source cannot be compiled with a register for each variable.
    NotRecompiled,
    /// The image is of an earlier version, and its source now means something else.
    WouldDiffer {
        /// The first frame in which the two differ.
        frame: u32,
    },
}

/// A plan whose program has been compiled for stepping, if it can be.
pub struct Rebuilt {
    pub plan: Plan,
    pub limitation: Option<Limitation>,
    locals: Vec<Local>,
    aliases: Vec<(String, String)>,
    tasks: Vec<(String, Location)>,
}

impl Rebuilt {
    pub fn of(plan: &Plan) -> Result<Self> {
        let stored = plan.program()?;
        let files = Legend::of(&stored)?.debug.files;
        let data = Vec::from_iter(stored.data());
        let built =
            files.split_first().map(|(root, imports)| stepping::recompile(root, imports, &data));
        let limitation = match built {
            Some(Ok(Steppable { image, locals, aliases, tasks, .. })) => {
                let rebuilt =
                    Plan { image: with_schedule(&image, stored.shape().schedule)?, ..plan.clone() };
                // The same source may mean something else to the compiler of another release.
                let is_older = stored.shape().version < image::VERSION;
                match is_older.then(|| first_difference(plan, &rebuilt)).transpose()?.flatten() {
                    None => {
                        return Ok(Self {
                            plan: rebuilt,
                            limitation: None,
                            locals,
                            aliases,
                            tasks,
                        });
                    }
                    Some(frame) => Limitation::WouldDiffer { frame },
                }
            }
            Some(Err(_)) => Limitation::NotRecompiled,
            None => Limitation::Stripped,
        };
        Ok(Self {
            plan: plan.clone(),
            limitation: Some(limitation),
            locals: Vec::new(),
            aliases: Vec::new(),
            tasks: Vec::new(),
        })
    }
}

/// The source of a version 1 image does not declare the schedule that the image has.
fn with_schedule(image: &[u8], schedule: Schedule) -> Result<Vec<u8>> {
    let mut image = Image::parse(image).map_err(Error::unable)?;
    image.shape.schedule = schedule;
    let mut bytes = Vec::new();
    image.write(|piece| bytes.extend_from_slice(piece));
    Ok(bytes)
}

/// A line of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId {
    /// An index into the [files](super::Paused::files).
    pub file: u32,
    /// Counted from 1.
    pub number: u32,
}

pub struct Subject<'a> {
    pub plan: &'a Plan,
    pub program: Program<'a>,
    pub legend: &'a Legend<'a>,
    pub locals: &'a [Local],
    /// Globals, inputs, options and params.
    pub globals: Vec<Variable<'a>>,
    /// For each instruction.
    pub lines: Vec<Option<LineId>>,
    /// Each alias, with its field.
    pub aliases: Vec<(&'a str, &'a Variable<'a>)>,
    /// Each task, with its first statement.
    pub tasks: &'a [(String, Location)],
}

impl<'a> Subject<'a> {
    pub fn new(rebuilt: &'a Rebuilt, program: Program<'a>, legend: &'a Legend<'a>) -> Self {
        let changes = &legend.debug.lines;
        let line = |at: usize| {
            let change =
                changes[..changes.partition_point(|change| usize::from(change.0) <= at)].last()?;
            (change.2 > 0).then_some(LineId { file: change.1, number: change.2 })
        };
        let aliases = rebuilt.aliases.iter().filter_map(|(alias, name)| {
            Some((&**alias, legend.fields.iter().find(|field| field.name() == name)?))
        });
        let classes =
            [SymbolClass::Global, SymbolClass::Input, SymbolClass::Option, SymbolClass::Param];
        Self {
            plan: &rebuilt.plan,
            program,
            legend,
            locals: &rebuilt.locals,
            globals: classes.into_iter().flat_map(|class| legend.variables(class)).collect(),
            lines: (0..program.image().code.len()).map(line).collect(),
            aliases: aliases.collect(),
            tasks: &rebuilt.tasks,
        }
    }

    pub fn instruction(&self, at: CodeIndex) -> Instruction {
        Instruction(self.program.image().code[usize::from(at.0)])
    }

    /// The states that `State` or `Controller.State` can mean.
    pub fn states_named(&self, name: &str) -> impl Iterator<Item = &'a DebugState> {
        let (controller, name) = name
            .split_once('.')
            .map_or((None, name), |(controller, name)| (Some(controller), name));
        self.legend.debug.states.iter().filter(move |state| {
            state.name == name && controller.is_none_or(|controller| controller == state.controller)
        })
    }

    /// A file may be named by the end of its name.
    pub fn file_named(&self, name: &str) -> Result<u32> {
        let files = &self.legend.debug.files;
        let is_named = |file: &DebugFile| {
            Path::new(&file.name).ends_with(name) || file.name.trim_matches(['<', '>']) == name
        };
        files.iter().position(is_named).map(|file| file as u32).ok_or_else(|| {
            let hint = suggestion::ending(name, files.iter().map(|file| file.name.as_str()));
            Error::unable(format_args!("the program has no file `{name}`{hint}"))
        })
    }

    /// The variables in scope, innermost first.
    pub fn locals_at(&self, at: CodeIndex) -> impl Iterator<Item = &'a Local> {
        self.locals.iter().filter(move |local| local.code.contains(&at.0))
    }

    /// Each routine's name and first instruction.
    pub fn routines(&self) -> impl Iterator<Item = (&'a str, CodeIndex)> {
        self.legend
            .debug
            .routines
            .iter()
            .map(String::as_str)
            .zip(self.program.image().routines().map(|routine| routine.start))
    }

    pub fn site(&self, at: CodeIndex) -> Site {
        Site { instruction: at, line: self.lines.get(usize::from(at.0)).copied().flatten() }
    }
}
