// Has every Gunrilla fire once, the way that it faces, and then takes stock. Modelled, but for the muzzle's place.

use ssa_projectiles;

controller Gunrilla = Type.GUNRILLA max 8 {}
// The costliest shots, which nobody fires here.
controller Burster max 1;
controller Splitter max 1;

const MUZZLE_FORWARD: fixed = 80.0;
const MUZZLE_UP: fixed = 80.0;
/// Enough for every ball to have moved, though each explosion costs another its turn.
const SETTLING_FRAMES = 12;

global balls_fired: u8;
global balls_clear: u8;
global shooters_hit: u8;

start {
    spawn(Director) else { return; };
}

controller Director = 1 max 1 {
    state Fire {
        for gunrilla in Gunrilla {
            gunrilla.shoot(Type.CANNONBALL, gunrilla.facing << 8, MUZZLE_FORWARD, 0, MUZZLE_UP) else { break; };
            balls_fired += 1;
        }
        wait SETTLING_FRAMES;
        balls_clear = count(Cannonball);
        for gunrilla in Gunrilla {
            if gunrilla.flags.has(Body.HIT) {
                shooters_hit += 1;
            }
        }
        release(self);
    }
}
