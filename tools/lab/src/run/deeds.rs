//! What a host does between frames besides setting inputs, as a recording from the field has it or the fuzzer makes it up.

use camwheel_runtime::{Array, ExportId, Global, Program, SymbolClass, ValueType, World};
use camwheel_vm::MAX_ARGUMENTS;
use serde::{Deserialize, Serialize};

use super::picks::{Pick, Picker};
use crate::error::{Error, Result};

/// One thing that the host does between frames.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// The frame that it follows and counts as part of: 0 for `start`, or `None` if it comes before that.
    pub after: Option<u32>,
    /// What is done.
    #[serde(flatten)]
    pub action: Action,
}

/// What a [`Deed`] does. An input or a quota that one sets is seen only by the calls before the next frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Calls an export.
    Call {
        /// The export.
        name: String,
        /// Its arguments.
        arguments: Vec<i32>,
        /// The entities that replace some of those, by position. If one cannot be had, the call is not made.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        picks: Vec<(u8, Pick)>,
    },
    /// Writes one word of a global, input, option or param.
    Set {
        /// The variable.
        name: String,
        /// Which of its words.
        element: u16,
        /// The value.
        word: i32,
    },
    /// Sets the state of the generator behind `random`.
    Seed(u32),
    /// Sets the spawn quota.
    Quota(u16),
}

/// A call's arguments, and then zeros.
pub(crate) type Arguments = [i32; MAX_ARGUMENTS as usize];

/// A deed, with its names looked up.
#[derive(Clone, Debug)]
pub(super) enum Step<'a> {
    Call(ExportId, Arguments, Vec<(u8, Picker)>),
    Set { place: Array<'a, i32>, word: i32, is_input: bool },
    Seed(u32),
    Quota(u16),
}

impl Deed {
    pub(super) fn step<'a>(&self, program: &Program<'_>, world: &World<'a>) -> Result<Step<'a>> {
        let lacking = |what: &str, name: &str| {
            let name = name.escape_debug();
            Error::unable(format_args!(
                "the host uses `{name}`, and the program has no such {what}"
            ))
        };
        let mut symbols = program.symbols();
        Ok(match &self.action {
            Action::Call { name, arguments, picks } => {
                let export = symbols
                    .find(|symbol| symbol.class == SymbolClass::Export && symbol.name() == name)
                    .filter(|export| export.parameters().count() == arguments.len())
                    .filter(|export| {
                        picks.iter().all(|&(at, _)| {
                            let parameter = export.parameters().nth(at.into());
                            at < MAX_ARGUMENTS && matches!(parameter, Some((_, ValueType::Ref)))
                        })
                    })
                    .ok_or_else(|| lacking("export", name))?;
                let pickers = picks.iter().map(|(at, pick)| Ok((*at, pick.picker(program)?)));
                let padded = std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
                Step::Call(ExportId(export.index), padded, pickers.collect::<Result<_>>()?)
            }
            &Action::Set { ref name, element, word } => {
                let variable = symbols
                    .find(|symbol| symbol.class.is_global() && symbol.name() == name)
                    .filter(|variable| element < variable.words)
                    .ok_or_else(|| lacking("variable", name))?;
                let place = world.array(Global::at(variable.index + element), 1);
                Step::Set { place, word, is_input: variable.class == SymbolClass::Input }
            }
            &Action::Seed(seed) => Step::Seed(seed),
            &Action::Quota(most_alive) => Step::Quota(most_alive),
        })
    }
}
