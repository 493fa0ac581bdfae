// One frame of a shot's flight, and what it does to whatever it strikes. Recovered, but for what an option guards.

use ssa_launch;

/// A shot older than this many ticks has expired.
const LIFETIME = 480;
/// A player's shot follows the player's aim until it has flown this far.
const STEERED_DISTANCE: fixed = 400.0;
const BURSTER_DAMAGE: u32 = 100;
const CONVERSION_DRAIN_PERIOD = 30;

const FLYING = true;
const STOPPED = false;

/// ROM 0x10A20. Gives `FLYING` or `STOPPED`.
fn fly() -> bool {
    let (x, y, z) = (self.x, self.y, self.z);
    let (vx, vy, vz) = (self.vx, self.vy, self.vz);
    let is_owned = self.owner != 0;

    grow_older();
    let (goal_x, goal_y) = (x + vx * ticks, y + vy * ticks);
    if is_owned && self.flags.has(Body.ATTACHED) {
        (goal_x, goal_y) = follow_owner();
    }
    if self.timer > LIFETIME {
        return STOPPED;
    }

    if advance_to(goal_x, goal_y) {
        if !strikes_ceiling() && !vertical_step(self) {
            return FLYING;
        }
    } else if blocker != none {
        return strike(blocker);
    }

    // It has struck the map. A player's cannonball goes back to where it was, and looks for a wall to bounce off.
    if self.kind != Type.CANNONBALL || !is_owned {
        return STOPPED;
    }
    remove(self);
    (self.x, self.y, self.z) = (x, y, z);
    (self.vx, self.vy, self.vz) = (vx, vy, vz);
    insert(self);
    bounce(self)
}

fn grow_older() {
    if self.owner != 0 && unlimited_player_range {
        self.timer = min(self.timer as u16 + ticks, LIFETIME);
    } else {
        self.timer += ticks;
    }
    if self.owner != 0 && self.speed * self.timer > STEERED_DISTANCE {
        self.flags.clear(Body.ATTACHED);
    }
}

/// Where the shot would be by now, had it been fired from its owner's present place and heading.
fn follow_owner() -> (fixed, fixed) {
    assert(self.owner <= players, "a shot's owner is not one of the players");
    let owner = player_bodies[self.owner - 1];
    let (forward, side, up) = muzzle_offsets(self.kind);
    let (x, y) = owner.muzzle(owner.heading, forward, side);
    head(owner.heading);
    self.z = owner.z + up + self.vz * (self.timer - 1);
    (x + self.vx * self.timer, y + self.vy * self.timer)
}

/// Bodies are tested only at the goal, so a fast shot can skip one.
fn advance_to(x: fixed, y: fixed) -> bool {
    if is_shielded_from_its_boss() || is_leaving_its_gunrilla() {
        return try_move_ignoring(self, x, y, self.source);
    }
    try_move(self, x, y)
}

fn is_shielded_from_its_boss() -> bool {
    boss_projectile_immunity && is_boss(source_kind())
}

/// The muzzle is 80 units out and the two radii add up to 106, so without the correction the ball may hit at once.
fn is_leaving_its_gunrilla() -> bool {
    gunrilla_launch && is_gunrillas_ball() && is_blocked_by(self, self.source)
}

fn is_gunrillas_ball() -> bool {
    self.kind == Type.CANNONBALL && self.owner == 0 && source_kind() == Type.GUNRILLA
}

/// The type of whatever now holds the shooter's slot.
fn source_kind() -> u16 {
    let source = self.source else { return 0; };
    quirk "a shot's source is a bare slot, which may have changed hands" {
        return source.kind;
    }
}

/// The original only holds a shot under the ceiling, and it flies on.
fn strikes_ceiling() -> bool {
    if !ceiling_impacts || self.kind != Type.ROCKET && self.kind != Type.PRION {
        return false;
    }
    // Whole units and fractions are added apart, because the sum must not wrap.
    let fractions = fraction(self.z) + fraction(self.vz) * ticks + fraction(self.height);
    if whole(self.z) + whole(self.vz) * ticks + whole(self.height) + whole(fractions) < self.ceiling {
        return false;
    }
    self.z = self.ceiling as fixed - self.height;
    self.vz = 0;
    true
}

fn fraction(value: fixed) -> fixed {
    value - whole(value) as fixed
}

/// The shot has not advanced. Gives `FLYING` or `STOPPED`.
fn strike(body: ref) -> bool {
    match self.kind {
        Type.BURSTER => {
            damage(body, BURSTER_DAMAGE, self, Credit.OWN);
            return FLYING;
        }
        Type.PRION => {
            if is_ordinary_enemy(body.kind) && !body.flags.has(Body.CONVERTED) {
                convert(body);
            }
        }
        Type.CANNONBALL => {
            if self.owner != 0 && !is_boss(body.kind) && penetrates(body) {
                return FLYING;
            }
            self.health = 0;
            self.speed = 0;
        }
    }
    STOPPED
}

/// The ball spends the body's health of its own punch, whatever difficulty and armour make of the damage. The credit
/// is not its own, so such a kill scores nothing. In single player the victim is now `HIT`, and lets it by.
fn penetrates(body: ref) -> bool {
    let left: i16 = self.health - body.health;
    damage(body, self.health as u32, self, Credit.STANDING);
    self.health = left;
    left >= 0
}

/// With the pool full, the victim is converted all the same, with no marker over it.
fn convert(victim: ref) {
    victim.flags.set(Body.CONVERTED);
    victim.drain_period = CONVERSION_DRAIN_PERIOD;

    let marker = spawn(Type.CONVERSION_MARKER) else { return; };
    marker.source = victim;
    marker.flags = Body.GONE;
    play(marker, ShotAnimation.CONVERSION_MARKER, 5);
    marker.hover_over(victim, 16.0);
}

fn hover_over(body: ref, clearance: fixed) {
    (self.x, self.y, self.z) = (body.x, body.y, body.z + body.height + clearance);
    insert(self);
}
