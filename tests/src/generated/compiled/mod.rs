//! Compiles a case, and holds its runs against the reference evaluator and against each other.

mod cells;
mod host;
mod meter;
mod overflows;

use std::collections::BTreeSet;
use std::{fmt, panic};

use camwheel_compiler::{FileResolver, Source, assemble, compile, disassemble};
use camwheel_lab::program::Legend;
use camwheel_runtime::{Budget, Dispatcher, Observer, Program};
use camwheel_vm::instruction::Opcode;

use super::constructs::Construct;
use super::reference::Reference;
use super::snapshot::Fault;
use super::tree::{Action, Case};
use meter::Meter;
use overflows::Overflows;

/// What the cases so far have exercised.
#[derive(Debug, Default)]
pub struct Coverage {
    /// The opcodes that ran.
    pub opcodes: BTreeSet<Opcode>,
    /// The constructs that ran.
    pub constructs: BTreeSet<Construct>,
    /// Frames that were played to their end.
    pub frames: usize,
    /// Cases that ended in a fault.
    pub faults: usize,
    /// Overflows that a checked run saw.
    pub overflows: usize,
}

/// How a case failed.
#[derive(Debug)]
pub enum Disagreement {
    /// The compiler panicked.
    Panic,
    /// The compiler or the verifier refused a valid program.
    Refused(String),
    /// The compiled program and the reference evaluator did different things.
    Behaviour(String),
    /// Two ways of interpreting one image did different things.
    Dispatch(&'static str),
    /// A run took more than the verifier said that it could.
    Bound(String),
    /// A checked run saw an overflow where the reference evaluator had none.
    Overflow(String),
    /// The image's disassembly does not assemble to the same bytes.
    Reassembly(String),
}

impl fmt::Display for Disagreement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Panic => write!(out, "the compiler panicked"),
            Self::Refused(why) => write!(out, "the program was refused: {why}"),
            Self::Behaviour(how) => write!(out, "the compiled program went wrong {how}"),
            Self::Dispatch(name) => write!(out, "the {name} run differs from the `match` run"),
            Self::Bound(how) => write!(out, "a verified bound was passed: {how}"),
            Self::Overflow(what) => write!(out, "an overflow is false: {what}"),
            Self::Reassembly(why) => write!(out, "the image does not reassemble: {why}"),
        }
    }
}

/// Chooses the `match` dispatcher, whatever the build.
pub struct ByMatch;
/// Chooses the sibling-call dispatcher, whatever the build.
pub struct BySiblingCalls;

impl Observer for ByMatch {
    const DISPATCHER: Dispatcher = Dispatcher::Match;
}

impl Observer for BySiblingCalls {
    const DISPATCHER: Dispatcher = Dispatcher::SiblingCalls;
}

/// [`check_runs`], and that the image reassembles.
pub fn check(case: &Case, coverage: &mut Coverage) -> Result<(), Disagreement> {
    let image = check_runs(case, coverage)?;
    let program = Program::load(&image, &Budget::UNLIMITED).expect("it has been run");
    match assemble(Source::new("generated.asm", disassemble(&program))) {
        Ok(again) if again == image => Ok(()),
        Ok(_) => Err(Disagreement::Reassembly("its bytes change".to_owned())),
        Err(errors) => Err(Disagreement::Reassembly(errors.to_string())),
    }
}

/// Runs a case in every way, compares the runs after each action of the host, and gives its image.
pub fn check_runs(case: &Case, coverage: &mut Coverage) -> Result<Vec<u8>, Disagreement> {
    let source = Source::new("generated.ctl", case.to_string());
    // Caught, so that the case can be shrunk.
    let compiled = panic::catch_unwind(|| compile(source, &FileResolver::new()))
        .map_err(|_| Disagreement::Panic)?;
    let image = compiled.map_err(|errors| Disagreement::Refused(errors.to_string()))?.image;
    let program = Program::load(&image, &Budget::UNLIMITED)
        .map_err(|error| Disagreement::Refused(error.to_string()))?;

    let history = host::run(case, program, ByMatch, |_, _| {});
    let (mut reference, mut frames) = (Reference::new(case), 0);
    // The actions that both sides have taken to their end.
    let mut finished = 0;
    for (action, (found, _)) in case.script.iter().zip(&history) {
        let expected = reference.perform(action);
        if expected.result == Err(Fault::Unspecified) {
            break;
        }
        if *found != expected {
            return Err(Disagreement::Behaviour(format!(
                "at {action:?}, after {frames} frames\n compiled: {found:?}\nreference: {expected:?}"
            )));
        }
        frames += usize::from(matches!(action, Action::Frame) && found.result.is_ok());
        finished += usize::from(found.result.is_ok());
        coverage.faults += usize::from(found.result.is_err());
    }
    coverage.frames += frames;
    coverage.constructs.extend(&reference.constructs);

    if host::run(case, program, BySiblingCalls, |_, _| {}) != history {
        return Err(Disagreement::Dispatch("sibling-call"));
    }
    let mut meter = Meter::new(program);
    let legend = Legend::of(&program).map_err(|error| Disagreement::Refused(error.to_string()))?;
    let mut overflows = Overflows { legend: &legend, found: Vec::new() };
    let watchers = (&mut meter, &mut overflows);
    let mut counts = vec![0];
    let watched = host::run(case, program, watchers, |(meter, overflows), action| {
        meter.end_action(action);
        counts.push(overflows.found.len());
    });
    if watched != history {
        return Err(Disagreement::Dispatch("watched"));
    }
    // A fault may come between working out an argument and narrowing it.
    overflows.found.truncate(counts[finished]);
    coverage.overflows += overflows.found.len();
    if let Some((line, overflow)) =
        overflows.found.iter().find(|(_, it)| !reference.wrapped.contains(&(it.exact as i32)))
    {
        return Err(Disagreement::Overflow(format!("in line {line}, {overflow}")));
    }
    coverage.opcodes.extend(meter.opcodes);
    meter.excess.map(Disagreement::Bound).map_or(Ok(image), Err)
}
