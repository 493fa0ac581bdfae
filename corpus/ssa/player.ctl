// A player's body: its update, and its death. Recovered unless marked.

use ssa_multiplayer;
use ssa_pickups;
use ssa_walking;
use ssa_weapons;

/// Each player's death timer.
global ticks_dead: [i32; 4];

enum DeathNotice: u8 { GAME_OVER = 0xB4, DIED }

const DEATH_ANIMATION = 0x68;
const DEATH_SOUND = 0x11;
const FALLEN_EYE: fixed = 4.0;
/// The death timer passes this when a life is over.
const RESTART_TICKS = 300;
/// On the last life it runs from the first of these, and passes the second.
const LAST_LIFE_TICKS = 500;
const GAME_OVER_TICKS = 590;

/// ROM 0x5CCC.
controller Player = Type.PLAYER_1 | Type.PLAYER_2 | Type.PLAYER_3 | Type.PLAYER_4 {
    before {
        if players > 1 {
            count_down_arrival();
            keep_apart();
        }
    }
    state Alive {
        if self.health == 0 {
            fall_dead();
            become Dead;
        }
    }
    state Dead {
        if eye_offset[me()] > FALLEN_EYE {
            eye_velocity[me()] = -2.0 * ticks;
        } else {
            self.flags.set(Body.FADING);
        }
        ticks_dead[me()] += ticks;
        if players == 1 {
            await_restart();
        } else if ticks_dead[me()] > RESTART_TICKS {
            if winner == 0 {
                respawn_player();
                goto Alive;
            }
            stop "match_over";
        }
    }
    after {
        let keys = held_keys();
        move_by_keys(keys);
        if players == 1 { collect_pickups(); } else { request_pickups(); }
        move_eye();
        reach_for_lines(keys);
        if is_on_hazard(self) {
            (self.health, self.armor_outer, self.armor_inner) = (0, 0, 0);
        }
        enter_sector(self);
        if self.timer > 0 {
            self.timer = max(self.timer - ticks, 0);
            if self.timer == 0 {
                self.flags.clear(Body.HIT);
            }
        }
        // Modelled.
        if is_local_player() {
            hurt_flash = if hurt_flash & 0xFF > 1 { hurt_flash - 1 } else { 0 };
        }
    }
}

fn is_last_life() -> bool {
    players == 1 && lives <= 1
}

/// ROM 0x6154.
fn fall_dead() {
    self.flags.set(Body.GONE);
    play(self, DEATH_ANIMATION, 8);
    ticks_dead[me()] = if is_last_life() { LAST_LIFE_TICKS } else { 0 };
    if !is_last_life() {
        emit sound(DEATH_SOUND);
    }
    if is_local_player() {
        emit notice(DeathNotice.DIED);
    }
}

/// The original asks for the restart only up to 399, which a long enough frame would step over.
fn await_restart() {
    if ticks_dead[me()] > if is_last_life() { GAME_OVER_TICKS } else { RESTART_TICKS } {
        if is_last_life() {
            emit notice(DeathNotice.GAME_OVER);
        }
        lives = max(lives - 1, 0);
        stop "dead";
    }
}

/// Inferred: the eye moves once an update, back up after a step and down in death.
fn move_eye() {
    eye_offset[me()] = clamp(eye_offset[me()] + eye_velocity[me()], FALLEN_EYE, EYE);
}

/// A door needs no key. A switch needs a fresh press, with the weapon down.
fn reach_for_lines(keys: Key) {
    if use_lines(self, is_newly_pressed(keys, Key.FIRE) && weapon_drop[me()] == DROP_TICKS) {
        weapon_state[me()].set(Hand.AT_SWITCH);
    } else {
        weapon_state[me()].clear(Hand.AT_SWITCH);
    }
}
