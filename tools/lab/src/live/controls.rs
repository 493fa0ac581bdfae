//! Which key sets which input while a person plays. `docs/play.md` gives the rules.

mod input;
mod key;
mod layout;
mod table;
#[cfg(test)]
mod tests;

use camwheel_runtime::ValueType;
use serde::Serialize;

use crate::{error::Result, kit::Drawing, run::Plan};
use input::Input;
use key::Key;
pub use table::KeyTable;

/// A control for each word of input that a person may set. No key is in two actions.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Controls(Vec<Control>);

/// One input, or one element of one.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Control {
    /// `fire`, or `keys[2]`.
    name: String,
    /// From 1.
    player: u8,
    shape: Shape,
    /// As it is stored, so an enum is its integer type.
    #[serde(rename = "type")]
    type_name: &'static str,
    /// Whether a key's value stays when the key is let go.
    latches: bool,
    actions: Vec<Action>,
}

/// How a control's actions make one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    /// A `bool`.
    Button,
    /// A signed number. Opposite keys cancel, and a stick gives the values between.
    Axis,
    /// An unsigned number. The last key wins.
    Number,
    /// A member. The last key wins.
    Enum,
    /// The members whose keys are down, together.
    Flags,
}

/// A value, and the keys that give it. It may have none.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Action {
    /// A member's name, a number, or empty for a button.
    label: String,
    word: i32,
    keys: Vec<Key>,
}

impl Controls {
    /// Keys as the scenario gives them, else as the game does, else by each input's name and type.
    pub fn of(plan: &Plan) -> Result<Self> {
        let inputs = Input::all(plan)?;
        let of_game = KeyTable::of_game(plan.kit.profile(), &inputs)?;
        let y_down = Drawing::new(&plan.view, plan.kit.profile(), &plan.program()?).has_y_down();
        Ok(Self(layout::lay_out(&inputs, &[&plan.keys, &of_game], y_down)))
    }
}

impl Shape {
    fn of_number(value_type: ValueType) -> Self {
        match value_type {
            ValueType::Bool => Self::Button,
            ValueType::I8 | ValueType::I16 | ValueType::I32 | ValueType::Fixed => Self::Axis,
            _ => Self::Number,
        }
    }
}
