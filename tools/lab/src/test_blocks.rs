//! Plays a program's `test` blocks, each in a world of its own.

use std::{collections::BTreeSet, fmt};

use camwheel_compiler::{
    testing::{TestImage, Tests},
    tree::{Location, Test},
};
use camwheel_runtime::{
    CodeIndex, ExportId, Global, LogMessage, Logs, Observer, Program, Symbol, SymbolClass, World,
};
use camwheel_vm::{image::Occasion, instruction::Instruction};
use serde::Serialize;

use crate::{
    error::{Error, Result},
    program::{Legend, extent, written_global},
    run::{Ending, Incident, Line, Plan, Run, Storage, TimedInput},
};

/// A test that is still waiting after this frame fails, unless more are allowed.
pub const DEFAULT_TEST_FRAMES: u32 = 100_000;

/// The tests of a plan's program.
pub struct TestBlocks<'a> {
    plan: &'a Plan,
    tests: Tests,
}

/// How a test went. It serialises as an element of `test --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// Its description.
    pub name: String,
    /// Where it is declared.
    #[serde(flatten)]
    pub declared: Option<Line>,
    /// Whether it reached its end.
    pub passed: bool,
    /// The frames that it played.
    pub frames: u32,
    /// Why it did not pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<TestFailure>,
    /// The wait during which it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_at: Option<Line>,
    /// False if `start` failed.
    #[serde(skip)]
    has_begun: bool,
}

/// Why a test did not reach its end.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum TestFailure {
    /// A fault or a broken invariant, in its own code or in a frame.
    Incident(Box<Incident>),
    /// There were no more frames for it to wait for.
    Unfinished {
        /// Why not.
        message: String,
        /// The last frame.
        frame: u32,
        /// The wait.
        #[serde(flatten)]
        line: Option<Line>,
    },
}

impl<'a> TestBlocks<'a> {
    /// Finds them in the source that the image carries. `plan.frames` is the most that each may play.
    pub fn of(plan: &'a Plan) -> Result<Self> {
        let program = plan.program_with_data()?;
        let files = Legend::of(&program)?.debug.files;
        let (root, imports) = files.split_first().ok_or_else(|| {
            Error::unable("the image carries no source, and so no tests; name its `.ctl` file")
        })?;
        Ok(Self { plan, tests: Tests::of(root, imports, &Vec::from_iter(program.data()))? })
    }

    /// In source order.
    pub fn all(&self) -> &[Test] {
        self.tests.all()
    }

