// The torso, as master and as copy. Recovered, but for what the update record holds.
use battletech_chassis;

/// What a master tells its copy.
struct UpdateRecord {
    twist: fixed,
    rate: fixed,
    /// When the copy should be at its target.
    stamp: fixed,
}

const UPDATE_PERIOD: fixed = 0.25;
const PI: fixed = 3.14159265;
/// Keeps a rate times an age within the range of `fixed`.
const OLDEST_UPDATE: fixed = 2048;

fn radians(degrees: fixed) -> fixed {
    degrees * PI / 180
}

/// Left is the upper limit.
fn within_twist_limits(twist: fixed) -> fixed {
    clamp(twist, radians(limit_right), radians(limit_left))
}

controller Torso = Class.TORSO {
    fields {
        /// In radians, upward.
        elevation: fixed,
        twist_rate: fixed,
    }

    state Aiming {
        let mech = chassis();
        let elevation_rate = axis(mech.controls.elevation_axis) * radians(vertical_rate);
        self.elevation = clamp(self.elevation + this_tick(elevation_rate), radians(limit_bottom), radians(limit_top));
        mech.eye_pitch = self.elevation;

        if !horizontal_enabled { return; }
        self.twist_rate = axis(mech.controls.twist_axis) * radians(horizontal_rate);
        self.twist = within_twist_limits(self.twist + this_tick(self.twist_rate));
        if has_torso_joint { mech.torso_joint = self.twist; }
    }
}

/// 0x4B65F8. It writes no joint.
controller TorsoCopy = Type.TORSO_COPY {
    fields {
        twist_at_update: fixed,
        twist_rate: fixed,
        command_stamp: fixed,
        last_update: fixed,
        target_twist: fixed,
        slewing: bool,
    }

    state Following {
        compute_target_twist();
        if self.slewing {
            // The time that remains counts from the last performance, not from the last update.
            let remaining = self.command_stamp - now;
            self.twist += (self.target_twist - self.twist) * dt / (remaining + dt);
        } else {
            self.twist = self.target_twist;
        }
        // The original clamps the target a second time, and never the twist.
        self.target_twist = within_twist_limits(self.target_twist);
    }
}

/// 0x4B6510.
private fn compute_target_twist(self: ref TorsoCopy) {
    self.slewing = self.command_stamp - now > 0;
    let elapsed = (if self.slewing { self.command_stamp } else { now }) - self.last_update;
    let turned = self.twist_rate * clamp(elapsed, -OLDEST_UPDATE, OLDEST_UPDATE);
    self.target_twist = within_twist_limits(self.twist_at_update + turned);
}

/// Its stamp is the time of the next update. A torso that is lost has stopped.
fn write_update_record() -> UpdateRecord {
    let torso = self as ref Torso;
    UpdateRecord { twist: self.twist, rate: if torso == none { 0 } else { torso.twist_rate }, stamp: now + UPDATE_PERIOD }
}

fn read_update_record(self: ref TorsoCopy, record: UpdateRecord) {
    (self.twist_at_update, self.twist_rate, self.command_stamp) = (record.twist, record.rate, record.stamp);
    self.last_update = now;
}

invariant "a master torso keeps within its limits" for torso in Torso {
    torso.twist == within_twist_limits(torso.twist) || !horizontal_enabled
}
