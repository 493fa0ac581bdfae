// The four players' inputs, as the keys of the game.

use ssa_common;

/// Above zero is forward, and below is back.
input move: i8;
/// Above zero is right, and below is left.
input strafe: i8;
/// Above zero is right, and below is left.
input turn: i8;
input fire: bool;
/// The B key: tapped, it takes the next weapon. Held, it slows the player, and `strafe` steps through the weapons.
input select: bool;
/// Modelled: the number of a weapon to take up, if it is owned and has rounds. 0 asks for none.
input weapon: u8;
/// With the option `jumping`.
input jump: bool;
/// With the option `vertical_aim`: above zero is up, and below is down.
input look: i8;

input move_2: i8;
input strafe_2: i8;
input turn_2: i8;
input fire_2: bool;
input select_2: bool;
input weapon_2: u8;
input jump_2: bool;
input look_2: i8;

input move_3: i8;
input strafe_3: i8;
input turn_3: i8;
input fire_3: bool;
input select_3: bool;
input weapon_3: u8;
input jump_3: bool;
input look_3: i8;

input move_4: i8;
input strafe_4: i8;
input turn_4: i8;
input fire_4: bool;
input select_4: bool;
input weapon_4: u8;
input jump_4: bool;
input look_4: i8;

/// What the player `self` holds down. A dead player holds nothing.
fn held_keys() -> Key {
    if is_dead_player() {
        return 0;
    }
    match me() {
        0 => as_keys(move, strafe, turn, fire, select, jump, look),
        1 => as_keys(move_2, strafe_2, turn_2, fire_2, select_2, jump_2, look_2),
        2 => as_keys(move_3, strafe_3, turn_3, fire_3, select_3, jump_3, look_3),
        _ => as_keys(move_4, strafe_4, turn_4, fire_4, select_4, jump_4, look_4),
    }
}

/// The weapon that the player `self` asks for by number.
fn weapon_key() -> u8 {
    match me() {
        0 => weapon,
        1 => weapon_2,
        2 => weapon_3,
        _ => weapon_4,
    }
}

fn is_dead_player() -> bool {
    self.flags.has(Body.GONE)
}

fn is_newly_pressed(keys: Key, key: Key) -> bool {
    keys.has(key) && !previous_keys[me()].has(key)
}

/// 1, -1 or 0, by which of two opposite keys is held.
fn key_axis(keys: Key, plus: Key, minus: Key) -> i32 {
    if keys.has(plus) { 1 } else if keys.has(minus) { -1 } else { 0 }
}

fn as_keys(ahead: i8, aside: i8, around: i8, fires: bool, selects: bool, jumps: bool, upward: i8) -> Key {
    key_by_sign(ahead, Key.FORWARD, Key.BACK)
        | key_by_sign(aside, Key.STRAFE_RIGHT, Key.STRAFE_LEFT)
        | key_by_sign(around, Key.TURN_RIGHT, Key.TURN_LEFT)
        | key_by_sign(upward, Key.LOOK_UP, Key.LOOK_DOWN)
        | key_if(fires, Key.FIRE)
        | key_if(selects, Key.SELECT)
        | key_if(jumps, Key.JUMP)
}

fn key_by_sign(value: i8, plus: Key, minus: Key) -> Key {
    if value > 0 { plus } else if value < 0 { minus } else { 0 }
}

fn key_if(is_held: bool, key: Key) -> Key {
    if is_held { key } else { 0 }
}