    /// Plays one, and hands `hear` what the `log` statements say.
    pub fn play(&self, test: &Test, mut hear: impl FnMut(LogMessage<'_>)) -> Result<Verdict> {
        let TestImage { image, export, is_waiting, latest_wait, waits, .. } =
            self.tests.compile(test)?;
        let mut plan = Plan { image, ..self.plan.clone() };
        if plan.autopilot {
            let taken_over = assigned_inputs(&plan.program()?, export);
            plan.inputs.splice(..0, taken_over);
        }
        let mut storage = Storage::default();
        let mut run = Run::new(&plan, &mut storage)?;
        let program = *run.program();
        let legend = Legend::of(&program)?;
        let line = |at: Location| legend.debug.line_of(at.file, at.line).map(Line::from);
        let mut assignments = Assignments::new(&program, export);
        let (mut waiting_at, mut has_begun) = (None, false);
        let mut logs = Logs::new(&program, &mut hear);
        let has_logs = !logs.is_empty();
        let ending = loop {
            let played = if has_logs { run.advance(&mut logs) } else { run.advance(&mut ()) };
            if let Some(Ending::Failed(_)) = played {
                break played;
            }
            // The frame that ends the run may be the last that the test waits for, so it has its turn even then.
            let ending = run.call(ExportId(export), &mut (&mut logs, &mut assignments));
            std::mem::take(&mut assignments.made).into_iter().for_each(|name| run.hold_input(name));
            let word = |at| run.world().get(Global::<i32>::at(at));
            (waiting_at, has_begun) = (None, true);
            match ending {
                Some(Ending::Failed(_)) => break ending,
                _ if word(is_waiting) == 0 => break None,
                _ => waiting_at = waits.get(word(latest_wait) as usize).copied(),
            }
            if ending.is_some() {
                break ending;
            }
        };
        run.check_limit()?;
        let (frame, waiting_at) = (run.world().frame(), waiting_at.and_then(line));
        let unfinished =
            |message| TestFailure::Unfinished { message, frame, line: waiting_at.clone() };
        let failure = ending.map(|ending| match ending {
            Ending::Failed(failure) => {
                TestFailure::Incident(Incident::in_world(failure, run.world(), &legend).into())
            }
            Ending::FrameLimit => unfinished(format!(
                "it is still waiting after {frame} frames, the limit that --frames moves"
            )),
            Ending::Stopped(outcome) => {
                unfinished(format!("the run stopped with `{outcome}` before the wait was over"))
            }
            Ending::Stalled => unfinished("the autopilot stalled before the wait was over".into()),
        });
        Ok(Verdict {
            name: test.name.clone(),
            declared: line(test.body.location),
            passed: failure.is_none(),
            frames: frame,
            failure,
            waiting_at,
            has_begun,
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "test \"{}\"", self.name)?;
        if let Some(Line { file, line, .. }) = &self.declared {
            write!(out, " ({file}:{line})")?;
        }
        match &self.failure {
            None => out.write_str(" passed")?,
            // An incident takes whatever fails before frame 1 for `start`.
            Some(TestFailure::Incident(incident)) if self.has_begun && incident.frame == 0 => {
                write!(out, ": {}\n  in frame 0", incident.message)?;
                incident.line.iter().try_for_each(|line| write!(out, "\n  at {line}"))?;
                incident.scripts.iter().try_for_each(|script| write!(out, "\n  in {script}"))?;
            }
            Some(TestFailure::Incident(incident)) => write!(out, ": {incident}")?,
            Some(TestFailure::Unfinished { message, frame, .. }) => {
                write!(out, ": {message}\n  in frame {frame}")?;
            }
        }
        self.waiting_at.iter().try_for_each(|line| write!(out, "\n  waiting at {line}"))
    }
}

/// Each instruction of the test that writes an input, with that input. Nothing that it calls may write one.
fn input_writes<'p>(program: &Program<'p>, export: u16) -> Vec<(CodeIndex, Symbol<'p>)> {
    let image = program.image();
    let entry = program.entry(Occasion::Export, export).map(|entry| entry.start(program));
    let inputs = Vec::from_iter(image.symbols().filter(|found| found.class == SymbolClass::Input));
    let writes = entry.into_iter().flat_map(|start| extent(image, start)).filter_map(|at| {
        let word = written_global(Instruction(image.code[at]))?;
        let holds_it = |input: &&Symbol<'_>| word.wrapping_sub(input.index) < input.words;
        Some((CodeIndex(at as u16), *inputs.iter().find(holds_it)?))
    });
    writes.collect()
}

/// The first values of the inputs that the test assigns. An autopilot leaves alone each player whose input a plan has.
fn assigned_inputs(program: &Program<'_>, export: u16) -> Vec<TimedInput> {
    let inputs = input_writes(program, export).into_iter().map(|(_, input)| TimedInput {
        frame: 0,
        name: input.name().to_owned(),
        words: vec![0; input.words.into()],
    });
    inputs.collect()
}

/// Watches a test for the inputs that it assigns.
struct Assignments<'p> {
    writes: Vec<(CodeIndex, Symbol<'p>)>,
    made: BTreeSet<&'p str>,
}

impl<'p> Assignments<'p> {
    fn new(program: &Program<'p>, export: u16) -> Self {
        Self { writes: input_writes(program, export), made: BTreeSet::new() }
    }
}

impl Observer for Assignments<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        if let Ok(found) = self.writes.binary_search_by_key(&at, |&(at, _)| at) {
            self.made.insert(self.writes[found].1.name());
        }
    }
}
