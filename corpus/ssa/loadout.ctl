// What the players enter a level with, and what finishing it earns. Recovered unless marked.

use ssa_inventory;

const CAMPAIGN_LEVELS = 12;
const LIVES_BY_DIFFICULTY: [u8; 3] = [5, 3, 2];
/// The first level in which each of the weapons 2 to 10 lies.
const FIRST_FOUND_IN: [u8; 9] = [1, 1, 2, 5, 3, 7, 12, 9, 10];
/// The `weapon_drop` from which a level's first weapon comes up.
const ENTRY_DROP = 10;
/// Where a player's eye rests, above the feet.
const EYE: fixed = 96.0;

export fn enter_level() {
    score = carried_score;
    lives = if carried_lives != 0 { carried_lives } else { LIVES_BY_DIFFICULTY[min(difficulty, 2)] };
    for index in 0..clamp(players, 1, 4) max 4 {
        hand_out_chainsaw(index);
        let is_carried = index == 0 && carried_weapon != 0;
        if is_carried {
            weapons_owned[index] |= carried_weapons_owned;
            ammunition[index] = carried_ammunition;
        } else {
            hand_out_loadout(index);
        }
        if god_mode {
            for number in 1..=WEAPON_COUNT {
                grant_weapon(index, number, ENDLESS_ROUNDS);
            }
        }
        if is_carried {
            assert(carried_weapon <= WEAPON_COUNT, "`carried_weapon` is not a weapon's number");
            (weapon_in_hand[index], weapon_requested[index]) = (carried_weapon, carried_weapon);
        }
    }
}

/// A player starts afresh, owning only the chainsaw. Its other rounds are left as they are.
fn hand_out_chainsaw(index: i32) {
    (weapons_owned[index], pending_count[index]) = (0, 0);
    grant_weapon(index, Weapon.CHAINSAW, ENDLESS_ROUNDS);
    (weapon_state[index], weapon_drop[index]) = (0, ENTRY_DROP);
    (eye_offset[index], eye_velocity[index], look_pitch[index]) = (EYE, 0, 0);
}

/// ROM 0x1240C.
fn hand_out_loadout(index: i32) {
    for number in Weapon.PISTOL..=WEAPON_COUNT {
        let entry = loadout[min(difficulty, 2)][number - 2];
        let rounds = if entry < 0 { stand_in_rounds(number) } else { entry };
        if rounds != 0 {
            grant_weapon(index, number, min(rounds, weapon_capacity[number - 1]));
        }
    }
}

/// A stand-in: what picking the weapon up gives, if it lies in an earlier level of the campaign.
fn stand_in_rounds(number: Weapon) -> i32 {
    let is_found = level_number > FIRST_FOUND_IN[number - 2] && level_number <= CAMPAIGN_LEVELS;
    if is_found { weapon_capacity[number - 1] >> 1 } else { 0 }
}

/// Weapons are granted in rising order, so the player ends up holding the highest that has rounds.
fn grant_weapon(index: i32, number: Weapon, rounds: i32) {
    weapons_owned[index] |= 1 << number;
    ammunition[index][number - 1] = rounds;
    if rounds != 0 {
        (weapon_in_hand[index], weapon_requested[index]) = (number, number);
    }
}

/// ROM 0x2564.
export fn finish_level() {
    let factor = difficulty + 1;
    if level_number >= 1 && level_number <= CAMPAIGN_LEVELS {
        time_bonus = (par_seconds[level_number - 1] - (elapsed_ticks / 60) as i32) * 1000 * factor;
    }
    let rounds = 0;
    for number in Weapon.SHOTGUN..=WEAPON_COUNT {
        rounds += ammunition[0][number - 1];
    }
    ammunition_bonus = 100 * factor * factor * rounds;
}
