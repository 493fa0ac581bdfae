// The mech itself: it walks, rams and shows its gauges. All modelled.
use battletech_damage;
use battletech_replicant;
use battletech_roster;

const ARENA_EDGE: fixed = 4000;
/// In 65536ths of a turn a second.
const TURN_RATE: fixed = 8192;
const CONTACT_RANGE: fixed = 8;
/// Damage for each tonne at a metre a second.
const RAM_DAMAGE: fixed = 0.0625;

controller Mech = Type.MECH: Chassis, Timed {
    fields {
        in_contact: bool,
        /// For a replicant, one more than the frame of its master's that it last heard of.
        heard_until: u32,
    }

    state Active {
        if !self.is_linked { link_subsystems(); }
        read_gauges();
        if self.instance.any(INSTANCE_FIELD) { return; }
        take_up_speed_effect();
        if self.instance.has(Instance.DYNAMIC) && !self.destroyed {
            walk();
            keep_balance();
        }
        inform_replicant();
    }
}

private fn walk() {
    wrapping self.heading += this_tick(axis(self.controls.turn_axis) * TURN_RATE) as i32;
    let speed = axis(self.controls.throttle) * self.max_speed * self.speed_effect;
    let was_in_contact = self.in_contact;
    self.in_contact = has_target() && range_to(self.target) < CONTACT_RANGE
        && speed * cos(bearing_to(self.target) - self.heading) > 0;
    if !self.in_contact {
        self.x = clamp(self.x + this_tick(speed * cos(self.heading)), -ARENA_EDGE, ARENA_EDGE);
        self.y = clamp(self.y + this_tick(speed * sin(self.heading)), -ARENA_EDGE, ARENA_EDGE);
    } else if !was_in_contact {
        // Recovered: unlike a Red Planet vehicle, the victim trusts the rammer's amount.
        self.target.take_hit(self, self.controls.aimed_zone, Damage.COLLISION, mass_tonnes * RAM_DAMAGE * abs(speed));
    }
}

private fn read_gauges() {
    (self.temperature, self.alarm, self.charge) = (AMBIENT, Alarm.NORMAL, 0);
    let part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        if part.temperature > self.temperature && !part.destroyed {
            (self.temperature, self.alarm) = (part.temperature, part.alarm);
        }
        self.charge = max(self.charge, part.charge);
        part = part.next;
    }
    if self.reservoir != none { self.coolant = self.reservoir.coolant; }
    if self.torso != none { (self.twist, self.twist_rate) = (self.torso.twist, self.torso.twist_rate); }
}
