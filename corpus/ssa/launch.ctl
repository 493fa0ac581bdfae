// How a shot is made, by an enemy or by a player's weapon. Recovered, but for what an option guards.

use ssa_common;

/// Which of a weapon's three looks found a target. If none did, the last one counts.
enum Probe: u8 { AHEAD, RIGHT, LEFT }

enum ShotSound: u8 { ROCKET_LAUNCHER = 0x17, CANNON = 0x1B, PRION_GUN = 0x20 }

enum Particle: u8 {
    WALL_HIT = 0,
    BODY_HIT = 2,
    BLAST = 4,
    CHAINSAW_HIT = 6,
    CRASH,
    PISTOL_FLASH,
    TOMMYGUN_FLASH,
    MINIGUN_FLASH,
    SHOTGUN_FLASH,
    MUZZLE_FLASH,
    SPHINX_BLAST,
    WOLFIATOR_BLAST,
    HEAVY_BLAST,
}

enum ShotAnimation: u16 {
    DRIFTER = 0x0B,
    ROCKET = 0x0F,
    BOLT = 0x44,
    CANNONBALL = 0x5A,
    CONVERSION_MARKER,
    BURSTER,
    BURSTER_KICKED,
    BURSTER_FADING,
    PRION,
    SPHINX_SPLITTER = 0x83,
    HEAVY_BOLT = 0x87,
}

/// Of most blasts: about 362 units.
const BLAST_RADIUS_SQUARED: u32 = 0x20000;
/// How far to either side the second and third probes look.
const PROBE_SPREAD = 512;

/// The point that lies `forward` along a heading from `self`, and `side` to the right of that.
fn muzzle(heading: u16, forward: fixed, side: fixed) -> (fixed, fixed) {
    let (sin, cos) = sincos(heading);
    (self.x + sin * forward + cos * side, self.y + cos * forward - sin * side)
}

/// Points the velocity of `self` along a heading, at its `speed`.
fn head(heading: u16) {
    let (sin, cos) = sincos(heading);
    self.vx = sin * self.speed;
    self.vy = cos * self.speed;
}

/// ROM 0x10830. Makes a shot that `self` fires, or none if the pool is full. Nothing checks that the place is clear.
fn shoot(kind: u16, heading: u16, forward: fixed, side: fixed, up: fixed) -> ref {
    let shot = spawn(kind) else { return none; };
    (shot.x, shot.y) = muzzle(heading, forward, side);
    shot.z = self.z + up;

    let is_large = kind == Type.SPLITTER;
    shot.speed = if is_large { 12.0 } else { 16.0 };
    shot.radius = if is_large { 32.0 } else { 16.0 };
    shot.height = shot.radius;
    shot.head(heading);
    shot.facing = heading >> 8;
    shot.flags = Body.FLOATS | Body.NO_GRAVITY;
    insert(shot);

    shot.source = self;
    if self.flags.has(Body.PLAYER) {
        shot.owner = self.player_index + 1;
        shot.flags.set(Body.ATTACHED);
    } else {
        shot.vx += self.vx;
        shot.vy += self.vy;
        shot.vz = self.vz;
    }
    shot
}

/// ROM 0x1097C. Tilts a shot of `self` toward the middle of a target, or levels it if there is none.
fn pitch(shot: ref, target: ref) {
    shot.vz = 0;
    if target != none {
        quirk "a target is a bare slot, which may have changed hands" {
            pitch_at(shot, target, target.z + target.height / 2);
        }
    }
}

fn pitch_at(shot: ref, target: ref, z: fixed) {
    shot.vz = shot.speed * fdiv(z - shot.z, distance(target, self) as fixed);
}

/// Where a player's shot starts: forward, to the side and up.
fn muzzle_offsets(kind: u16) -> (fixed, fixed, fixed) {
    match kind {
        Type.PRION => return (192.0, 40.0, 64.0),
        Type.CANNONBALL => return (80.0, 8.0, 64.0),
        _ => return (80.0, 0.0, 80.0),
    }
}

/// ROM 0x109F0. The player `self` fires the rocket launcher, the prion gun or the cannon. Gives the shot, or none if
/// the pool is full. If `is_stopped`, the map stopped the probe at `fraction` of its reach.
fn launch(weapon: Weapon, probe: Probe, range: fixed, slope: fixed, is_stopped: bool, fraction: fixed) -> ref {
    let kind = match weapon {
        Weapon.PRION_GUN => Type.PRION,
        Weapon.CANNON => Type.CANNONBALL,
        _ => Type.ROCKET,
    };
    let heading = self.heading + match probe {
        Probe.AHEAD => 0,
        Probe.RIGHT => PROBE_SPREAD,
        _ => -PROBE_SPREAD,
    };
    let (forward, side, up) = muzzle_offsets(kind);

    let reach = if probe == Probe.AHEAD { range } else { range >> 1 };
    let gap = reach * fraction;
    let is_obstructed = kind != Type.PRION && is_stopped && gap < 100.0;
    if is_obstructed {
        forward = gap - (gap >> 2);
    }
    if kind == Type.PRION && ballistic_player_prion {
        heading = self.heading;
        side = 0;
        (forward, up) = on_line_of_sight(forward, slope);
    }

    wrapping let shot = shoot(kind, heading, forward, side, up) else {
        report_dropped_shot(weapon);
        return none;
    };
    shot.vz = shot.speed * slope;
    if kind != Type.PRION {
        shot.weapon = weapon;
    }
    if is_obstructed {
        // It will explode where it is, at its first update.
        shot.speed = 0;
    }
    if is_ballistic(kind) {
        shot.flags.clear(Body.ATTACHED);
    }
    if is_local_player() {
        show_launch(kind);
    }
    shot
}

fn report_dropped_shot(weapon: Weapon) {
    shots_dropped += 1;
    emit shot_dropped(me(), weapon);
    log("a player's shot is dropped: the pool has no slot for what the {} fires", weapon);
}

fn is_ballistic(kind: u16) -> bool {
    match kind {
        Type.PRION => ballistic_player_prion,
        Type.CANNONBALL => ballistic_player_cannon,
        _ => ballistic_player_rockets,
    }
}

/// The forward and upward offsets of the point this far along the player's view.
fn on_line_of_sight(reach: fixed, slope: fixed) -> (fixed, fixed) {
    wrapping let (_, cos) = sincos(look_pitch[me()]);
    let forward = reach * cos;
    // The correction rounds toward zero, where `*` rounds down.
    let rise = abs(forward) * abs(slope);
    (forward, eye_offset[me()] + if (forward < 0) == (slope < 0) { rise } else { -rise })
}

fn show_launch(kind: u16) {
    match kind {
        Type.PRION => emit sound(ShotSound.PRION_GUN),
        Type.CANNONBALL => emit sound(ShotSound.CANNON),
        _ => {
            show_particle(Particle.MUZZLE_FLASH, self.x, self.y, self.z);
            emit sound(ShotSound.ROCKET_LAUNCHER);
        }
    }
}
