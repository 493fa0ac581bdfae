//! The code generator: from a checked program to an image.
//!
//! Each routine is lowered to [`code`], improved, relieved of its [`waits`], given registers and emitted.

mod allocate;
mod callees;
mod code;
mod data;
mod emit;
mod excess;
mod guards;
mod layout;
mod liveness;
mod logs;
mod lower;
mod meanings;
mod optimise;
mod package;
mod pools;
mod recursion;
mod reentry;
mod routine;
mod temporary_set;
mod test_block;
mod waits;

pub(crate) use test_block::generate_test;

use crate::limits::MAX_TABLE_WORDS;
use crate::stepping::Local;
use crate::tree::{Controller, FunctionId, Location, Message, Program, Variable};
use crate::{Diagnostics, Source};
use camwheel_vm::image::{Occasion, Reach};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use code::{Code, Operation};
use excess::{Excess, Refusal};
use layout::Layout;
use lower::{Lowering, Waiting};
use meanings::Meanings;
use pools::Homes;
use recursion::Cycle;
use routine::Routine;
use std::borrow::Cow;
use std::collections::HashMap;

/// A function of at most this many instructions is copied into its callers.
const INLINE_INSTRUCTIONS: usize = 12;
/// So is a longer one, if all its copies together come to no more than this.
const INLINE_TOTAL_INSTRUCTIONS: usize = 128;
/// Neither is copied if it is larger than this with its jump tables.
const INLINE_SIZE: usize = 512;
/// The most operations that a program may be lowered to. No more than that could shrink to fit an image.
const MAX_OPERATIONS: usize = 16 * MAX_INSTRUCTIONS;
/// The most blocks that may lie around a call of a task, counting those around its callers.
const MOST_DEPTH: usize = 128;

/// The image of a checked program.
pub(crate) fn generate(program: &Program, files: &[Source]) -> Result<Vec<u8>, Diagnostics> {
    let attempt = |aim| Unit::compile(program, aim, None).and_then(|unit| unit.package(files));
    fitted(program, attempt).map(|(image, _)| image).map_err(|refusal| refusal.diagnose(files))
}

/// Aims for speed, and then for whatever that has run out of.
fn fitted<T>(program: &Program, attempt: impl Fn(Aim) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let recurses = program.functions.iter().any(|function| function.most_calls.is_some());
    let made = match attempt(Aim::Speed) {
        Err(refusal) if refusal.is_for_length() => attempt(Aim::Size),
        made => made,
    };
    match made {
        Err(refusal) if recurses && refusal.is_for_registers() => {
            attempt(Aim::Registers).or(Err(refusal))
        }
        made => made,
    }
}

/// The same, with nothing inlined and a register for each variable while it is in scope.
pub(crate) fn generate_for_stepping(
    program: &Program,
    files: &[Source],
) -> Result<(Vec<u8>, Vec<Local>), Diagnostics> {
    Unit::compile(program, Aim::Size, Some(Vec::new()))
        .and_then(|unit| unit.package(files))
        .map_err(|refusal| refusal.diagnose(files))
}

/// Whether code may grow in order to run fewer instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Speed,
    Size,
    /// As `Size`, and no recursion keeps its stack in registers.
    Registers,
}

/// A variable that a debugger can see.
struct Declared<'p> {
    variable: &'p Variable,
    /// Its place among its routine's arrays.
    word: u32,
    /// The one declared before it, if that is still in scope.
    outer: Option<usize>,
}

struct CompiledFunction {
    routine: Routine,
    to_inline: Option<Code>,
}

/// A routine that the host enters.
struct Entrance<'p> {
    routine: Routine,
    occasion: Occasion,
    keys: Vec<u16>,
    controller: Option<&'p Controller>,
}

