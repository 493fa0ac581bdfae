// HERCs that do nothing unless a test makes them. They have the original's weapons, and stand far apart.
use earthsiege_cockpit;

schedule oldest_first;
pool Projectiles 4;
pool 8;
controller Bullet in Projectiles;
controller Rocket in Projectiles;
controller BeamPicture in Projectiles;

controller Rig = Type.HERC: Armed {}
controller Mark = 1 {}

/// Weapons 0, 12 and 3.
global gunner: ref Armed;
/// Weapons 4, 14 and 6.
global pulser: ref Armed;
/// Launchers of subtypes 0, 1 and 2.
global archer: ref Armed;
/// Weapon 5, a launcher of subtype 3, and weapon 16.
global lobber: ref Armed;
/// Weapon 13. It is on side 1, as the others are, so that the difficulty scales nothing.
global jammer: ref Armed;

start {
    for herc in Rig {
        herc.load_weapons();
        match herc.x / 100000 {
            1 => { gunner = herc; }
            2 => { pulser = herc; }
            3 => { archer = herc; }
            4 => { lobber = herc; }
            _ => { jammer = herc; }
        }
    }
}

fn stand_before(other: ref, distance: i32) {
    (self.x, self.y, self.heading) = (other.x, other.y + distance, HALF_TURN);
    other.target = self;
}

fn mark_at(x: i32, y: i32, z: i32) -> ref {
    spawn(Mark { x: x, y: y, z: z }) else { return none; }
}

fn is_at(x: i32, y: i32, z: i32) -> bool {
    self.x == x && self.y == y && self.z == z
}

fn newest() -> ref Projectile {
    let last: ref Projectile = none;
    for projectile in Projectile { last = projectile; }
    last
}

fn clear_the_air() {
    for projectile in Projectiles { release(projectile); }
}

/// Fires whenever it can for some frames. Gives the frames of its first three shots and of its last, and how many there were.
fn fire_at_will(self: ref Armed, weapon: i32, frames: i32) -> [i32; 5] {
    let seen = [0; 5];
    for now in 0..frames max 2000 {
        if is_ready(weapon) {
            fire_weapon(weapon, 0);
            if seen[4] < 3 { seen[seen[4]] = now; }
            (seen[3], seen[4]) = (now, seen[4] + 1);
        }
        let _ = update_weapons();
    }
    seen
}
