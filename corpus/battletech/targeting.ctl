// What a mech can target. All modelled.
use battletech_instruments;

/// How far each lamp sees to either side of the boresight, in radians.
private const SEARCHLIGHT_CONE: fixed = 0.25;
private const THERMAL_CONE: fixed = 0.75;
/// A mech that is no warmer than this is lost against the ground.
private const THERMAL_THRESHOLD: fixed = 325;

/// Whether this mech has a target that its weapons will fire at.
fn has_lock(self: ref Chassis) -> bool {
    has_target() && can_target(self.target)
}

fn can_target(self: ref Chassis, other: ref) -> bool {
    is_in_sight(other) || is_on_sensor(other) || is_lit(other) || is_glowing(other)
}

fn is_in_sight(other: ref) -> bool {
    range_to(other) <= sight_range
}

fn is_on_sensor(self: ref Chassis, other: ref) -> bool {
    let sensor = self.links.sensor as ref Sensor;
    sensor != none && sensor.has_power() && range_to(other) <= sensor_range
}

fn is_lit(self: ref Chassis, other: ref) -> bool {
    is_working(self.links.searchlight) && is_within(other, searchlight_range, SEARCHLIGHT_CONE)
}

fn is_glowing(self: ref Chassis, other: ref) -> bool {
    is_working(self.links.thermal_sight) && other.temperature > THERMAL_THRESHOLD
        && is_within(other, thermal_range, THERMAL_CONE)
}

private fn is_within(self: ref Chassis, other: ref, range: fixed, cone: fixed) -> bool {
    range_to(other) <= range && abs(angle_between(facing(), bearing_to(other))) <= cone
}
