// How actors move on an open plain. Modelled, but for the figures that are marked.
use earthsiege_behaviours;

entity {
    /// The speed that it wants.
    throttle: i16,
    /// The heading that it wants.
    course: u16,
    target: ref,
}

// Speeds and turns are for a frame of `ratio` 256.
param walking_speed: i16 = 120;
param flying_speed: i16 = 400;
param turning_speed: i16 = 1200;

const QUARTER_TURN = 0x4000;
const HALF_TURN = 0x8000;

// Out of 1024 (recovered).
const HEAVY_LIMP = 400;
const LIGHT_LIMP = 750;

const RAMMING_DISTANCE = 1200;
// Recovered.
const RAMMER_BLAST_RADIUS = 3000;
const RAMMER_BLAST = 2000;

const FRONT_COCKPIT = 0;
const FATAL_DAMAGE = 32000;

/// The part of a rate that falls in this frame.
fn this_frame(rate: i32) -> i32 {
    rate * ratio / 256
}

/// The same, rounded as the original's weapons round it (recovered).
fn scaled(rate: i32) -> i32 {
    max(-32767, ((rate * ratio + 128) >> 8) as i16)
}

fn distance_to(other: ref) -> i32 {
    length(other.x - self.x, other.y - self.y, 0)
}

fn heading_to(other: ref) -> u16 {
    heading_of(other.x - self.x, other.y - self.y)
}

/// How far it would have to turn, the shorter way.
fn turn_to(heading: u16) -> i32 {
    (heading - self.heading) as i16
}

fn travel(speed: i32) {
    let sharpest = this_frame(turning_speed);
    wrapping self.heading += clamp(turn_to(self.course), -sharpest, sharpest);
    let (dx, dy) = stride(self.heading, this_frame(speed));
    self.x += dx;
    self.y += dy;
}

fn walk() {
    if is_wrecked() { return; }
    let pace = 1024;
    if self.injuries.has(Injury.LEGS_LIGHT) { pace = LIGHT_LIMP; }
    if self.injuries.has(Injury.LEGS_HEAVY) { pace = HEAVY_LIMP; }
    travel(self.throttle * pace / 1024);
}

fn fly() {
    travel(flying_speed);
}

/// Walks, and blows itself up on reaching its target.
fn ram() {
    walk();
    let target = self.target else { return; };
    if distance_to(target) > RAMMING_DISTANCE { return; }
    for herc in Type.HERC {
        blast(herc, self.x, self.y, self.z + self.shield_height, RAMMER_BLAST_RADIUS, RAMMER_BLAST);
    }
    hit(self, FRONT_COCKPIT, FATAL_DAMAGE);
}

fn stand_still() {
    self.throttle = 0;
    self.course = self.heading;
}
