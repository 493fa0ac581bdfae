// What holds a mech together: its controls, and its list of subsystems. Recovered unless marked.
//
// A subsystem is an entity whose kind is its installed routine. One with no routine, as after its loss, is `Idle`, and
// has none of its class's own fields.
use math;
use battletech;

entity {
    /// A mech's controls mapper, which begins its roster.
    controls: ref Controls,
    /// The next subsystem in the roster.
    next: ref,
    /// Whom a mech's weapons fire at, or a projectile flies to.
    target: ref,
    /// The mech that mirrors this one, or none.
    replicant: ref,
}

const MASTER = Instance.DYNAMIC;
const REPLICANT = Instance.DYNAMIC | Instance.REPLICANT;
const INSTANCE_FIELD = Instance.REPLICANT | Instance.OTHER;
const MOST_SUBSYSTEMS = ROSTER_SLOTS + 1;
const PI: fixed = 3.14159265;

struct EulerAngles { pitch: fixed, yaw: fixed, roll: fixed }

/// A hinge turns by `angle`, and a ball by `angles`.
struct Joint { angle: fixed, angles: EulerAngles }
const AT_REST = Joint { angle: 0 };

/// A mech's first subsystem of each class that others rely on. Any may be none, or lost.
struct Links {
    bank: ref,
    generator: ref,
    bus: ref,
    gyroscope: ref,
    sensor: ref,
    searchlight: ref,
    thermal_sight: ref,
    hud: ref,
    mech_tech: ref,
    condenser: ref,
    message_manager: ref,
}

/// What a mech's subsystems read and write of it.
behaviour Chassis {
    fields {
        torso: ref,
        /// Where its sinks draw their coolant.
        reservoir: ref,
        /// What feeds its guns.
        ammo_bin: ref,
        links: Links,
        is_linked: bool,
        weapon_count: u8,
        /// Its speed at full throttle, as its myomers have registered it.
        max_speed: fixed,
        /// What they leave of that.
        speed_effect: fixed,
        /// How many sets it has that are not inert, and how many sound ones they have been worth in this frame.
        myomer_sets: u8,
        myomer_strength: fixed,
        torso_joint: Joint,
        shadow_joint: Joint,
        /// Whether a gyroscope has written the next two since the mech's last tick.
        is_balanced: bool,
        body_joint: fixed,
        eye_joint: fixed,
        /// The torso's elevation goes to no joint, but here.
        eye_pitch: fixed,
    }
}

behaviour Timed {
    fields {
        /// Seconds left of whatever it is doing.
        timer: fixed,
    }
}

/// The controls mapper, in slot 0. It has no routine, because its fields come from the pilot.
controller Controls = Class.CONTROLS_MAPPER {
    fields {
        trigger: bool,
        aimed_zone: Zone,
        /// Which of `seek_voltages` the emitters charge to.
        seek_setting: u8,
        // An axis runs from -1 to 1, and left and up are positive.
        throttle: fixed,
        turn_axis: fixed,
        twist_axis: fixed,
        elevation_axis: fixed,
    }
}

/// A subsystem with no routine installed.
controller Idle = Type.IDLE {
    state DoNothingOnce { goto NeverExecute; }
    state NeverExecute {}
}

/// This subsystem's mech.
fn chassis() -> ref Chassis {
    self.owner as ref Chassis
}

/// This mech's first subsystem of a class, or none.
fn find(class: Class) -> ref {
    let part: ref = self.controls;
    while part != none && part.class != class max MOST_SUBSYSTEMS { part = part.next; }
    part
}

/// This mech's subsystem in a slot, or none.
fn in_slot(slot: u8) -> ref {
    let part: ref = self.controls;
    while part != none && part.roster_slot != slot max MOST_SUBSYSTEMS { part = part.next; }
    part
}

/// The root of every chain of messages. That `TAKE_DAMAGE` destroys its receiver is modelled.
fn subsystem_receives(message: Message) {
    if message != Message.TAKE_DAMAGE {
        nobody_receives();
    } else if !self.destroyed {
        self.destroyed = true;
        self.kind = Idle;
        self.state = Idle.NeverExecute;
        emit critical(self.owner, self.roster_slot, self.class);
    }
}

fn nobody_receives() {
    unhandled_messages += 1;
}

/// What a rate comes to in this frame. It is rounded to the nearest step, or long sums would drift downward.
fn this_tick(rate: fixed) -> fixed {
    (rate * 2 * dt + from_bits(1)) >> 1
}

/// Runs the timer down, and says whether it has run out.
fn time_is_up() -> bool {
    self.timer = max(self.timer - dt, 0);
    self.timer == 0
}

fn axis(value: fixed) -> fixed {
    clamp(value, -1, 1)
}

fn radians(degrees: fixed) -> fixed {
    degrees * PI / 180
}

/// From radians to 65536ths of a turn, as a heading is.
fn as_heading(angle: fixed) -> u16 {
    bits(angle / (2 * PI)) as u16
}

/// How far to the left of one heading another lies, in radians.
fn angle_between(from: u16, to: u16) -> fixed {
    from_bits((to - from) as i16) * 2 * PI
}

fn range_to(other: ref) -> fixed {
    hypot(other.x - self.x, other.y - self.y)
}

fn bearing_to(other: ref) -> u16 {
    atan2(other.y - self.y, other.x - self.x)
}

fn has_target() -> bool {
    self.target != none && !self.target.destroyed
}
