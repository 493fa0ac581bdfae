//! The player's inputs, and the globals of its controllers that the autopilot reads.

use camwheel_lab::{
    error::{Error, Result},
    program::Variable,
};
use camwheel_runtime::{Array, Fixed, Program, SymbolClass, World, ssa::bindings::Key};

const INPUTS: [&str; 5] = ["move", "strafe", "turn", "fire", "weapon"];
const GAUGES: [&str; 4] = ["turn_speed", "weapon_in_hand", "weapon_drop", "previous_keys"];
/// The `weapon_drop` of a weapon that is all the way down.
const LOWERED: i32 = 18;

/// The inputs for one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// `move` and `strafe`.
    pub stride: (i32, i32),
    pub turn: i32,
    pub fire: bool,
    pub weapon: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Gauges {
    pub turn_speed: i32,
    pub weapon_in_hand: u8,
    /// Whether pressing fire now would throw a switch that is within reach.
    pub can_throw: bool,
}

#[derive(Debug)]
pub struct Controls<'a> {
    inputs: Vec<Array<'a, i32>>,
    gauges: Vec<Array<'a, i32>>,
    player: usize,
}

impl<'a> Controls<'a> {
    /// `player` counts from 0. The inputs of the second player are `move_2` and so on.
    pub fn find(program: &Program<'_>, world: &World<'a>, player: usize) -> Result<Self> {
        let suffix = if player == 0 { String::new() } else { format!("_{}", player + 1) };
        let find = |class, names: &[&str], suffix: &str| -> Result<Vec<_>> {
            let found = names.iter().map(|name| {
                let name = format!("{name}{suffix}");
                let variable = Variable::find(program, class, &name).map_err(|_| {
                    Error::unable(format_args!(
                        "the autopilot needs the controllers `ssa_player`, and the program has no `{name}`"
                    ))
                })?;
                Ok(variable.words(world))
            });
            found.collect()
        };
        Ok(Self {
            inputs: find(SymbolClass::Input, &INPUTS, &suffix)?,
            gauges: find(SymbolClass::Global, &GAUGES, "")?,
            player,
        })
    }

    pub fn read(&self) -> Gauges {
        let [turn_speed, weapon_in_hand, weapon_drop, previous_keys] =
            std::array::from_fn(|index| self.gauges[index].get(self.player).unwrap_or(0));
        Gauges {
            turn_speed: turn_speed >> Fixed::FRAC_NBITS,
            weapon_in_hand: weapon_in_hand as u8,
            can_throw: weapon_drop == LOWERED && previous_keys & i32::from(Key::FIRE.bits()) == 0,
        }
    }

    pub fn press(&self, Keys { stride, turn, fire, weapon }: Keys) {
        // An attack bars a change of weapon.
        let fire = fire && (weapon == 0 || weapon == self.read().weapon_in_hand);
        let values = [stride.0, stride.1, turn, fire.into(), weapon.into()];
        for (input, value) in self.inputs.iter().zip(values) {
            input.fill_from([value]);
        }
    }
}
