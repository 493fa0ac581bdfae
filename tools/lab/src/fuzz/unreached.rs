//! What no run of a campaign came to.

use std::collections::{BTreeMap, HashSet};

use camwheel_compiler::debug::{DebugState, LineChange};
use camwheel_runtime::{CodeIndex, Program};
use serde::Serialize;

use crate::{program::Legend, run::Feature};

/// The parts of a program that have code and never ran. A stripped image names none.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Unreached {
    /// As `Controller.State`.
    pub states: Vec<String>,
    /// Line numbers, by file.
    pub lines: BTreeMap<String, Vec<u32>>,
}

impl Unreached {
    pub(super) fn of(program: &Program<'_>, legend: &Legend<'_>, seen: &HashSet<Feature>) -> Self {
        let (debug, image) = (&legend.debug, program.image());
        let has_run = |at: u16| seen.contains(&Feature::Instruction(CodeIndex(at), 1));
        let scheduled = seen.iter().filter_map(|feature| match *feature {
            Feature::State(kind, state) => debug.state(legend.controller(kind)?, state),
            _ => None,
        });
        let scheduled: Vec<&DebugState> = scheduled.collect();
        // `become` enters a state that the scheduler never sees. One with no code of its own starts at its routine.
        let is_reached = |state: &&DebugState| {
            scheduled.contains(state)
                || has_run(state.start) && image.routine(CodeIndex(state.start)).is_none()
        };
        let states = debug
            .states
            .iter()
            .filter(|state| !is_reached(state))
            .map(|state| format!("{}.{}", state.controller, state.name));

        let mut lines: BTreeMap<(u32, u32), bool> = BTreeMap::new();
        let ends = debug.lines.iter().skip(1).map(|next| next.0).chain([image.code.len() as u16]);
        for (&LineChange(start, file, line), end) in debug.lines.iter().zip(ends) {
            *lines.entry((file, line)).or_default() |= (start..end).any(has_run);
        }
        // A state's own line has only the code that leaves it, and states are reported apart.
        debug.states.iter().for_each(|state| _ = lines.remove(&(state.file, state.line)));
        let mut unreached = Self { states: states.collect(), ..Self::default() };
        for ((file, line), _) in lines.into_iter().filter(|&(_, has_run)| !has_run) {
            if let Some(file) = debug.files.get(file as usize) {
                unreached.lines.entry(file.name.clone()).or_default().push(line);
            }
        }
        unreached
    }
}
