// The weapons' turn: each player selects, pulls the trigger, and raises or lowers what it holds. Recovered unless marked.

use ssa_attacks;

// An attack lasts as long as its animation. These are the animations' lengths in ticks, which a cartridge gives.

/// Of each attack, by weapon number less one. Stand-ins, which fit what is published of the pistol and the shotgun.
param weapon_cadence: [u16; 10] = [0, 27, 51, 0, 0, 45, 40, 54, 45, 70];
/// Of the shotgun's attack with one shell left.
param last_shell_cadence: u16 = 18;
/// Of each weapon at rest. An attack that is overtaken by a change of weapon waits for this instead.
param weapon_idle_ticks: [u16; 10] = [3; 10];

enum WeaponSound: u8 {
    CHAINSAW = 0x12,
    CHAINSAW_END,
    PISTOL,
    SHOTGUN,
    TOMMYGUN,
    MINIGUN = 0x19,
    MINIGUN_END,
    EMPTY = 0x28,
}

/// The `weapon_drop` of a weapon that is all the way down.
const DROP_TICKS = 18;

/// Ticks until the animation of each player's weapon is done.
global weapon_animation_left: [u16; 4];
/// By player and weapon.
global shots_fired: [[u32; 10]; 4];

/// A weapon other than the chainsaw has fired.
event weapon_fired(number: u8);

/// ROM 0x122AC.
export fn run_weapons() {
    elapsed_ticks += ticks as u32;
    for index in 0..min(players, 4) max 4 {
        let shooter = player_bodies[index] else { continue; };
        (credited_player, credited_weapon) = (index + 1, weapon_in_hand[index]);
        shooter.wield();
    }
    (credited_player, credited_weapon) = (0, 0);
}

fn wield() {
    let keys = held_keys();
    umt_cooldown[me()] = max(umt_cooldown[me()] - ticks, 0);
    if weapon_is(Hand.AT_SWITCH) && !weapon_is(Hand.CHANGING) {
        weapon_state[me()].set(Hand.LOWERING);
    }
    select_weapon();

    // ROM 0x116E4.
    let number = weapon_in_hand[me()];
    take_aim(number);
    if !weapon_is(Hand.FIRING) {
        pull_trigger(number, keys);
    } else if weapon_is_continuous[number - 1] {
        keep_firing(number, keys);
    } else {
        fire_once(number);
    }

    raise_or_lower();
    weapon_animation_left[me()] = max(weapon_animation_left[me()] - ticks, 0);
    // The original's display does this.
    if weapon_in_hand[me()] <= Weapon.PISTOL && !is_suppressed() {
        ammunition[me()][weapon_in_hand[me()] - 1] = ENDLESS_ROUNDS;
    }
    previous_keys[me()] = keys;
}

fn weapon_is(state: Hand) -> bool {
    weapon_state[me()].has(state)
}

fn is_suppressed() -> bool {
    suppressed && is_local_player()
}

/// Begins an attack. Nothing is fired until the next frame.
fn pull_trigger(number: Weapon, keys: Key) {
    let is_cooling = number == Weapon.UMT && umt_cooldown[me()] != 0;
    if !keys.has(Key.FIRE) || is_suppressed() || weapon_drop[me()] != 0 || is_cooling {
        return;
    }
    if rounds_for(number) == 0 {
        if is_newly_pressed(keys, Key.FIRE) {
            play_locally(WeaponSound.EMPTY);
        }
        return;
    }
    weapon_state[me()].clear(Hand.SPENT);
    weapon_state[me()].set(Hand.FIRING);
    let is_last_shell = number == Weapon.SHOTGUN && rounds_for(number) == 1;
    weapon_animation_left[me()] = if is_last_shell { last_shell_cadence } else { weapon_cadence[number - 1] };
    if is_local_player() {
        show_attack(number);
    }
}

fn fire_once(number: Weapon) {
    if !weapon_is(Hand.SPENT) {
        weapon_state[me()].set(Hand.SPENT);
        if discharge(number) {
            count_shot(number);
        }
    }
    if weapon_animation_left[me()] == 0 {
        weapon_state[me()].clear(Hand.FIRING | Hand.SPENT);
    }
}

fn keep_firing(number: Weapon, keys: Key) {
    if !keys.has(Key.FIRE) || rounds_for(number) == 0 || self.health == 0 {
        weapon_state[me()].clear(Hand.FIRING);
        if is_local_player() {
            wind_down(number);
        }
        return;
    }
    spray(number);
    if is_local_player() && frame % 4 == 0 {
        match number {
            Weapon.TOMMYGUN => show_flash(Particle.TOMMYGUN_FLASH),
            Weapon.MINIGUN => show_flash(Particle.MINIGUN_FLASH),
        }
    }
    count_shot(number);
}

fn count_shot(number: Weapon) {
    shots_fired[me()][number - 1] += 1;
    if number != Weapon.CHAINSAW {
        spend_rounds(number, if number == Weapon.SHOTGUN { 2 } else { 1 });
        emit weapon_fired(number);
    }
}

/// ROM 0x12160. Weapons are exchanged at the bottom.
fn raise_or_lower() {
    if weapon_is(Hand.LOWERING) || is_dead_player() {
        weapon_drop[me()] = min(weapon_drop[me()] + ticks, DROP_TICKS);
        if weapon_drop[me()] == DROP_TICKS {
            weapon_state[me()].clear(Hand.LOWERING);
            weapon_in_hand[me()] = weapon_requested[me()];
            weapon_animation_left[me()] = weapon_idle_ticks[weapon_in_hand[me()] - 1];
        }
    } else {
        weapon_drop[me()] = max(weapon_drop[me()] - ticks, 0);
        if weapon_drop[me()] == 0 {
            weapon_state[me()].clear(Hand.CHANGING);
        }
    }
}

fn show_attack(number: Weapon) {
    match number {
        Weapon.CHAINSAW => emit sound(WeaponSound.CHAINSAW),
        Weapon.PISTOL => {
            show_flash(Particle.PISTOL_FLASH);
            emit sound(WeaponSound.PISTOL);
        }
        Weapon.SHOTGUN => {
            show_flash(Particle.SHOTGUN_FLASH);
            emit sound(WeaponSound.SHOTGUN);
        }
        Weapon.TOMMYGUN => emit sound(WeaponSound.TOMMYGUN),
        Weapon.MINIGUN => emit sound(WeaponSound.MINIGUN),
    }
}

fn show_flash(particle: Particle) {
    show_particle(particle, self.x, self.y, self.z);
}

/// Modelled: the original stops a loop only if the closing sound's player answers 0, and here it always does.
fn wind_down(number: Weapon) {
    match number {
        Weapon.CHAINSAW => {
            emit sound(WeaponSound.CHAINSAW_END);
            emit stop_sound(WeaponSound.CHAINSAW);
        }
        Weapon.TOMMYGUN => emit stop_sound(WeaponSound.TOMMYGUN),
        Weapon.MINIGUN => {
            emit sound(WeaponSound.MINIGUN_END);
            emit stop_sound(WeaponSound.MINIGUN);
        }
    }
}
