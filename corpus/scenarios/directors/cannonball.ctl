// Fires the player's cannon in the weapon phase, one ball at a time, and follows the ball. Modelled.

use ssa_projectiles;

// The costliest shots, which nobody fires here.
controller Burster max 1;
controller Splitter max 1;

const RANGE: fixed = 2048.0;

input fire: bool;

global fired_in_frame: u32;
global first_moved_in_frame: u32;
global bounces: u32;
global bodies_pierced: u32;
global punch_left: i16;

/// The ball, and its velocity when last seen.
global ball: ref;
global ball_vx: fixed;
global ball_vy: fixed;

export fn run_weapons() {
    if alive(ball) {
        ball.follow();
    } else if fire && alive(player_bodies[0]) {
        ball = player_bodies[0].launch(Weapon.CANNON, Probe.AHEAD, RANGE, 0, false, 0) else { return; };
        fired_in_frame = frame;
        first_moved_in_frame = 0;
        punch_left = CANNONBALL_PUNCH;
        (ball_vx, ball_vy) = (ball.vx, ball.vy);
    }
}

fn follow() {
    if self.timer == 0 {
        return;
    }
    if first_moved_in_frame == 0 {
        first_moved_in_frame = frame;
    }
    if self.vx != ball_vx || self.vy != ball_vy {
        bounces += 1;
    }
    if self.health < punch_left {
        bodies_pierced += 1;
    }
    (ball_vx, ball_vy, punch_left) = (self.vx, self.vy, self.health);
}
