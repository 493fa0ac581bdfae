// The myomers and the gyroscope. What each feeds is recovered; the formulas are modelled.
use battletech_power;

/// What is left of the top speed just short of the failure temperature.
const HOT_SPEED: fixed = 0.5;

controller Myomers = Class.MYOMERS: HeatSink, Powered {
    state Flexing {
        if !advanced_damage { return; }
        draw_power();
        chassis().speed_effect = if has_power() { 1 - (1 - HOT_SPEED) * share_of_failure() } else { 0 };
    }
}

fn share_of_failure() -> fixed {
    (self.temperature - AMBIENT) / (failure_temperature - AMBIENT)
}

fn myomers_receive(message: Message) {
    if message == Message.TAKE_DAMAGE && advanced_damage { chassis().speed_effect = 0; }
    powered_receives(message);
}

/// Radians a second for each point of damage.
const SHAKE: fixed = 0.015625;
const MOST_SWAY_RATE: fixed = 2;
const MOST_SWAY: fixed = 0.5;

controller Gyroscope = Class.GYROSCOPE {
    fields {
        /// Its lean, in radians.
        sway: fixed,
        sway_rate: fixed,
    }

    state Balancing {
        self.sway_rate -= this_tick(spring_constant * self.sway + damping_constant * self.sway_rate);
        self.sway = clamp(self.sway + this_tick(self.sway_rate), -MOST_SWAY, MOST_SWAY);
        self.sway_rate = clamp(self.sway_rate, -MOST_SWAY_RATE, MOST_SWAY_RATE);
        let mech = chassis();
        (mech.body_joint, mech.eye_joint) = (self.sway, -self.sway / 2);
    }
}

/// A hit shakes this mech, and never pushes it.
fn shake(amount: fixed) {
    let gyroscope = find(Class.GYROSCOPE) as ref Gyroscope else { return; };
    gyroscope.sway_rate = min(gyroscope.sway_rate + amount * SHAKE, MOST_SWAY_RATE);
}
