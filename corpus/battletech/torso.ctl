// The torso, as master and as copy. Recovered, but for what heat and power do, and what the update record holds.
use battletech_power;

/// What a master tells its copy.
struct UpdateRecord {
    twist: fixed,
    rate: fixed,
    /// When the copy should be at its target.
    stamp: fixed,
}

const UPDATE_PERIOD: fixed = 0.25;
/// Keeps a rate times an age within the range of `fixed`.
const OLDEST_UPDATE: fixed = 2048;

/// Left is the upper limit.
fn within_twist_limits(twist: fixed) -> fixed {
    clamp(twist, radians(limit_right), radians(limit_left))
}

controller Torso = Class.TORSO: Watcher, PowerWatcher {
    fields {
        /// In radians, upward.
        elevation: fixed,
    }

    state Aiming {
        let (mech, drive) = (chassis(), motor_drive());
        let elevation_rate = axis(mech.controls.elevation_axis) * radians(vertical_rate) * drive;
        self.elevation = clamp(self.elevation + this_tick(elevation_rate), radians(limit_bottom), radians(limit_top));
        mech.eye_pitch = self.elevation;

        if !horizontal_enabled { return; }
        self.twist_rate = axis(mech.controls.twist_axis) * radians(horizontal_rate) * drive;
        self.twist = within_twist_limits(self.twist + this_tick(self.twist_rate));
        if has_torso_joint { mech.torso_joint = twisted(torso_joint_type); }
        mech.shadow_joint = twisted(shadow_joint_type);
    }
}

/// The share of its rates that heat and power leave it.
private fn motor_drive(self: ref Torso) -> fixed {
    if sees_power_cut() { 0 } else if self.heat_alarm == Alarm.NORMAL { 1 } else { 0.5 }
}

private fn twisted(joint: JointType) -> Joint {
    match joint {
        JointType.HINGE => Joint { angle: self.twist },
        JointType.BALL => Joint { angles: EulerAngles { yaw: self.twist } },
        _ => AT_REST,
    }
}

/// The original's routine at 0x4B65F8. It writes no joint.
controller TorsoCopy = Type.TORSO_COPY {
    fields {
        twist_at_update: fixed,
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

/// The original's routine at 0x4B6510.
private fn compute_target_twist(self: ref TorsoCopy) {
    self.slewing = self.command_stamp - now > 0;
    let elapsed = (if self.slewing { self.command_stamp } else { now }) - self.last_update;
    let turned = self.twist_rate * clamp(elapsed, -OLDEST_UPDATE, OLDEST_UPDATE);
    self.target_twist = within_twist_limits(self.twist_at_update + turned);
}

/// Its stamp is the time of the next update.
fn write_update_record() -> UpdateRecord {
    UpdateRecord { twist: self.twist, rate: self.twist_rate, stamp: now + UPDATE_PERIOD }
}

fn read_update_record(self: ref TorsoCopy, record: UpdateRecord) {
    (self.twist_at_update, self.twist_rate, self.command_stamp) = (record.twist, record.rate, record.stamp);
    self.last_update = now;
}

/// A torso that is lost stops where it is.
fn torso_receives(message: Message) {
    if message == Message.TAKE_DAMAGE { self.twist_rate = 0; }
    subsystem_receives(message);
}

invariant "a master torso keeps within its limits" for torso in Torso {
    torso.twist == within_twist_limits(torso.twist) || !horizontal_enabled
}
