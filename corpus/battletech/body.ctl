// The myomers and the gyroscope. What each feeds is recovered; the formulas are modelled.
use battletech_game;

/// What is left of the top speed just short of the failure temperature.
const HOT_SPEED: fixed = 0.5;

controller Myomers = Class.MYOMERS {
    state Flexing {
        if !advanced_damage { return; }
        draw_power();
        self.owner.speed_effect = if has_power() { 1 - (1 - HOT_SPEED) * share_of_failure() } else { 0 };
    }
}

fn share_of_failure() -> fixed {
    (self.temperature - AMBIENT) / (failure_temperature - AMBIENT)
}

fn myomers_receive(message: Message) {
    if message == Message.TAKE_DAMAGE && advanced_damage { self.owner.speed_effect = 0; }
    powered_receives(message);
}

/// A gyroscope's lean in radians, and how fast it changes.
alias sway = reading;
alias sway_rate = twist_rate;
/// The joints of a mech that it writes.
alias body_joint = twist_at_update;
alias eye_joint = twist_rate;

/// Radians a second for each point of damage.
const SHAKE: fixed = 0.015625;
const MOST_SWAY_RATE: fixed = 2;
const MOST_SWAY: fixed = 0.5;

controller Gyroscope = Class.GYROSCOPE {
    state Balancing {
        self.sway_rate -= this_tick(spring_constant * self.sway + damping_constant * self.sway_rate);
        self.sway = clamp(self.sway + this_tick(self.sway_rate), -MOST_SWAY, MOST_SWAY);
        self.sway_rate = clamp(self.sway_rate, -MOST_SWAY_RATE, MOST_SWAY_RATE);
        self.owner.body_joint = self.sway;
        self.owner.eye_joint = -self.sway / 2;
    }
}

/// A hit shakes this mech, and never pushes it.
fn shake(amount: fixed) {
    let gyroscope = find(Class.GYROSCOPE) else { return; };
    gyroscope.sway_rate = min(gyroscope.sway_rate + amount * SHAKE, MOST_SWAY_RATE);
}
