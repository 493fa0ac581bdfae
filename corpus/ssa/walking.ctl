// How the keys move the player `self`. Recovered, but for what an option guards.

use ssa_loadout;

/// In headings for each tick.
global turn_speed: [fixed; 4];
global forward_speed: [fixed; 4];
/// To the left.
global strafe_speed: [fixed; 4];
/// For how many ticks the B key has been held.
global select_ticks: [i32; 4];

const TOP_SPEED: fixed = 8.0;
const TOP_TURN_SPEED: fixed = 400.0;
const LEFTWARD = -0x4000;
/// The B key is tapped if it is held no longer than this.
const TAP_TICKS = 15;
/// Once it is held longer than this, turning is fine.
const FINE_TURN_TICKS = 8;

/// Modelled: it clears a little more than the highest step.
const JUMP_SPEED: fixed = 5.0;
/// Modelled: for each tick, and at most, with 65536 to the turn. The limit is the steepest that a weapon can aim.
const LOOK_SPEED = 128;
const TOP_PITCH = 5824;

/// Pickups are touched on the way.
fn move_by_keys(keys: Key) {
    wrapping self.heading += whole(turn_speed[me()] * ticks);
    read_select_key(keys);
    update_speeds(keys);

    // Being thrown replaces the strafe.
    let is_thrown = knockback[me()] != 0;
    let side_speed = if is_thrown { knockback[me()] + 1.0 } else { strafe_speed[me()] };
    wrapping let (side_sin, side_cos) =
        sincos(if is_thrown { knockback_heading[me()] } else { self.heading + LEFTWARD });
    let (sin, cos) = sincos(self.heading);
    self.vx = sin * forward_speed[me()] + side_sin * side_speed;
    self.vy = cos * forward_speed[me()] + side_cos * side_speed;

    if jumping && is_newly_pressed(keys, Key.JUMP) && whole(self.z) <= self.floor {
        self.vz = JUMP_SPEED;
    }
    if vertical_aim {
        let tilt = key_axis(keys, Key.LOOK_UP, Key.LOOK_DOWN) * LOOK_SPEED * ticks;
        look_pitch[me()] = clamp(look_pitch[me()] + tilt, -TOP_PITCH, TOP_PITCH);
    }

    self.facing = self.heading >> 8;
    horizontal_step(self);
    vertical_step(self);
    // Losing the low byte makes left turns faster than right.
    self.heading = self.facing << 8;
}

/// The B key. A tap asks for the next weapon. While it is held, the strafe keys ask for the previous and the next.
fn read_select_key(keys: Key) {
    if keys.has(Key.SELECT) {
        select_ticks[me()] += ticks;
        if is_newly_pressed(keys, Key.STRAFE_LEFT) {
            weapon_state[me()].set(Hand.WANTS_PREVIOUS);
        } else if is_newly_pressed(keys, Key.STRAFE_RIGHT) {
            weapon_state[me()].set(Hand.WANTS_NEXT);
        }
        return;
    }
    if select_ticks[me()] >= 1 && select_ticks[me()] <= TAP_TICKS && !is_dead_player() {
        weapon_state[me()].set(Hand.WANTS_NEXT);
    }
    select_ticks[me()] = 0;
}

fn update_speeds(keys: Key) {
    if !weapon_state[me()].has(Hand.LOWERING) {
        let turning = key_axis(keys, Key.TURN_RIGHT, Key.TURN_LEFT);
        let thrust = if select_ticks[me()] > FINE_TURN_TICKS { 8.0 } else { 64.0 };
        turn_speed[me()] = steer(turn_speed[me()], turning, thrust, turn_drag(), TOP_TURN_SPEED);
    }
    if keys.has(Key.SELECT | Key.FORWARD) {
        // A creep: it gains by frames, not ticks, and falls back on passing the limit.
        let crept = forward_speed[me()] + 0.125;
        forward_speed[me()] = if crept > TOP_SPEED { 1.0 } else { crept };
    } else {
        forward_speed[me()] = steer(forward_speed[me()], key_axis(keys, Key.FORWARD, Key.BACK), 1.0, 1.0, TOP_SPEED);
    }
    let leftward = key_axis(keys, Key.STRAFE_LEFT, Key.STRAFE_RIGHT);
    strafe_speed[me()] =
        if keys.has(Key.SELECT) { 0 } else { steer(strafe_speed[me()], leftward, 1.0, 1.0, TOP_SPEED) };
    knockback[me()] = slow(knockback[me()], 0.0625);
}

fn steer(speed: fixed, key: i32, thrust: fixed, drag: fixed, limit: fixed) -> fixed {
    if key > 0 {
        min(speed + thrust * ticks, limit)
    } else if key < 0 {
        max(speed - thrust * ticks, -limit)
    } else {
        slow(speed, drag)
    }
}

fn slow(speed: fixed, drag: fixed) -> fixed {
    if speed > 0 { max(speed - drag * ticks, 0) } else { min(speed + drag * ticks, 0) }
}

fn turn_drag() -> fixed {
    if abs(turn_speed[me()]) > 100.0 { 48.0 } else if turn_speed[me()] > 0 { 24.0 } else { 16.0 }
}
