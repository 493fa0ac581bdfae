//! What a player saved by the first release lacks.
//!
//! That release kept no lives and no eye height, and its chainsaw and pistol needed no rounds. These are the values that
//! entering a level now gives.

use camwheel_lab::program::Variable;
use camwheel_runtime::{
    Fixed, Program, SymbolClass, World,
    ssa::bindings::{Globals, Weapon},
};

const ENDLESS_ROUNDS: u16 = 999;
const LIVES_BY_DIFFICULTY: [u8; 3] = [5, 3, 2];
const EYE: Fixed = Fixed::const_from_int(96);

pub fn complete(world: &World<'_>, saved_by: &Program<'_>) {
    // The other scenarios have no player's controller.
    if Variable::find(saved_by, SymbolClass::Global, "weapon_in_hand").is_err() {
        return;
    }
    let owned = world.weapons_owned().get(0).unwrap_or(0) | 1 << Weapon::CHAINSAW;
    world.weapons_owned().set(0, owned);
    for weapon in
        [Weapon::CHAINSAW, Weapon::PISTOL].into_iter().filter(|weapon| owned >> weapon & 1 != 0)
    {
        world.ammunition().set(usize::from(weapon) - 1, ENDLESS_ROUNDS);
    }
    let in_hand = world.weapon_in_hand().get(0).unwrap_or(0).max(Weapon::CHAINSAW);
    world.weapon_in_hand().set(0, in_hand);
    world.weapon_requested().set(0, in_hand);
    world.eye_offset().set(0, EYE);
    world.set_lives(LIVES_BY_DIFFICULTY[usize::from(world.difficulty()).min(2)]);
}
