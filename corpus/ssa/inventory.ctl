// The weapons and rounds of the player `self`, and which weapon it takes up. Recovered unless marked.

use ssa_keys;

const WEAPON_COUNT = 10;
/// What the chainsaw and the pistol always have, and what `god_mode` gives.
const ENDLESS_ROUNDS = 999;

/// Weapons that have been picked up and are not yet owned, the newest last.
global pending_weapons: [[Weapon; WEAPON_COUNT]; 4];
global pending_count: [u8; 4];

fn owns_weapon(number: Weapon) -> bool {
    weapons_owned[me()] >> number & 1 != 0
}

fn rounds_for(number: Weapon) -> i32 {
    ammunition[me()][number - 1]
}

fn is_usable_weapon(number: Weapon) -> bool {
    number >= 1 && number <= WEAPON_COUNT && owns_weapon(number) && rounds_for(number) != 0
}

/// ROM 0x114D4. False if there is no room, or a single player lacks the weapon.
fn add_rounds(number: Weapon, rounds: i32) -> bool {
    let capacity = weapon_capacity[number - 1];
    if rounds_for(number) >= capacity || players == 1 && !owns_weapon(number) {
        return false;
    }
    ammunition[me()][number - 1] = min(rounds_for(number) + rounds, capacity);
    true
}

fn spend_rounds(number: Weapon, rounds: i32) {
    ammunition[me()][number - 1] = max(rounds_for(number) - rounds, 0);
}

/// ROM 0x11558. False if it is owned. Until the weapons' next turn it is not, so one move can take two of a kind.
fn add_weapon(number: Weapon) -> bool {
    if owns_weapon(number) {
        return false;
    }
    if pending_count[me()] < WEAPON_COUNT {
        pending_weapons[me()][pending_count[me()]] = number;
        pending_count[me()] += 1;
    }
    true
}

/// ROM 0x11604. At most one thing a frame, and nothing during an attack or a change.
fn select_weapon() {
    let hand = weapon_state[me()];
    if hand.any(Hand.FIRING | Hand.CHANGING) {
        return;
    }
    if pending_count[me()] > 0 {
        unpack_weapon();
    } else if hand.has(Hand.WANTS_NEXT) {
        weapon_state[me()].clear(Hand.WANTS_NEXT);
        cycle_weapons(1);
    } else if hand.has(Hand.WANTS_PREVIOUS) {
        weapon_state[me()].clear(Hand.WANTS_PREVIOUS);
        cycle_weapons(-1);
    } else if is_usable_weapon(weapon_key()) && weapon_key() != weapon_in_hand[me()] {
        // Modelled.
        request_weapon(weapon_key());
    } else if rounds_for(weapon_in_hand[me()]) == 0 {
        cycle_weapons(-1);
    }
}

/// ROM 0x11588. The newest pickup becomes owned, half full. It is taken up if it outranks everything held.
fn unpack_weapon() {
    pending_count[me()] -= 1;
    let number = pending_weapons[me()][pending_count[me()]];
    let is_best = weapons_owned[me()] < 1 << number;
    weapons_owned[me()] |= 1 << number;
    add_rounds(number, weapon_capacity[number - 1] >> 1);
    // Modelled: a weapon that is being asked for by number comes first.
    if is_best && !is_usable_weapon(weapon_key()) {
        request_weapon(number);
    }
}

/// ROM 0x11FFC, 0x12038 and 0x12050. With nothing else to take, it comes round to the same weapon.
fn cycle_weapons(step: i32) {
    for turns in 1..=WEAPON_COUNT {
        let number = (weapon_requested[me()] - 1 + turns * step + WEAPON_COUNT) % WEAPON_COUNT + 1;
        if is_usable_weapon(number) {
            request_weapon(number);
            return;
        }
    }
}

fn request_weapon(number: Weapon) {
    weapon_requested[me()] = number;
    weapon_state[me()].set(Hand.LOWERING | Hand.CHANGING);
}
