// What a pilot does with a mech's controls and instruments. It is all modelled, and no part of `battletech_game`.
// Each function is called on the mech.
use battletech_game;

/// A stick is hard over for an error of this many radians.
const FULL_STICK: fixed = 0.125;
/// The share of the torso's limits that a pilot uses.
private const COMFORT: fixed = 0.875;
/// How far short of the failure alarm a pilot holds fire, in kelvin.
private const HEAT_MARGIN: fixed = 40;
private const KNEE_HEIGHT: fixed = 2;
/// From so near, a pilot can pick the zone.
private const POINT_BLANK: fixed = 20;

/// A message for a subsystem.
struct Order { part: ref, message: Message }

/// How far to the left of the nose something is, in radians.
fn off_the_nose(other: ref) -> fixed {
    angle_between(self.heading, bearing_to(other))
}

/// Twists to an angle off the nose. The legs turn to keep that at `wanted`, or as near as the torso can reach.
fn bring_to_bear(self: ref Mech, angle: fixed, wanted: fixed) {
    let can_twist = horizontal_enabled && self.torso as ref Torso != none;
    let kept = if can_twist { within_twist_limits(wanted / COMFORT) * COMFORT } else { self.twist };
    self.controls.twist_axis = (angle - self.twist) / FULL_STICK;
    self.controls.turn_axis = (angle - kept) / FULL_STICK;
}

/// A leg can be struck from any side, but it takes the sensor's range to find one. Without that, a pilot aims level.
fn aim_for_the_legs(self: ref Mech) {
    let sensor = self.links.sensor as ref Sensor;
    let pitch =
        if is_working(sensor) { angle_between(0, atan2(KNEE_HEIGHT - MUZZLE_HEIGHT, sensor.reading)) } else { 0 };
    self.controls.elevation_axis = (pitch - self.eye_pitch) / FULL_STICK;
    self.controls.aimed_zone = if has_closed_to(POINT_BLANK) { Zone.LEFT_LEG } else { Zone.NONE };
}

/// Whether the sensor reads the target as no further than this.
fn has_closed_to(self: ref Mech, range: fixed) -> bool {
    let sensor = self.links.sensor as ref Sensor;
    sensor != none && sensor.working && sensor.reading <= range
}

/// The HUD's temperature. Without it, all seems well.
fn heat_shown(self: ref Mech) -> fixed {
    let hud = self.links.hud as ref Hud;
    if hud != none && hud.working { hud.reading } else { AMBIENT }
}

/// With a HUD, a pilot waits for the reticle and for the heat to fall. Without one, any moment will do.
fn likes_the_shot(self: ref Mech) -> bool {
    let hud = self.links.hud as ref Hud;
    hud == none || !hud.working || hud.is_on_target && hud.reading < failure_temperature - HEAT_MARGIN
}

/// Whether MechTech says that there is nothing left to shoot with.
fn is_disarmed(self: ref Mech) -> bool {
    let tech = self.links.mech_tech as ref MechTech;
    tech != none && tech.working && tech.weapons_left == 0
}

/// Eases the emitters when they are hot, and gives the most pressing order, since the manager takes one a frame.
fn mind_the_cockpit(self: ref Mech) {
    self.controls.seek_setting = if is_running_hot() { 1 } else { 0 };
    let order = most_pressing();
    if order.part != none { post(order.part.roster_slot, order.message); }
}

private fn is_running_hot(self: ref Mech) -> bool {
    heat_shown() >= degradation_temperature
}

/// The searchlight warms the bus, so it is off while the sensor has the target, and once that is dead.
private fn wants_light(self: ref Mech) -> bool {
    self.target == none || has_target() && !is_working(self.links.sensor)
}

private fn most_pressing(self: ref Mech) -> Order {
    let tech = self.links.mech_tech as ref MechTech;
    if tech != none && tech.jammed_slot != 0 {
        return Order { part: in_slot(tech.jammed_slot), message: Message.CLEAR_JAM };
    }
    let (searchlight, thermal_sight) = (self.links.searchlight as ref Lamp, self.links.thermal_sight as ref Lamp);
    if searchlight != none && searchlight.switched_on != wants_light() {
        return Order { part: searchlight, message: Message.TOGGLE_LAMP };
    }
    if thermal_sight != none && !thermal_sight.switched_on {
        return Order { part: thermal_sight, message: Message.TOGGLE_LAMP };
    }
    let condenser = self.links.condenser as ref Condenser;
    if condenser != none && condenser.valve != if is_running_hot() { Valve.OPEN } else { Valve.SHUT } {
        return Order { part: condenser, message: Message.MOVE_VALVE };
    }
    // Once a second at most, or the reservoir would be gone in a moment.
    if heat_shown() >= failure_temperature && frame % 32 == 0 {
        return Order { part: self.reservoir, message: Message.INJECT_COOLANT };
    }
    Order { part: none }
}
