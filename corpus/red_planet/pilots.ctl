// Pilots for the three roles. The original's were people, so all of this is modelled.
use red_planet_game;

const SIGHTS = 0x0400;
const QUARTER_TURN = 0x4000;
/// A Runner drops a demo pack when a pursuer is this close.
const TOO_CLOSE: fixed = 50;
/// A hull that is this far gone is not worth flying.
const HOPELESS: fixed = 0.9;

/// Sets the controls for a frame.
fn pilot() {
    (self.buttons, self.lift) = (0, 0.0);
    match self.role {
        Role.RUNNER => run(),
        Role.CRUSHER => hunt(opponent(Role.RUNNER), Button.FRONT_LASER),
        Role.BLOCKER => hunt(opponent(Role.CRUSHER), Button.RIVET_GUN),
    }
    if self.level > HOPELESS && top_attacker() == none { self.buttons.set(Button.SUICIDE); }
}

fn run() {
    let (x, z) = score_zone(self.goal);
    head_for(x, z);
    let pursuer = opponent(Role.CRUSHER) else { return; };
    let astern = abs(bearing(pursuer.x, pursuer.z));
    if astern > HALF_TURN - SIGHTS { self.buttons.set(Button.REAR_LASER); }
    if astern > QUARTER_TURN && distance(self, pursuer) < TOO_CLOSE { self.buttons.set(Button.DEMO_PACK); }
}

fn hunt(quarry: ref, weapon: Button) {
    if quarry == none {
        let (x, z) = drop_zone(self.team);
        head_for(x, z);
        return;
    }
    head_for(quarry.x + quarry.vx / 4, quarry.z + quarry.vz / 4);
    let is_in_range = distance(self, quarry) < LASER_RANGE;
    if is_in_range && abs(bearing(quarry.x, quarry.z)) < SIGHTS { self.buttons.set(weapon); }
}

/// The other team's player in a role, if it is fair game.
fn opponent(role: Role) -> ref {
    for other in Vehicle {
        if other.role == role && other.level < 1 && !is_foul(self, other) { return other; }
    }
    none
}

/// Flies toward a place, by way of the gate if the middle wall is between. Each team keeps to its own side of the gate.
fn head_for(x: fixed, z: fixed) {
    let is_beyond_wall = (z < 0) != (self.z < 0) && abs(self.z) > 15;
    let lane = gate_width / 8 * (2 * self.team - 1);
    let turn = if is_beyond_wall { bearing(lane, 0) } else { bearing(x, z) };
    self.rudder = clamp(turn as fixed / TURN_RATE, -1, 1);
    self.throttle = if abs(turn) < QUARTER_TURN { 1.0 } else { 0.0 };
}

/// How far it must turn to face a place.
fn bearing(x: fixed, z: fixed) -> i32 {
    (atan2(x - self.x, z - self.z) - self.heading) as i16
}
