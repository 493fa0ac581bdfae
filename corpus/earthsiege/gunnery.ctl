// Choosing a weapon and aiming it. Which weapons may be chosen, and when one may fire, is recovered. The choice among
// them, and the torso's turning, is modelled.
use earthsiege_sensors;
use earthsiege_weapons;

entity {
    holds_fire: bool,
    /// The longest range of the weapons that it can still use, or 0.
    longest_range: i32,
}

/// How far a shot may stray from its mark, across and up.
param aim_error: u16 = 550;
/// For a frame of `ratio` 256.
param torso_speed: i16 = 1500;

/// It fires a gun only when it points within this of its mark, both ways.
const AIM_TOLERANCE = 1000;
const ELEVATION_LIMIT = 0x2000;

fn review_weapons(self: ref Armed) {
    self.longest_range = 0;
    for weapon in 0..self.weapon_count max SLOTS {
        if is_usable(weapon) { self.longest_range = max(self.longest_range, self.records[weapon].range); }
    }
}

fn is_armed() -> bool {
    self.longest_range > 0
}

private fn is_usable(self: ref Armed, weapon: i32) -> bool {
    self.is_harmful[weapon] && is_working(weapon) && (self.rounds[weapon] != 0 || has_capacitor(weapon))
}

/// The best rated weapon that is ready, in range and locked, or `NO_WEAPON`.
fn choose_weapon(self: ref Armed, distance: i32) -> i32 {
    let best = NO_WEAPON;
    for weapon in 0..self.weapon_count max SLOTS {
        if !self.is_harmful[weapon] || !is_ready(weapon) || !is_in_range(weapon, distance) { continue; }
        // This seeker follows its owner's radar, so even weighing it gives the owner away.
        if self.seekers[weapon] == Seeker.SEMI_ACTIVE && !self.is_player { switch_radar(self, true); }
        if has_lock(weapon) && (best == NO_WEAPON || self.records[weapon].rating > self.records[best].rating) {
            best = weapon;
        }
    }
    best
}

/// Follows a target with the torso, and fires at most one weapon at it.
fn aim_at(target: ref) {
    let herc = self as ref Armed else { return; };
    if herc.weapon_count == 0 { return; }
    let distance = distance_to(target);
    let weapon = if self.holds_fire { NO_WEAPON } else { herc.choose_weapon(distance) };
    if weapon != NO_WEAPON { herc.selected = weapon; }

    let (up, left) = herc.aim_errors(target, distance, aim_error);
    let (up, left) = (elevate(up), traverse(left));
    if weapon == NO_WEAPON { return; }
    if herc.seekers[weapon] != NO_SEEKER || is_on_mark(up) && is_on_mark(left) { herc.fire_weapon(weapon, distance); }
}

private fn is_on_mark(error: i32) -> bool {
    -AIM_TOLERANCE <= error && error < AIM_TOLERANCE
}

/// How far up and to the left the selected weapon would have to turn, for a point near the middle of a target.
fn aim_errors(self: ref Armed, target: ref, distance: i32, spread: u16) -> (i32, i32) {
    let from = muzzle_placement(self, self.slots[self.selected], distance, Barrel.OWN);
    let (pitch, heading) = angles_toward(
        target.x + stray(spread) - from.x,
        target.y + stray(spread) - from.y,
        target.z + target.shield_height + stray(spread) - from.z,
    );
    ((pitch - from.pitch) as i16, (heading - from.heading) as i16)
}

private fn stray(spread: u16) -> i32 {
    random(2 * spread + 1) - spread
}

/// Raises the weapons, and gives the error that is left.
fn elevate(up: i32) -> i32 {
    let before = self.elevation;
    self.elevation = clamp(before + torso_step(up), -ELEVATION_LIMIT, ELEVATION_LIMIT);
    up - (self.elevation - before)
}

/// Turns the torso, and gives the error that is left.
fn traverse(left: i32) -> i32 {
    let before = self.torso_angle;
    self.torso_angle = clamp(before - torso_step(left), -self.torso_yaw_limit, self.torso_yaw_limit);
    left + (self.torso_angle - before)
}

private fn torso_step(error: i32) -> i32 {
    clamp(error, -this_frame(torso_speed), this_frame(torso_speed))
}
