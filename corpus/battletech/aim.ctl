// Where a shot goes. That the eye's pitch is the boresight's is recovered; the mech's shape and the rest are modelled.
use battletech_damage;

/// To a shot, a mech is a cylinder.
const MECH_RADIUS: fixed = 4;
const MECH_HEIGHT: fixed = 12;
const MUZZLE_HEIGHT: fixed = 7.5;
const BEAM_REACH: fixed = 2000;
/// The slope of a boresight that is pitched too far to bear on anything.
private const STEEPEST: fixed = 8;

struct Ray {
    origin: Vec2,
    heading: u16,
    /// How far above a muzzle it starts.
    rise: fixed,
    /// Metres up for each metre along.
    slope: fixed,
}

struct Impact {
    is_hit: bool,
    /// How far along the ray the mech stands.
    distance: fixed,
    /// What the cylinder table has there.
    zone: Zone,
}

/// Where this mech's weapons point: along its torso's twist and its eye's pitch, both shaken by the gyroscope.
fn boresight(self: ref Chassis) -> Ray {
    let pitch = as_heading(self.eye_pitch + self.eye_joint);
    Ray {
        origin: Vec2 { x: self.x, y: self.y },
        heading: facing(),
        slope: if cos(pitch) > 1 / STEEPEST { sin(pitch) / cos(pitch) } else { STEEPEST },
    }
}

/// The heading of this mech's weapons and lamps.
fn facing(self: ref Chassis) -> u16 {
    let twist = if self.torso == none { 0 } else { self.torso.twist };
    (self.heading + as_heading(twist + self.body_joint)) as u16
}

/// Whether and where the first `reach` metres of a ray strike this mech.
fn trace(ray: Ray, reach: fixed) -> Impact {
    let offset = Vec2 { x: self.x, y: self.y } - ray.origin;
    let ahead = Vec2 { x: cos(ray.heading), y: sin(ray.heading) };
    let (along, across) = (dot(offset, ahead), dot(offset, Vec2 { x: -ahead.y, y: ahead.x }));
    let miss = Impact { distance: along, zone: Zone.NONE };
    if along < -MECH_RADIUS || along > reach || abs(across) >= MECH_RADIUS { return miss; }

    let height = MUZZLE_HEIGHT + ray.rise + along * ray.slope;
    if height < 0 || height >= MECH_HEIGHT { return miss; }
    // Seen from the mech's axis, the ray comes in on the near side.
    let depth = sqrt(MECH_RADIUS * MECH_RADIUS - across * across);
    let side = (ray.heading + atan2(-across, -depth) - self.heading) as u16;
    Impact { is_hit: true, distance: along, zone: zone_at((height * BANDS / MECH_HEIGHT) as u8, side) }
}

/// A shot at this mech. One that strikes goes to the zone that its pilot chose, or else to the one that it found.
fn take_shot(attacker: ref, impact: Impact, aimed_zone: Zone, damage: Damage, amount: fixed) {
    let zone = if aimed_zone == Zone.NONE { impact.zone } else { aimed_zone };
    if impact.is_hit && zone != Zone.NONE {
        take_damage(attacker, zone, damage, amount);
    } else {
        emit missed(attacker, self);
    }
}
