// Aiming and firing. Modelled: every weapon has the same range, cost and reload, and its shot arrives at once.
use earthsiege_motion;

entity {
    /// The time until it can fire again.
    reload: i16,
    /// The slot whose turn it is.
    next_slot: u8,
    /// The energy that it has spent since the reactor last ran.
    weapon_draw: i16,
    holds_fire: bool,
}

param weapon_range: i32 = 12000;
param reload_time: i16 = 768;
param shot_energy: i16 = 90;
/// How far a shot may stray from its mark, across and up.
param aim_error: u16 = 550;

/// It fires only within this angle of its heading.
const FIRING_ARC = 0x0C00;
/// The shields get nothing from a reserve below this (recovered), so the weapons leave it.
const SHIELD_RESERVE = 1500;

fn is_armed() -> bool {
    for slot in 0..SLOTS {
        if projectile_of(self, slot) != NO_PROJECTILE { return true; }
    }
    false
}

fn can_fire() -> bool {
    self.reload == 0 && !self.holds_fire && self.reserve > SHIELD_RESERVE + shot_energy
}

fn stray() -> i32 {
    random(2 * aim_error + 1) - aim_error
}

fn aim_at(target: ref) {
    if can_fire() && distance_to(target) < weapon_range && abs(turn_to(heading_to(target))) < FIRING_ARC {
        fire(target.x + stray(), target.y + stray(), target.z + target.shield_height + stray());
    }
}

/// Fires the next working weapon at a point.
fn fire(mark_x: i32, mark_y: i32, mark_z: i32) {
    for step in 0..SLOTS {
        let slot = (self.next_slot + step) % SLOTS;
        let projectile = projectile_of(self, slot);
        if projectile == NO_PROJECTILE { continue; }

        let (x, y, z) = muzzle(self, slot);
        let heading = heading_of(mark_x - x, mark_y - y);
        let pitch = heading_of(z - mark_z, length(mark_x - x, mark_y - y, 0));
        let victim = shoot(self, projectile, x, y, z, pitch, heading, weapon_range);
        if victim != none && victim.side != self.side { victim.provoked_by(self); }

        self.next_slot = slot + 1;
        self.reload = reload_time;
        self.weapon_draw += shot_energy;
        return;
    }
}
