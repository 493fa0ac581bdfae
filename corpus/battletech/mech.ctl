// The mech itself: it walks, rams, shows its gauges and keeps its replicant informed. All modelled.
use battletech_damage;
use battletech_torso;

const ARENA_EDGE: fixed = 4000;
/// In 65536ths of a turn a second.
const TURN_RATE: fixed = 8192;
const CONTACT_RANGE: fixed = 8;
/// Damage for each tonne at a metre a second.
const RAM_DAMAGE: fixed = 0.0625;

controller Mech = Type.MECH: Chassis, Timed {
    fields { in_contact: bool }

    state Active {
        read_gauges();
        if self.instance.any(INSTANCE_FIELD) { return; }
        if self.instance.has(Instance.DYNAMIC) && !self.destroyed { walk(); }
        inform_replicant();
    }
}

private fn walk() {
    wrapping self.heading += this_tick(axis(self.controls.turn_axis) * TURN_RATE) as i32;
    let speed = axis(self.controls.throttle) * top_speed * self.speed_effect;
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
    if self.torso != none { self.twist = self.torso.twist; }
}

/// A replicant stands where its master does, but hears of the torso only now and then.
private fn inform_replicant() {
    let copy = self.replicant else { return; };
    (copy.x, copy.y, copy.heading, copy.destroyed) = (self.x, self.y, self.heading, self.destroyed);
    if !time_is_up() { return; }
    self.timer = UPDATE_PERIOD;
    copy.zone_levels = self.zone_levels;
    let follower = (copy as ref Chassis).torso as ref TorsoCopy else { return; };
    if self.torso != none { follower.read_update_record(self.torso.write_update_record()); }
}
