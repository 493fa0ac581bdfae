// How an enemy faces, walks and finds its way. Recovered.
//
// An enemy's `facing` points backwards. It has no alertness: unless the map hides it, it knows where the player is.

use ssa_common;

enum Phase: u16 {
    /// It tries one direction after another for a point from which the goal can be reached.
    SEARCH,
    /// It walks to such a point.
    DETOUR,
    /// It walks at the goal.
    CHASE,
}

entity {
    /// Offset 0x40.
    wanted_facing: u8,
    /// Offset 0x41. Whether its last walk toward a waypoint succeeded.
    moved: bool,
    /// Offset 0x44.
    nav_phase: Phase,
    /// Offset 0x46. How far out it searches; while it chases, how far off the goal is.
    nav_distance: i16,
    /// Offset 0x48.
    search_angle: u16,
    /// Offset 0x4A. In whole units.
    waypoint_x: i16,
    /// Offset 0x4C.
    waypoint_y: i16,
    /// Offset 0x50. It may try to shoot.
    lined_up: bool,
    /// Offset 0x56.
    retarget_timer: i16,
}

/// Whom it hunts once it is converted. This also tilts its shots. The original keeps it in the same word.
alias target = source;

/// Which of a corridor's two rays get through.
flags Rays: u8 { RIGHT = 1, LEFT = 2, BOTH = 3 }

const HALF_TURN = 0x8000;
const QUARTER_TURN = 0x4000;
/// An enemy that misses its heading by less than this is on target.
const ON_TARGET = 1024;
const RETARGET_TICKS = 600;

/// The way it walks and shoots.
fn forward() -> u16 {
    (self.facing + 128) << 8
}

fn heading_to(body: ref) -> u16 {
    direction(whole(body.x - self.x), whole(body.y - self.y))
}

fn look_at(x: fixed, y: fixed) {
    self.wanted_facing = direction(whole(self.x - x), whole(self.y - y)) >> 8;
}

/// Turns a step toward `wanted_facing`, and gives the angle by which it missed before. It turns even when it is
/// exactly right, so enemies wobble.
fn veer() -> i32 {
    let error = (self.wanted_facing - self.facing) * 256;
    if error > HALF_TURN {
        error -= 2 * HALF_TURN;
    } else if error < -HALF_TURN {
        error += 2 * HALF_TURN;
    }
    wrapping self.facing += if error > 0 { ticks } else { -ticks };
    abs(error)
}

fn track_player() -> i32 {
    look_at(player().x, player().y);
    veer()
}

/// All the way or not at all. Gravity acts on a living enemy only here.
fn walk() -> bool {
    let (sin, cos) = sincos(forward());
    let moved = try_move(self, self.x + sin * self.speed * ticks, self.y + cos * self.speed * ticks);
    vertical_step(self);
    moved
}

/// Casts a ray from each shoulder, in parallel or closing in on the far end. Also gives the offset of the right one.
fn corridor(from_x: fixed, from_y: fixed, to_x: fixed, to_y: fixed, tapers: bool) -> (Rays, fixed, fixed) {
    wrapping let (sin, cos) = sincos(direction(whole(to_x - from_x), whole(to_y - from_y)) + QUARTER_TURN);
    let width = self.radius + (self.radius >> 1);
    let (side_x, side_y) = (sin * width, cos * width);
    let end_width = if tapers { 4.0 } else { width };
    let (end_x, end_y) = (sin * end_width, cos * end_width);

    let clear: Rays = 0;
    if walk_ray(from_x + side_x, from_y + side_y, to_x + end_x, to_y + end_y) {
        clear.set(Rays.RIGHT);
    }
    if walk_ray(from_x - side_x, from_y - side_y, to_x - end_x, to_y - end_y) {
        clear.set(Rays.LEFT);
    }
    (clear, side_x, side_y)
}

