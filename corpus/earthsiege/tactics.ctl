// Approaching, fighting and fleeing. Modelled: the original's phases are native code that has not been recovered.
use earthsiege_cockpit;

entity {
    /// Where it travels to, or what it guards.
    post_x: i32,
    post_y: i32,
}

param sensor_range: i32 = 70000;
/// How close it likes to fight.
param fighting_range: i32 = 5000;

/// Within this it has reached its post.
const POST_RADIUS = 1000;

fn is_in_action() -> bool {
    !traits().has(Trait.OUT_OF_ACTION)
}

fn nearest_enemy(range: i32) -> ref {
    let nearest: ref = none;
    let least = range;
    for herc in Type.HERC {
        if herc.side != self.side && herc.is_in_action() && distance_to(herc) < least {
            nearest = herc;
            least = distance_to(herc);
        }
    }
    nearest
}

/// Its target, if that is still worth fighting.
fn quarry() -> ref {
    if alive(self.target) && self.target.is_in_action() { self.target } else { none }
}

/// Picks a target, and a way to attack it.
fn choose_strategy() {
    self.target = nearest_enemy(sensor_range);
    if self.target == none { follow_orders(); } else { engage(); }
}

fn engage() {
    if self.kind == Type.FLYER {
        enter(self, Behaviour.FLYER_ATTACKING);
    } else if !is_armed() {
        enter(self, Behaviour.FLEEING);
    } else {
        enter(self, if self.legs > 2 { Behaviour.FACING_OFF } else { Behaviour.FLANKING });
    }
}

fn patrol() {
    navigate();
    self.target = nearest_enemy(sensor_range);
    if self.target != none { engage(); }
}

/// Reacts to having been struck since its last update.
fn heed_attacker() {
    if alive(self.attacker) { provoked_by(self.attacker); }
    self.attacker = none;
}

/// What the traits do here is recovered.
fn provoked_by(attacker: ref) {
    if self.is_player || traits().any(Trait.PASSIVE | Trait.OUT_OF_ACTION) { return; }
    if traits().has(Trait.DEFENDS) {
        self.countdown = 0;
    } else if !traits().has(Trait.AGGRESSIVE) {
        self.target = attacker;
        engage();
    }
}

fn approach(target: ref) {
    self.course = heading_to(target);
    self.throttle = if distance_to(target) > fighting_range { walking_speed } else { 0 };
}

/// Every so often a flanker walks across its target's front, to come at it from another side.
fn is_sidestepping() -> bool {
    self.behaviour == Behaviour.FLANKING && self.ticks % 100 >= 70
}

/// Finished when the target is, or when it has nothing left to fight with. Flyers are unarmed, and only give chase.
fn fight() -> bool {
    let target = quarry() else { return true; };
    approach(target);
    if self.kind == Type.FLYER { return false; }
    if is_sidestepping() {
        wrapping self.course += QUARTER_TURN;
        self.throttle = walking_speed;
    }
    aim_at(target);
    !is_armed()
}

/// Finished once it is out of range.
fn flee() -> bool {
    let threat = quarry() else { return true; };
    wrapping self.course = heading_to(threat) + HALF_TURN;
    self.throttle = walking_speed;
    distance_to(threat) > sensor_range
}

fn distance_to_post() -> i32 {
    length(self.post_x - self.x, self.post_y - self.y, 0)
}

fn navigate() {
    stand_still();
    if distance_to_post() > POST_RADIUS {
        self.course = heading_of(self.post_x - self.x, self.post_y - self.y);
        self.throttle = walking_speed;
    }
}

fn guard() {
    navigate();
    self.target = nearest_enemy(self.longest_range);
    if self.target != none && distance_to_post() < fighting_range { enter(self, Behaviour.DRIVING_OFF); }
}

fn fight_near_post() -> bool {
    fight() || distance_to_post() > fighting_range
}

fn sleep() {
    self.target = none;
    stand_still();
}

fn charge() {
    stand_still();
    self.target = nearest_enemy(sensor_range);
    let target = self.target else { return; };
    self.course = heading_to(target);
    self.throttle = walking_speed;
}

/// The player's target is the nearest enemy.
fn obey_controls() {
    let turn = if self.stick_is_taken { 0 } else { steer };
    self.stick_is_taken = false;
    self.throttle = walking_speed * drive / 127;
    wrapping self.course = self.heading - this_frame(turning_speed) * turn / 127;
    self.target = nearest_enemy(sensor_range);
    let herc = self as ref Armed else { return; };
    herc.work_weapons();
}
