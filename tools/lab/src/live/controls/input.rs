//! The words of input that a person may set, and what their names say of them.

use std::sync::Arc;

use camwheel_compiler::vocabulary::Group;
use camwheel_runtime::{SymbolClass, ValueType};
use camwheel_vm::SlotMask;

use super::Shape;
use crate::{
    error::Result,
    program::{Legend, Named, Scalar, parse_word},
    run::Plan,
};

/// A longer array is a table that a host fills, and its later elements get no control.
pub const MOST_ELEMENTS: usize = 64;

/// One input, or one element of one.
pub struct Input {
    /// With its index, if it is an element.
    pub name: String,
    /// The parts of its name in lower case, without the player's number or the index.
    pub words: Vec<String>,
    pub player: u8,
    pub value_type: ValueType,
    pub group: Option<Arc<Group>>,
}

impl Input {
    /// All but the clock and the refs, in the order declared.
    pub fn all(plan: &Plan) -> Result<Vec<Self>> {
        let program = plan.program()?;
        let legend = Legend::of(&program)?;
        let variables = legend.variables(SymbolClass::Input);
        let names = Vec::from_iter(variables.iter().map(|variable| numbered(variable.name())));
        let mut inputs = Vec::new();
        for (variable, (words, number)) in variables.iter().zip(&names) {
            let (name, value_type) = (variable.name(), variable.symbol.value_type);
            if name == plan.kit.profile().clock_input() || value_type == ValueType::Ref {
                continue;
            }
            // `fire_2` is a second player's only beside `fire` or `fire_1`.
            let has_first = names.iter().any(|(other, number)| other == words && *number <= 1);
            let player = if has_first { *number } else { 1 }.max(1);
            let group = variable.group_id().and_then(|id| legend.group(id));
            let is_array = !variable.dimensions().is_empty();
            inputs.extend((0..usize::from(variable.symbol.words).min(MOST_ELEMENTS)).map(|at| {
                let name = if is_array { format!("{name}[{at}]") } else { name.to_owned() };
                Self { name, words: words.clone(), player, value_type, group: group.cloned() }
            }));
        }
        Ok(inputs)
    }

    pub fn shape(&self) -> Shape {
        match &self.group {
            Some(group) if group.is_flags => Shape::Flags,
            Some(_) => Shape::Enum,
            None => Shape::of_number(self.value_type),
        }
    }

    /// Reads a value for it.
    pub fn parse(&self, text: &str) -> std::result::Result<i32, String> {
        parse_word(self.group.as_deref(), self.value_type, text)
    }

    /// What to call one of its values. A button's needs no name.
    pub fn label(&self, word: i32) -> String {
        if self.value_type == ValueType::Bool && word != 0 {
            return String::new();
        }
        let scalar = Scalar { value_type: self.value_type, word, slot_mask: SlotMask::WIDEST };
        Named { scalar, group: self.group.clone() }.to_string()
    }
}

/// The parts of a name, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    name.split(['_', '.']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// A name's words, and the player that it speaks of (`fire_2`, `p2_fire`, `player2.fire`) or 0.
fn numbered(name: &str) -> (Vec<String>, u8) {
    let number = |word: &String| {
        let digits = word.strip_prefix("player").or(word.strip_prefix('p')).unwrap_or(word);
        digits.parse::<u8>().ok()
    };
    let mut words = words_of(name);
    let at = words.iter().rposition(|word| number(word).is_some());
    let number = at.and_then(|at| number(&words.remove(at)));
    (words, number.unwrap_or(0))
}
