// Has the Sphinx fire one fan of splitting shots, and watches what becomes of them. Modelled.

use ssa_projectiles;

controller Sphinx = Type.SIRIAN_SPHINX max 1 {}
// The costliest shot, which nobody fires here.
controller Burster max 1;

const VOLLEY = 5;
const FAN_STEP = 0x1400;
const FRAMES_BETWEEN_SHOTS = 4;
const MUZZLE_FORWARD: fixed = 80.0;
const MUZZLE_UP: fixed = 64.0;

global shots_fired: u8;
global most_shots: u8;
/// The most shots at once whose `source` had left its slot.
global most_orphans: u8;
global boss_hits: u32;
global boss_health: i16;

start {
    spawn(Director) else { return; };
}

controller Director = 1 max 1 {
    state Fire {
        for shot in 0..VOLLEY {
            for boss in Sphinx {
                let heading = (boss.facing << 8) + (shot - VOLLEY / 2) * FAN_STEP;
                wrapping boss.shoot(Type.SPLITTER, heading, MUZZLE_FORWARD, 0, MUZZLE_UP) else { break; };
                shots_fired += 1;
            }
            wait FRAMES_BETWEEN_SHOTS;
        }
        goto Watch;
    }
    state Watch {}
    after {
        count_shots();
        for boss in Sphinx {
            boss.recover();
        }
    }
}

fn count_shots() {
    let orphans = 0;
    for shot in Splitter {
        if !alive(shot.source) {
            orphans += 1;
        }
    }
    most_orphans = max(most_orphans, orphans);
    most_shots = max(most_shots, count(Splitter));
}

/// A body that is `HIT` takes no more damage until this is cleared.
fn recover() {
    if self.flags.has(Body.HIT) {
        self.flags.clear(Body.HIT);
        boss_hits += 1;
    }
    boss_health = self.health;
}