/// What the routines of a program share while they are compiled.
struct Unit<'p> {
    program: &'p Program,
    aim: Aim,
    /// Whether any state word can hold more than a state.
    has_waits: bool,
    waiting: Waiting,
    /// The first reason that lowering found to give up.
    refusal: Option<Refusal>,
    /// For each pool, with the hidden fields of waits.
    slot_words: Vec<u32>,
    homes: Homes<'p>,
    /// With what recursions keep there.
    global_words: u32,
    operations: usize,
    /// The program's, then the lists of kinds that loops visit.
    tables: Vec<i32>,
    kind_tables: HashMap<Vec<u16>, i32>,
    /// Each comes after those that it calls.
    functions: Vec<CompiledFunction>,
    /// Which of those stands for each of the program's functions, to a caller outside its cycle. A task has none.
    routines: Vec<Option<usize>>,
    /// Only while its routines that can pause are lowered.
    cycle: Option<Cycle>,
    entrances: Vec<Entrance<'p>>,
    messages: Vec<Cow<'p, str>>,
    message_numbers: HashMap<Cow<'p, str>, i32>,
    quirks: Vec<&'p str>,
    /// Of the routine that was lowered last.
    meanings: Meanings<'p>,
    layout: Layout,
    logs: Vec<(Location, &'p Message)>,
    /// Only in a program for stepping.
    declared: Option<Vec<Declared<'p>>>,
}

impl<'p> Unit<'p> {
    fn compile(
        program: &'p Program,
        aim: Aim,
        declared: Option<Vec<Declared<'p>>>,
    ) -> Result<Self, Refusal> {
        let mut states = program.controllers.iter().flat_map(|controller| &controller.states);
        let waiting = Waiting::of(program);
        let mut unit = Self {
            program,
            aim,
            has_waits: states.any(|state| waiting.waits(&state.body.block)),
            waiting,
            refusal: None,
            slot_words: vec![program.entity_words(); program.pools.len()],
            homes: Homes::of(program),
            global_words: program.global_words(),
            operations: 0,
            tables: program.tables.clone(),
            kind_tables: HashMap::new(),
            functions: Vec::new(),
            routines: Vec::new(),
            cycle: None,
            entrances: Vec::new(),
            // An invariant's number is that of its name, even if two have the same.
            messages: program
                .invariants
                .iter()
                .map(|invariant| Cow::from(&invariant.name))
                .collect(),
            message_numbers: HashMap::new(),
            quirks: Vec::new(),
            meanings: Meanings::default(),
            layout: Layout::default(),
            logs: Vec::new(),
            declared,
        };
        (0..program.functions.len()).try_for_each(|index| unit.function(FunctionId(index)))?;
        if let Some(start) = &program.start {
            let code = unit.lower(start.location, |lowering| lowering.start(start))?;
            unit.entrance("start", start.location, code, Occasion::Start, vec![0])?;
        }
        program.controllers.iter().try_for_each(|controller| unit.controller(controller))?;
        for (number, export) in (0..=u16::MAX).zip(&program.exports) {
            let Some(function) = export.function else { continue };
            let location = program.functions[function.0].body.location;
            let code = unit.lower(location, |lowering| lowering.export(export, function))?;
            unit.entrance(
                &format!("export_{}", export.signature.name),
                location,
                code,
                Occasion::Export,
                vec![number],
            )?;
        }
        for (number, invariant) in (0..=u16::MAX).zip(&program.invariants) {
            let (location, occasion) = (
                invariant.body.location,
                if invariant.is_quirk { Occasion::Quirk } else { Occasion::Invariant },
            );
            let code = unit.lower(location, |lowering| match &invariant.deadline {
                Some(deadline) => lowering.goal(invariant, deadline),
                None => lowering.invariant(invariant),
            })?;
            unit.entrance(&format!("invariant_{number}"), location, code, occasion, vec![number])?;
        }
        Ok(unit)
    }

