// The vehicle: it flies, collides, burns and drops in again. Recovered from VTV.cpp, except where it says modelled.
use math;
use red_planet_score;

// Modelled.
const HULL_RADIUS: fixed = 3;
const HOVER_HEIGHT: fixed = 6;
const THRUST: fixed = 60;
const LIFT: fixed = 30;
const GRAVITY: fixed = 3.71;
/// The most that a heading turns in a frame.
const TURN_RATE = 1024;
const BURNING_FRAMES = 3 * FRAME_RATE;
const FULL_RIVETS = 40;
const FULL_DEMO_PACKS = 4;
const LANE_WIDTH: fixed = 12;
const HALF_TURN = 0x8000;

flags Button: u8 { FRONT_LASER, REAR_LASER, RIVET_GUN, DEMO_PACK, SUICIDE }

entity {
    /// The pilot's controls, each from -1 to 1.
    throttle: fixed, rudder: fixed, lift: fixed,
    buttons: Button,

    rivets: u8,
    demo_packs: u8,
    respawns: u16,
}

controller Vehicle = Type.VEHICLE {
    state Flying {
        fly();
        collide();
        if self.buttons.has(Button.SUICIDE) { destroy(Damage.EXPLOSIVE, Cause.SUICIDE); }
        if !is_burning() { score_zone_pass(); }
    }
    state Burning {
        for _turn in 0..BURNING_FRAMES {
            tumble();
            collide();
            wait 1;
        }
        respawn();
        goto Flying;
    }
}

fn is_burning() -> bool {
    self.level == 1
}

// Damage

/// What follows every hit on the hull: damage and score are one event.
fn suffer(attacker: ref, damage: Damage, cause: Cause, points: fixed) {
    remember(attacker, damage);
    emit damaged(self, attacker, damage, cause, points);
    let is_fatal = is_burning() && self.state != Vehicle.Burning;
    if is_fatal { self.state = Vehicle.Burning; }
    score_hit(points, is_fatal);
}

/// Spends the whole of the armour.
fn destroy(damage: Damage, cause: Cause) {
    if !is_burning() { suffer(none, damage, cause, spend_budget(self, damage)); }
}

fn collide() {
    let (contact, other) = advance(self);
    match contact {
        Contact.WALL => hit_world(Cause.WALL),
        Contact.GROUND => hit_world(Cause.GROUND),
        Contact.DOOR => hit_world(Cause.DOOR),
        Contact.VEHICLE => hit_vehicle(other),
        Contact.BOTH_DOORS => destroy(Damage.COLLISION, Cause.CRUSH),
        Contact.EDGE => leave_world(),
    }
}

fn hit_world(cause: Cause) {
    suffer(none, Damage.COLLISION, cause, static_bounce(self));
}

/// The victim does not trust the rammer's amount: it works out its own, and ignores a ram that was not closing.
/// By then the rammer is in its revenge queue, so even that ram earns the points for what follows.
fn hit_vehicle(victim: ref) {
    suffer(victim, Damage.COLLISION, Cause.RAM, ram(self, victim));
    victim.remember(self, Damage.COLLISION);
    let (was_closing, points) = receive_ram(victim, self);
    if was_closing { victim.suffer(self, Damage.COLLISION, Cause.RAM, points); }
}

fn leave_world() {
    if is_burning() { return; }
    destroy(Damage.EXPLOSIVE, Cause.OUT_OF_WORLD);
    for axis in 0..3 { self.tumble[axis] = (random(21) - 10) as fixed; }
}

// Reset

/// That a football reset leaves the ammunition as it was is modelled.
fn respawn() {
    let reset = if self.role == Role.RUNNER { Reset.REGULAR } else { Reset.FOOTBALL };
    if reset == Reset.REGULAR { rearm(); }
    drop_in();
    self.respawns += 1;
    emit respawned(self, reset);
}

fn rearm() {
    self.rivets = FULL_RIVETS;
    self.demo_packs = FULL_DEMO_PACKS;
}

/// Puts a sound hull at rest in its team's drop zone, facing the other end.
fn drop_in() {
    let (x, z) = drop_zone(self.team);
    (self.x, self.y, self.z) = (x + LANE_WIDTH * (self.role - 1), HOVER_HEIGHT, z);
    (self.vx, self.vy, self.vz) = (0.0, 0.0, 0.0);
    self.heading = self.team * HALF_TURN;
    self.tumble = [0.0; 3];
    self.level = 0;
    self.level_remainder = 0;
    self.goal = 1 - self.team;
    self.attacker = none;
    self.dropped_in = frame;
}

// Flight, all modelled

/// Drag takes the whole of the velocity in a second, and a spring holds the hull at its height.
fn fly() {
    wrapping self.heading += (clamp(self.rudder, -1, 1) * TURN_RATE) as i32;
    let thrust = THRUST * clamp(self.throttle, -1, 1);
    let lift = LIFT * clamp(self.lift, -1, 1) + (HOVER_HEIGHT - self.y) / 2;
    self.vx += (thrust * sin(self.heading) - self.vx) / FRAME_RATE;
    self.vy += (lift - self.vy) / FRAME_RATE;
    self.vz += (thrust * cos(self.heading) - self.vz) / FRAME_RATE;
}

fn tumble() {
    wrapping self.heading += ((self.tumble[0] + self.tumble[1] + self.tumble[2]) * 64) as i32;
    self.vy -= GRAVITY / FRAME_RATE;
}
