// The myomers and the gyroscope. What each feeds is recovered; the formulas are modelled.
use battletech_power;

/// What is left of the top speed just short of the failure temperature.
const HOT_SPEED: fixed = 0.5;
/// Kilojoules a second at full throttle.
private const WALKING_HEAT: fixed = 8;
/// No number of myomers gives more than this times `top_speed`.
private const MOST_OUTPUT: fixed = 2;

controller Myomers = Class.MYOMERS: HeatSink, Powered {
    state Flexing {
        let mech = chassis();
        if !mech.has_advanced_damage() { return; }
        draw_power();
        if !has_power() { return; }
        carry(self, WALKING_HEAT * abs(axis(mech.controls.throttle)));
        mech.myomer_strength += 1 - (1 - HOT_SPEED) * share_of_failure();
    }
}

/// It is the message manager that answers.
fn has_advanced_damage(self: ref Chassis) -> bool {
    advanced_damage && self.links.message_manager != none
}

/// Each set of myomers adds its output to the mech's greatest speed. Inert ones, or none, leave that at `top_speed`.
fn register_max_output(self: ref Chassis) {
    self.myomer_sets = 0;
    let part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        if part.class == Class.MYOMERS && has_advanced_damage() { self.myomer_sets += 1; }
        part = part.next;
    }
    self.max_speed =
        top_speed * if self.myomer_sets > 0 { min(myomer_output * self.myomer_sets, MOST_OUTPUT) } else { 1.0 };
}

/// Takes up what the myomers have fed this mech's mover since its last tick.
fn take_up_speed_effect(self: ref Chassis) {
    if self.myomer_sets > 0 { self.speed_effect = self.myomer_strength / self.myomer_sets; }
    self.myomer_strength = 0;
}

fn share_of_failure() -> fixed {
    (self.temperature - AMBIENT) / (failure_temperature - AMBIENT)
}

/// Radians a second for each point of damage.
const SHAKE: fixed = 0.015625;
const MOST_SWAY_RATE: fixed = 2;
const MOST_SWAY: fixed = 0.5;
/// How far a mech with no balance reels at full throttle, in radians, and how many metres a stride takes.
private const STAGGER: fixed = 0.125;
private const STRIDE = 16;

controller Gyroscope = Class.GYROSCOPE: Watcher, PowerWatcher {
    fields {
        /// Its lean, in radians.
        sway: fixed,
        sway_rate: fixed,
    }

    state Balancing {
        self.sway_rate -= this_tick(spring_constant * self.sway + damping_constant * self.sway_rate);
        self.sway = clamp(self.sway + this_tick(self.sway_rate), -MOST_SWAY, MOST_SWAY);
        self.sway_rate = clamp(self.sway_rate, -MOST_SWAY_RATE, MOST_SWAY_RATE);
        if sees_power_cut() { return; }
        let mech = chassis();
        mech.lean(self.sway * exaggeration);
        mech.is_balanced = true;
    }
}

private fn lean(self: ref Chassis, angle: fixed) {
    (self.body_joint, self.eye_joint) = (angle, -angle / 2);
}

/// Unless a gyroscope holds it, this mech reels with each stride.
fn keep_balance(self: ref Chassis) {
    if !self.is_balanced {
        let phase = bits(self.x / STRIDE + self.y / STRIDE) as u16;
        lean(STAGGER * axis(self.controls.throttle) * sin(phase));
    }
    self.is_balanced = false;
}

/// A hit shakes this mech, and never pushes it.
fn shake(amount: fixed) {
    let mech = self as ref Chassis else { return; };
    let gyroscope = mech.links.gyroscope as ref Gyroscope else { return; };
    gyroscope.sway_rate = min(gyroscope.sway_rate + amount * SHAKE, MOST_SWAY_RATE);
}