fn is_open(from_x: fixed, from_y: fixed, to_x: fixed, to_y: fixed, tapers: bool) -> bool {
    let (clear, _, _) = corridor(from_x, from_y, to_x, to_y, tapers);
    clear == Rays.BOTH
}

fn navigate() {
    if !is_hidden_from(player(), self) && !self.flags.has(Body.HELD) {
        if self.flags.has(Body.CONVERTED) {
            retarget();
        }
        let (goal_x, goal_y) = goal();
        match self.nav_phase {
            Phase.SEARCH => search(goal_x, goal_y),
            Phase.DETOUR | Phase.CHASE => approach(goal_x, goal_y),
        }
    }
    suffer_hazards();
}

/// It is not `HIT`, so it carries on with no health until its next hit.
fn suffer_hazards() {
    if is_on_hazard(self) {
        self.health = 0;
    }
}

fn goal() -> (fixed, fixed) {
    let quarry = if self.flags.has(Body.CONVERTED) && self.target != none { self.target } else { player() };
    quirk "a target is a bare slot, which may have changed hands" {
        return (quarry.x, quarry.y);
    }
}

fn search(goal_x: fixed, goal_y: fixed) {
    self.lined_up = true;
    track_player();
    let (sin, cos) = sincos(self.search_angle);
    let (x, y) = (self.x + sin * self.nav_distance, self.y + cos * self.nav_distance);
    if is_open(self.x, self.y, x, y, false) && is_open(x, y, goal_x, goal_y, true) {
        make_for(x, y, Phase.DETOUR);
    } else {
        give_up();
        walk();
    }
}

fn approach(goal_x: fixed, goal_y: fixed) {
    let is_chasing = self.nav_phase == Phase.CHASE;
    let (x, y) = (self.waypoint_x as fixed, self.waypoint_y as fixed);
    let remaining = length(whole(self.x - x), whole(self.y - y));
    if is_chasing {
        self.nav_distance = remaining;
    }
    self.lined_up = false;
    look_at(x, y);

    // At full speed when it faces the waypoint, and at none when it faces away.
    let miss = veer();
    self.speed = from_bits((HALF_TURN - miss) * 8) * speed_factor[self.kind - Type.KAMIKAZE];
    self.moved = walk();
    let is_stuck = !self.moved && miss < 2 * ON_TARGET;

    let (clear, side_x, side_y) = corridor(self.x, self.y, goal_x, goal_y, true);
    if !is_chasing {
        if clear == Rays.BOTH {
            make_for(goal_x, goal_y, Phase.CHASE);
        } else if is_stuck || remaining < 8 {
            give_up();
        }
    } else if clear == Rays.RIGHT {
        make_for(self.x + side_x * 2, self.y + side_y * 2, Phase.DETOUR);
    } else if clear == Rays.LEFT {
        make_for(self.x - side_x * 2, self.y - side_y * 2, Phase.DETOUR);
    } else {
        if clear == Rays.BOTH {
            make_for(goal_x, goal_y, Phase.CHASE);
            self.lined_up = miss < ON_TARGET;
        }
        if is_stuck {
            give_up();
        }
    }
}

fn make_for(x: fixed, y: fixed, phase: Phase) {
    (self.waypoint_x, self.waypoint_y) = (whole(x), whole(y));
    self.nav_phase = phase;
}

/// Tries the next of sixteen directions, and after the last a wider circle.
fn give_up() {
    self.nav_phase = Phase.SEARCH;
    wrapping self.search_angle += 0x1000;
    if self.search_angle == 0 {
        self.nav_distance += 64;
        if self.nav_distance >= 768 {
            self.nav_distance = 64;
        }
    }
}

fn retarget() {
    self.retarget_timer -= ticks;
    quirk "a target is a bare slot, which may have changed hands" {
        if self.retarget_timer > 0 && self.target != none && !self.target.flags.has(Body.GONE) {
            return;
        }
    }
    self.retarget_timer = RETARGET_TICKS;
    self.target = nearest_enemy(self);
}