    fn lower(
        &mut self,
        location: Location,
        lower: impl FnOnce(Lowering<'_, 'p>) -> Code,
    ) -> Result<Code, Refusal> {
        self.meanings = Meanings::default();
        let mut code = lower(Lowering::new(self, location));
        self.refusal.take().map_or(Ok(()), Err)?;
        self.operations += code.size();
        if self.operations > MAX_OPERATIONS {
            return Err(Excess::Instructions.at(location));
        }
        if self.tables.len() > MAX_TABLE_WORDS {
            return Err(Excess::Tables.at(location));
        }
        optimise::improve(&mut code);
        // What is left to remove is copies, and the halves of instructions that fuse.
        if code.instruction_count() > 2 * MAX_INSTRUCTIONS {
            return Err(Excess::Instructions.at(location));
        }
        Ok(code)
    }

    fn function(&mut self, id: FunctionId) -> Result<(), Refusal> {
        let function = &self.program.functions[id.0];
        if function.is_task {
            self.routines.push(None);
            return Ok(());
        }
        let location = function.body.location;
        let cycle = function.most_calls.map(|most| (recursion::cycle_of(self.program, id), most));
        let (name, code) = match cycle.filter(|(cycle, _)| !cycle.is_empty()) {
            Some((cycle, most_calls)) => {
                (format!("calls_of_{}", function.name), self.cycle(&cycle, most_calls)?)
            }
            None => (function.name.clone(), self.lower(location, |it| it.function(function))?),
        };
        // Loops are left out so that inlining never deepens their nesting.
        let (length, calls) =
            (code.instruction_count(), self.program.call_counts.get(&function.name));
        let is_cheap = length <= INLINE_INSTRUCTIONS
            || length * *calls.unwrap_or(&1) as usize <= INLINE_TOTAL_INSTRUCTIONS;
        let is_small = is_cheap
            && code.size() <= INLINE_SIZE
            && code.array_words == 0
            && self.declared.is_none();
        let to_inline = (is_small && !code.operations.iter().any(Operation::opens_loop))
            .then(|| code.renumbered());
        let routine = Routine::new(name, code, self.aim, &self.functions)
            .map_err(|excess| excess.at(location))?;
        self.routines.push(Some(self.functions.len()));
        self.functions.push(CompiledFunction { routine, to_inline });
        Ok(())
    }

    fn controller(&mut self, controller: &'p Controller) -> Result<(), Refusal> {
        let mut code =
            self.lower(controller.location, |lowering| lowering.controller(controller))?;
        let (slot_words, kept) = waits::expand(&mut code, &controller.kinds, controller.words)
            .map_err(|excess| excess.at(controller.location))?;
        self.slot_words[controller.pool] = self.slot_words[controller.pool].max(slot_words);
        self.layout.add_controller(self.program, controller, &self.meanings, &kept);
        optimise::improve(&mut code);
        self.entrance(
            &controller.name,
            controller.location,
            code,
            Occasion::Controller,
            controller.kinds.clone(),
        )?;
        self.entrances.last_mut().expect("just added").controller = Some(controller);
        Ok(())
    }

    fn entrance(
        &mut self,
        name: &str,
        location: Location,
        code: Code,
        occasion: Occasion,
        keys: Vec<u16>,
    ) -> Result<(), Refusal> {
        let routine = Routine::new(name.to_owned(), code, self.aim, &self.functions)
            .map_err(|excess| excess.at(location))?;
        self.entrances.push(Entrance { routine, occasion, keys, controller: None });
        Ok(())
    }

    /// Where these kinds are in the tables, after their reach if they have one.
    fn kind_table(&mut self, kinds: &[u16], reach: Option<Reach>) -> i32 {
        const END: i32 = -1;
        *self.kind_tables.entry(kinds.to_vec()).or_insert_with(|| {
            let first = self.tables.len() as i32;
            self.tables.extend(reach.into_iter().flat_map(Reach::words));
            self.tables.extend(kinds.iter().copied().map(i32::from).chain([END]));
            first
        })
    }

    fn message(&mut self, text: impl Into<Cow<'p, str>>) -> i32 {
        *self.message_numbers.entry(text.into()).or_insert_with_key(|text| {
            self.messages.push(text.clone());
            self.messages.len() as i32 - 1
        })
    }
}
