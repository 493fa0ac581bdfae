//! Which states and lines a campaign's runs have come to.

use std::collections::{BTreeMap, HashSet};

use camwheel_compiler::debug::{DebugData, DebugState, LineChange};
use camwheel_runtime::CodeIndex;
use serde::Serialize;

use crate::{program::Legend, run::Feature};

/// An index into the debug data's files, and a line of that file.
type Place = (u32, u32);

/// Each part of a program that has code, and whether it has run. A stripped image has only its instructions.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// In the order of the debug data's.
    pub(super) states: Vec<bool>,
    /// A state's heading stands for the state. A controller's is left out.
    pub(super) lines: BTreeMap<Place, bool>,
    instructions: Share,
}

/// How much of something has run.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Share {
    /// How many have run.
    pub reached: usize,
    /// How many there are.
    pub total: usize,
}

impl FromIterator<bool> for Share {
    fn from_iter<Flags: IntoIterator<Item = bool>>(flags: Flags) -> Self {
        flags.into_iter().fold(Self::default(), |Self { reached, total }, has_run| Self {
            reached: reached + usize::from(has_run),
            total: total + 1,
        })
    }
}

/// A [`Reach`] in figures.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    /// Of the source's lines that have code.
    pub lines: Share,
    /// Of the controllers' states.
    pub states: Share,
    /// Of the image's instructions.
    pub instructions: Share,
}

/// The parts of a program that have code and never ran. A stripped image names none.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Unreached {
    /// As `Controller.State`.
    pub states: Vec<String>,
    /// Line numbers, by file.
    pub lines: BTreeMap<String, Vec<u32>>,
}

impl Reach {
    pub(super) fn of(legend: &Legend<'_>, seen: &HashSet<Feature>) -> Self {
        let (debug, image) = (&legend.debug, legend.program.image());
        let has_run = |at: u16| seen.contains(&Feature::Instruction(CodeIndex(at), 1));
        let scheduled = seen.iter().filter_map(|feature| match *feature {
            Feature::State(kind, state) => debug.state(legend.controller(kind)?, state),
            _ => None,
        });
        let scheduled: HashSet<_> =
            scheduled.map(|state| (&state.controller, &state.name)).collect();
        // `become` enters a state that the scheduler never sees. One with no code of its own starts at its routine.
        let is_reached = |state: &DebugState| {
            scheduled.contains(&(&state.controller, &state.name))
                || has_run(state.start) && image.routine(CodeIndex(state.start)).is_none()
        };
        let states: Vec<bool> = debug.states.iter().map(is_reached).collect();

        let mut lines: BTreeMap<Place, bool> = BTreeMap::new();
        let length = image.code.len() as u16;
        let ends = debug.lines.iter().skip(1).map(|next| next.0).chain([length]);
        for (&LineChange(start, file, line), end) in debug.lines.iter().zip(ends) {
            *lines.entry((file, line)).or_default() |= (start..end).any(has_run);
        }
        let texts =
            Vec::from_iter(debug.files.iter().map(|file| Vec::from_iter(file.text.lines())));
        let controllers = debug.states.iter().map(|state| state.controller.as_str()).collect();
        lines.retain(|&(file, line), _| {
            let text = || texts.get(file as usize)?.get(line.checked_sub(1)? as usize);
            text().is_some_and(|text| !is_heading(text, &controllers))
        });
        // A state's own line may have only the code that leaves it.
        debug.states.iter().for_each(|state| _ = lines.remove(&(state.file, state.line)));
        for (state, &is_reached) in debug.states.iter().zip(&states) {
            *lines.entry((state.file, state.line)).or_default() |= is_reached;
        }
        Self { states, lines, instructions: (0..length).map(has_run).collect() }
    }

    pub(super) fn totals(&self) -> Totals {
        Totals {
            lines: self.lines.values().copied().collect(),
            states: self.states.iter().copied().collect(),
            instructions: self.instructions,
        }
    }

    pub(super) fn unreached(&self, debug: &DebugData) -> Unreached {
        let states = debug.states.iter().zip(&self.states).filter(|&(_, &is_reached)| !is_reached);
        let states = states.map(|(state, _)| format!("{}.{}", state.controller, state.name));
        let mut unreached = Unreached { states: states.collect(), ..Unreached::default() };
        let headings: HashSet<Place> =
            debug.states.iter().map(|state| (state.file, state.line)).collect();
        for (place @ &(file, line), &has_run) in &self.lines {
            if let Some(file) = debug.files.get(file as usize)
                && !has_run
                && !headings.contains(place)
            {
                unreached.lines.entry(file.name.clone()).or_default().push(line);
            }
        }
        unreached
    }
}

/// Whether a line declares one of these controllers. Its code only chooses a state.
fn is_heading(line: &str, controllers: &HashSet<&str>) -> bool {
    let code = line.split_once("//").map_or(line, |(code, _)| code);
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.first() == Some(&"controller")
        || words.windows(2).any(|pair| pair[0] == "controller" && controllers.contains(pair[1]))
}
