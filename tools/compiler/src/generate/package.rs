//! Puts a unit's routines, symbols and debug data together.

use super::emit::Emitter;
use super::routine::Routine;
use super::{Excess, Refusal, Unit, data};
use crate::Source;
use crate::debug::{DebugData, DebugFile, DebugState, LineChange, QuirkBlock};
use crate::limits::MAX_REASON_BYTES;
use crate::object::{Object, OwnedSymbol};
use crate::stepping::Local;
use crate::symbols::{interface_symbols, own_field_symbols};
use crate::tree::{Controller, GlobalRole, Location};
use crate::vocabulary::Vocabulary;
use camwheel_vm::image::{Entry, Shape, SymbolClass};
use camwheel_vm::verifier::Flaw;
use camwheel_vm::{FIRST_FREE_REGISTER, LoadError};

impl Unit<'_> {
    pub(super) fn package(&self, files: &[Source]) -> Result<(Vec<u8>, Vec<Local>), Refusal> {
        let (mut emitter, mut entries, mut states) = (Emitter::default(), Vec::new(), Vec::new());
        let location = |routine: &Routine| routine.code.operations[0].origin.location;
        for index in self.called_functions() {
            let routine = &self.functions[index].routine;
            emitter.routine(routine, Some(index)).map_err(|excess| excess.at(location(routine)))?;
        }
        for entrance in &self.entrances {
            let start = emitter
                .routine(&entrance.routine, None)
                .map_err(|excess| excess.at(location(&entrance.routine)))?;
            entries.extend(entrance.keys.iter().map(|&key| Entry {
                occasion: entrance.occasion,
                key,
                start,
            }));
            states.extend(
                entrance
                    .controller
                    .into_iter()
                    .flat_map(|controller| debug_states(controller, &emitter, start.0)),
            );
        }
        let logs = self.debug_logs(&emitter.log_points, files);
        let files = files
            .iter()
            .map(|file| DebugFile { name: file.name.clone(), text: file.text.clone() })
            .collect();
        let (lines, quirks) = (line_changes(&emitter), self.quirk_blocks(&emitter)?);
        let locals = self.locals(&emitter);
        let Emitter { code, origins, routines, names, overflows, .. } = emitter;
        let object = Object {
            shape: self.shape()?,
            pools: self.pools(),
            code,
            routines,
            entries,
            tables: data::tables_with(&self.program.data, self.tables.clone()),
            initial_globals: self.initial_globals(),
            symbols: self.symbols(),
            debug: DebugData {
                logs,
                files,
                lines,
                routines: names,
                states,
                quirks,
                vocabulary: Vocabulary::of(self.program),
                overflows,
                formats: self.program.formats.clone(),
            },
        };
        object.link().map(|image| (image, locals)).map_err(|error| match error {
            LoadError::BadCode(at, Flaw::TooCostly) => {
                Excess::Cost.at(origins[usize::from(at.0)].location)
            }
            LoadError::BadCode(at, _) => {
                Excess::Unverifiable(error).at(origins[usize::from(at.0)].location)
            }
            _ => Excess::Unverifiable(error).at(Location::default()),
        })
    }

    /// The functions that some entrance reaches by a call, callees first.
    fn called_functions(&self) -> impl Iterator<Item = usize> {
        let mut is_called = vec![false; self.functions.len()];
        self.entrances
            .iter()
            .flat_map(|entrance| entrance.routine.callees())
            .for_each(|callee| is_called[callee] = true);
        for (index, function) in self.functions.iter().enumerate().rev() {
            if is_called[index] {
                function.routine.callees().for_each(|callee| is_called[callee] = true);
            }
        }
        (0..is_called.len()).filter(move |&index| is_called[index])
    }

    fn shape(&self) -> Result<Shape, Refusal> {
        let routines = || self.entrances.iter().map(|entrance| &entrance.routine);
        let registers =
            routines().map(|routine| routine.end_register).fold(FIRST_FREE_REGISTER, u8::max);
        if let Some(deepest) = routines().find(|routine| routine.link < registers) {
            return Err(Excess::Registers.at(deepest.code.operations[0].origin.location));
        }
        let global_words = self.global_words as u16;
        let widest = self.slot_words.iter().copied().max().unwrap_or(0);
        let mut shape = Shape::new(self.program.capacity(), widest as u16, global_words);
        shape.registers = registers;
        shape.lists = routines().map(|routine| routine.end_list).max().unwrap_or(0);
        shape.schedule = self.program.schedule.unwrap_or(shape.schedule);
        Ok(shape)
    }

    fn initial_globals(&self) -> Vec<i32> {
        let mut words = Vec::new();
        for global in &self.program.globals {
            if let GlobalRole::Param(defaults) = &global.role {
                words.resize(global.variable.offset as usize, 0);
                words.extend(defaults);
            }
        }
        words
    }

    fn symbols(&self) -> Vec<OwnedSymbol> {
        let plain = |class, (index, name): (u16, &str)| {
            OwnedSymbol::item(class, index, name, String::new())
        };
        let kinds =
            self.program.controllers.iter().flat_map(|controller| {
                controller.kinds.iter().map(|&kind| (kind, &*controller.name))
            });
        let mut symbols = interface_symbols(self.program);
        symbols.extend(own_field_symbols(self.program).chain(self.pool_symbols()));
        symbols.extend(
            self.layout.symbols(self.program).into_iter().chain(data::symbols(&self.program.data)),
        );
        symbols.extend(kinds.map(|named| plain(SymbolClass::Controller, named)));
        symbols.extend((0..=u16::MAX).zip(&self.messages).map(|(index, text)| {
            // The first messages name the invariants. A goal's says how long it allows, for the report of a miss.
            let invariant = self.program.invariants.get(usize::from(index));
            let deadline = invariant.and_then(|invariant| invariant.deadline.as_ref());
            let signature = deadline.map(|deadline| format!("within {}", deadline.frames));
            OwnedSymbol::item(SymbolClass::Message, index, text, signature.unwrap_or_default())
        }));
        symbols.extend(
            (0..=u16::MAX)
                .zip(self.program.modules.iter().map(String::as_str))
                .map(|named| plain(SymbolClass::Module, named)),
        );
        symbols
    }

    /// Each variable, once for each run of instructions that has it in scope, innermost first.
    fn locals(&self, emitter: &Emitter) -> Vec<Local> {
        let Some(declared) = &self.declared else { return Vec::new() };
        let (mut locals, mut start) = (Vec::new(), 0);
        for run in emitter.origins.chunk_by(|one, next| one.scope == next.scope) {
            let routine = emitter.routines.partition_point(|routine| routine.start.0 <= start) - 1;
            let code = start..start + run.len() as u16;
            for index in std::iter::successors(run[0].scope, |&index| declared[index].outer) {
                let variable = declared[index].variable;
                locals.push(Local {
                    name: variable.name.clone(),
                    value_type: variable.scalar.stored_as,
                    group: self.program.group_of(variable.scalar, variable.span),
                    dimensions: variable.dimensions.clone(),
                    register: emitter.first_arrays[routine] + declared[index].word as u8,
                    code: code.clone(),
                });
            }
            start = code.end;
        }
        locals
    }

    fn quirk_blocks(&self, emitter: &Emitter) -> Result<Vec<QuirkBlock>, Refusal> {
        let (mut blocks, mut start, mut bytes) = (Vec::new(), 0, 0);
        for run in emitter.origins.chunk_by(|one, next| one.quirk == next.quirk) {
            let end = start + run.len() as u16;
            bytes += run[0].quirk.map_or(0, |quirk| self.quirks[quirk].len());
            if bytes > MAX_REASON_BYTES {
                return Err(Excess::Reasons.at(run[0].location));
            }
            blocks.extend(run[0].quirk.map(|quirk| QuirkBlock {
                reason: self.quirks[quirk].to_owned(),
                start,
                end,
            }));
            start = end;
        }
        Ok(blocks)
    }
}

fn line_changes(emitter: &Emitter) -> Vec<LineChange> {
    let lines = (0..=u16::MAX)
        .zip(&emitter.origins)
        .map(|(at, origin)| LineChange(at, origin.location.file, origin.location.line));
    let mut changes: Vec<LineChange> = lines.collect();
    changes.dedup_by_key(|change| (change.1, change.2));
    changes
}

/// The states of the controller that has just been emitted from `start`. One with no code of its own starts there too.
fn debug_states(controller: &Controller, emitter: &Emitter, start: u16) -> Vec<DebugState> {
    let mut starts = vec![None; controller.states.len()];
    for (at, origin) in (start..=u16::MAX).zip(&emitter.origins[start.into()..]) {
        origin.state.into_iter().for_each(|state| _ = starts[state].get_or_insert(at));
    }
    let states = controller.states.iter().zip(starts).map(|(state, own_start)| DebugState {
        controller: controller.name.clone(),
        name: state.name.clone(),
        number: state.number,
        start: own_start.unwrap_or(start),
        file: state.body.location.file,
        line: state.body.location.line,
    });
    states.collect()
}
