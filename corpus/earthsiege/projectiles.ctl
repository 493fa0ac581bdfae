// Bullets, rockets and the pictures of beams. Recovered.
//
// They share a pool, which the program declares ahead of the HERCs' own. A launch that finds it full is dropped: the
// original would follow a null pointer.
use earthsiege_controls;
use earthsiege_motion;

entity {
    /// Its target's ECM has got through, and throws off the rockets that it has in the air.
    jammed: bool,
    /// A rocket has used the player's stick in this frame.
    stick_is_taken: bool,
    /// The last enemy that struck it, until it has reacted.
    attacker: ref,
}

/// A bullet or a rocket has left a weapon.
event launched(shooter: ref, projectile: ref);
/// The pool had no room for one.
event launch_dropped(shooter: ref);

/// The power at which a shot does the damage in its record.
const UNSCALED = 1024;

const LAUNCH_SPEED = 500;
const SHARPEST_TURN = 1280;
/// A jammed rocket aims this far to the side of its target.
const JAMMING_ERROR = 3072;

/// Fills in a new projectile, at a weapon's muzzle.
fn set_off(self: ref Projectile, owner: ref, load: Load, power: i16, from: Placement) {
    (self.x, self.y, self.z) = (from.x, from.y, from.z);
    (self.pitch, self.roll, self.heading) = (from.pitch, from.roll, from.heading);
    (self.owner, self.side) = (owner, owner.side);
    (self.load, self.power) = (load, power);
    emit launched(owner, self);
}

fn note_attacker(victim: ref, attacker: ref) {
    if victim != none && alive(attacker) && victim.side != attacker.side { victim.attacker = attacker; }
}

behaviour Projectile {
    fields {
        owner: ref,
        load: Load,
        power: i16,
        age: i32,
    }
    /// The original frees slots last, so this one was still taken while the HERCs fired.
    state Spent { release(self); }
}

/// Ages it by a frame. A weapon's range plays no part.
fn burns_out(self: ref Projectile) -> bool {
    self.age += 1;
    self.age > self.load.lifetime
}

/// Flies for a frame. True if it struck a HERC or the ground.
fn strikes_at(self: ref Projectile, speed: i16) -> bool {
    let (has_struck, victim) = fly_ray(self, self.owner, self.load.number, self.power, scaled(speed), self.load.radius);
    note_attacker(victim, self.owner);
    has_struck
}

/// The original's routine at 0x7F84.
controller Bullet = Type.BULLET: Projectile {
    state Flying {
        if burns_out() || strikes_at(self.load.speed) { goto Spent; }
    }
}

/// The original's routine at 0x7198.
controller Rocket = Type.ROCKET: Projectile {
    fields {
        speed: i16,
        /// The section of its target that it follows.
        section: i8,
    }
    state Homing {
        if burns_out() { goto Spent; }
        accelerate();
        if sees_target() { home_in(); }
        if strikes_at(self.speed) { goto Spent; }
    }
    /// The original's routine at 0x70DC. The player flies an electro-optical rocket for as long as the trigger is held.
    state Piloted {
        if !trigger || !alive(self.owner) {
            self.target = none;
            become Homing;
        }
        if burns_out() { goto Spent; }
        accelerate();
        follow_stick();
        if strikes_at(self.speed) { goto Spent; }
    }
}

/// It keeps its owner's target, locked or not, and picks the section that is most nearly level with its nose.
fn ignite(self: ref Rocket) {
    self.speed = LAUNCH_SPEED;
    if self.owner.is_player && self.load.subtype == Seeker.ELECTRO_OPTICAL {
        self.state = Rocket.Piloted;
    } else if alive(self.owner.target) {
        self.target = self.owner.target;
        self.section = section_ahead(self, self.target);
    }
}

fn accelerate(self: ref Rocket) {
    let faster = (self.speed + scaled(self.load.acceleration)) as i16;
    self.speed = min(self.load.speed, (self.speed + faster) >> 1);
}

fn sees_target(self: ref Rocket) -> bool {
    if !alive(self.target) { return false; }
    if alive(self.owner) && self.owner.is_player && self.owner.target != self.target { return false; }
    self.load.subtype != Seeker.ANTI_RADIATION || self.target.detectable
}

/// The original's routine at 0x6EB4.
fn home_in(self: ref Rocket) {
    let (x, y, z) = section_position(self.target, self.section);
    let (pitch, heading) = angles_toward(x - self.x, y - self.y, z - self.z);
    let needs_radar = self.load.subtype != Seeker.ANTI_RADIATION && self.load.subtype != Seeker.ELECTRO_OPTICAL;
    let is_misled = needs_radar && alive(self.owner) && self.owner.jammed;
    wrapping self.pitch += correction((pitch - self.pitch) as i16, is_misled);
    wrapping self.heading += correction((heading - self.heading) as i16, is_misled);
}

private fn correction(error: i32, is_misled: bool) -> i32 {
    if is_misled && -JAMMING_ERROR <= error && error < JAMMING_ERROR {
        error += if error < 0 { JAMMING_ERROR } else { -JAMMING_ERROR };
    }
    scaled(clamp(error, -SHARPEST_TURN, SHARPEST_TURN))
}

/// The oldest such rocket uses the stick up, so that neither a later one nor the HERC turns.
fn follow_stick(self: ref Rocket) {
    if self.owner.stick_is_taken { return; }
    self.owner.stick_is_taken = true;
    wrapping self.heading -= scaled(SHARPEST_TURN * steer / 128);
    wrapping self.pitch += scaled(SHARPEST_TURN * climb / 128);
}

/// A beam strikes at once. Its picture only keeps a slot from the others, into the next frame.
controller BeamPicture = Type.BEAM_PICTURE {
    state Shown { goto Faded; }
    state Faded { release(self); }
}
