// The single player's body: keys, doors, hazards and death. Recovered unless marked.

use ssa_weapons;

/// Above zero is forward, and below is back.
input move: i8;
/// Above zero is right, and below is left.
input strafe: i8;
/// Above zero is right, and below is left.
input turn: i8;

/// In headings for each tick.
global turn_speed: fixed;
global forward_speed: fixed;
/// To the left.
global strafe_speed: fixed;
global ticks_dead: i32;

const TOP_SPEED: fixed = 8.0;
const TOP_TURN_SPEED: fixed = 400.0;
const LEFTWARD = -0x4000;
const RESTART_TICKS = 300;

/// 05CCC.
controller Player = Type.PLAYER_1 {
    state Alive {
        if self.health == 0 {
            self.flags.set(Body.GONE);
            become Dead;
        }
        run(move, strafe, turn);
    }
    state Dead {
        // The original asks for the restart only up to 399, which a long enough frame would step over.
        ticks_dead += ticks;
        if ticks_dead > RESTART_TICKS {
            stop "dead";
        }
        run(0, 0, 0);
    }
    after {
        // A door needs no key. A switch needs a fresh press, with the weapon down.
        is_at_switch = use_lines(self, fire && !fire_was_held && weapon_drop == DROP_TICKS);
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
        if hurt_flash > 0 {
            hurt_flash -= 1;
        }
    }
}

/// Pickups are touched on the way.
fn run(ahead: i32, rightward: i32, turning: i32) {
    self.heading += whole(turn_speed * ticks);
    if !is_lowering() {
        turn_speed = steer(turn_speed, turning, 64.0, turn_drag(), TOP_TURN_SPEED);
    }
    forward_speed = steer(forward_speed, ahead, 1.0, 1.0, TOP_SPEED);
    strafe_speed = steer(strafe_speed, -rightward, 1.0, 1.0, TOP_SPEED);
    knockback = slow(knockback, 0.0625);

    // Being thrown replaces the strafe.
    let is_thrown = knockback != 0;
    let side_speed = if is_thrown { knockback + 1.0 } else { strafe_speed };
    let (side_sin, side_cos) = sincos(if is_thrown { knockback_heading } else { self.heading + LEFTWARD });
    let (sin, cos) = sincos(self.heading);
    self.vx = sin * forward_speed + side_sin * side_speed;
    self.vy = cos * forward_speed + side_cos * side_speed;

    self.facing = self.heading >> 8;
    horizontal_step(self);
    vertical_step(self);
    // Losing the low byte makes left turns faster than right.
    self.heading = self.facing << 8;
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
    if abs(turn_speed) > 100.0 { 48.0 } else if turn_speed > 0 { 24.0 } else { 16.0 }
}
