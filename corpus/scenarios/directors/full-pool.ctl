// Has an Arachnoid fire rings of bolts faster than the walls can stop them. Modelled.

use ssa_projectiles;

controller Arachnoid = Type.ARACHNOID max 1 {}
// The costliest shots, which nobody fires here.
controller Burster max 1;
controller Splitter max 1;

const SPOKES = 16;
const FRAMES_BETWEEN_RINGS = 3;
/// Far enough out that the bolts of a ring are clear of each other.
const MUZZLE_FORWARD: fixed = 400.0;
const MUZZLE_UP: fixed = 64.0;

global bolts_fired: u32;
/// Shots that found the pool full.
global bolts_dropped: u32;

start {
    spawn(Director) else { return; };
}

controller Director = 1 max 1 {
    state Fire {
        for shooter in Arachnoid {
            shooter.fire_ring();
        }
        wait FRAMES_BETWEEN_RINGS;
    }
}

fn fire_ring() {
    for spoke in 0..SPOKES {
        if shoot(Type.BOLT, spoke * SIXTEENTH_TURN, MUZZLE_FORWARD, 0, MUZZLE_UP) == none {
            bolts_dropped += 1;
        } else {
            bolts_fired += 1;
        }
    }
}
